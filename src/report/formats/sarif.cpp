// The report as SARIF 2.1.0: a result for each problem, whose rule is its class of fault. A problem
// that the baseline knows has the level `note`. Notifications say what was not tested.
//
// GitHub shows a result only if it has a location in a file, a rule with help, and a fingerprint
// called primaryLocationLineHash.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>

#include "format/members.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

namespace fs = std::filesystem;
using format::Json;

/// A larger file is no source code, and is not searched.
constexpr std::uintmax_t largest_source = 4 << 20;

struct Rule {
  std::string_view fault_class, summary, help;
};

constexpr auto rules = std::to_array<Rule>({
    {"wrong_decision", "A geometric decision is wrong",
     "The function's sign, hit or kind differs from the exact one, by more than its contract "
     "excuses."},
    {"boundary", "A decision is wrong on input that needs no rounding",
     "Rounding cannot explain this. Look for a missing special case, or < in place of <=."},
    {"inaccurate", "A number is further from the exact answer than allowed",
     "Look for a subtraction that cancels, or for a term that underflows or overflows."},
    {"non_finite", "Valid input gives NaN or infinity",
     "Look for a division by zero, a root of a negative number, or an overflow."},
    {"invariant", "A property that must always hold is broken",
     "The message names the property, such as unit length or weights that sum to 1."},
    {"crash", "The function crashes", "Replay the case under a debugger or a sanitizer."},
    {"hang", "The function does not return", "Look for a loop that a NaN or a stall never ends."},
    {check::missing_class, "A function does less than it did in the baseline",
     "It is no longer bound, or leaves out answers or outputs that it gave."},
});

/// In a message, [a](b) would be a link, and {0} a placeholder.
Json message(std::string_view text) {
  std::string plain = printable_lines(text);
  for (std::size_t at = 0; (at = plain.find("](", at)) != std::string::npos;) {
    plain.insert(++at, " ");
  }
  for (std::size_t at = 0; (at = plain.find_first_of("{}", at)) != std::string::npos; at += 2) {
    plain.insert(at, 1, plain[at]);
  }
  return Json::object().add("text", Json::of(plain));
}

Json list_of(Json item) {
  Json list = Json::array();
  list.items.push_back(std::move(item));
  return list;
}

Json rule_json(const Rule& rule) {
  const std::string help =
      std::string(rule.help) +
      (rule.fault_class == check::missing_class
           ? " If that is meant, --update-baseline accepts it."
           : " The result's replay command shows the case again, and --baseline "
             "accepts a finding that you know of.");
  return Json::object()
      .add("id", Json::of(rule.fault_class))
      .add("shortDescription", message(rule.summary))
      .add("fullDescription", message(rule.help))
      .add("help", message(help))
      .add("defaultConfiguration", Json::object().add("level", Json::of("error")));
}

/// Relative to the working folder where it is inside it, since that is taken for the repository.
std::string uri_of(const std::string& file) {
  std::error_code ignored;
  fs::path path = fs::path(file).lexically_normal();
  if (const fs::path inside = path.lexically_relative(fs::current_path(ignored));
      !inside.empty() && *inside.begin() != "..") {
    path = inside;
  }

  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char c : path.string()) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// So that `segment_test_2d` and `SegmentTest2d` are the same.
std::string folded(std::string_view text) {
  std::string letters = check::lower_case(text);
  std::erase(letters, '_');
  return letters;
}

/// The first line that binds the operation, or 0.
std::uint64_t line_of(const fs::path& file, std::string_view op) {
  std::error_code error;
  if (fs::file_size(file, error) > largest_source || error) {
    return 0;
  }

  const std::string name = folded(op);
  std::ifstream source(file);
  std::uint64_t number = 1;
  for (std::string line; std::getline(source, line); ++number) {
    const std::string text = folded(line) + ' ';
    const std::size_t at = text.find(name);
    if (at != std::string::npos && text.find("bind") < at &&
        std::isalnum(static_cast<unsigned char>(text[at + name.size()])) == 0) {
      return number;
    }
  }
  return 0;
}

/// The subjects that come with the tool are bound in its own tree.
std::vector<std::string> files_of(const ReportFinding& finding) {
  if (!finding.file.empty()) {
    return {finding.file};
  }
  if (finding.subject == "plumbline") {
    return {"src/subjects/ours/single_calls.cpp"};
  }
  if (finding.subject == "batch") {
    return {"src/subjects/ours/batch_calls.cpp"};
  }
  std::error_code missing;
  if (finding.subject != "textbook") {
    const std::string stem = "src/subjects/libraries/" + finding.subject;
    return {stem + (fs::exists(stem + ".mjs", missing) ? ".mjs" : ".cpp")};
  }

  std::vector<std::string> files{"src/subjects/textbook/textbook.hpp"};
  for (const fs::directory_entry& entry :
       fs::directory_iterator("src/subjects/textbook", missing)) {
    files.push_back(entry.path());
  }
  std::sort(files.begin() + 1, files.end());
  return files;
}

/// The first line of the cause. With no cause, it is the line that binds the operation, or else the
/// file's first line. A wrong `out` points at its case, and a fault of a rig at the model.
std::pair<std::string, std::uint64_t> place_of(const ReportFinding& finding) {
  if (!finding.cause_lines.empty()) {
    return {finding.cause_lines.front().file, finding.cause_lines.front().line};
  }

  const std::vector<std::string> files = files_of(finding);
  for (const std::string& file : files) {
    if (const std::uint64_t line = finding.line != 0 ? finding.line : line_of(file, finding.op)) {
      return {file, line};
    }
  }
  return {files.front(), 1};
}

Json location_json(const std::string& file, std::uint64_t line) {
  return Json::object().add(
      "physicalLocation",
      Json::object()
          .add("artifactLocation", Json::object().add("uri", Json::of(uri_of(file))))
          .add("region", Json::object().add("startLine", Json::count(line))));
}

Json related_locations(std::span<const check::Cause::Line> lines) {
  Json locations = Json::array();
  for (const check::Cause::Line& line : lines) {
    Json location = location_json(line.file, line.line);
    location.add("id", Json::count(locations.items.size() + 1))
        .add("message", message(printable(line.detail)));
    locations.items.push_back(std::move(location));
  }
  return locations;
}

/// Its fingerprint is the least of its findings' ids, so it stays the same when the line moves or
/// another example is chosen.
Json problem_json(const ReportProblem& problem, const Report& report) {
  const ReportFinding& finding = report.findings[problem.example];
  std::vector<std::string> ids;
  ids.reserve(problem.findings.size());
  for (const std::size_t place : problem.findings) {
    ids.push_back(report.findings[place].id);
  }

  constexpr std::array<std::string_view, 3> states{"new", "unchanged", "updated"};
  const auto [file, line] = place_of(finding);
  Json result = Json::object();
  result.add("ruleId", Json::of(finding.fault_class))
      .add("level", Json::of(finding.fails() ? "error" : "note"))
      .add("baselineState", Json::of(states[static_cast<std::size_t>(finding.standing)]))
      .add("message", message(printable(problem.headline) + "\n" + evidence_text(problem.details)))
      .add("locations", list_of(location_json(file, line)))
      .add("partialFingerprints",
           Json::object().add("primaryLocationLineHash", Json::of(std::ranges::min(ids) + ":1")))
      .add("properties", Json::object()
                             .add("problem", Json::of(problem.id))
                             .add("findings", format::array_of(ids, Json::of)));
  if (finding.cause_lines.size() > 1) {
    result.add("relatedLocations", related_locations(std::span(finding.cause_lines).subspan(1)));
  }
  return result;
}

Json invocation_json(const Report& report) {
  const auto notification = [](std::string_view text, std::string_view level) {
    return Json::object().add("level", Json::of(level)).add("message", message(text));
  };
  Json notifications =
      format::array_of(report.notes, [&](const auto& note) { return notification(note, "note"); });
  for (const std::string& remark : report.built_ins) {
    notifications.items.push_back(notification(remark, "warning"));
  }
  for (const std::string& line : report.not_tested) {
    notifications.items.push_back(notification("Not tested: " + line, "note"));
  }
  if (!report.error.empty()) {
    notifications.items.push_back(notification(report.error, "error"));
  }
  return Json::object()
      .add("executionSuccessful", Json::flag(report.error.empty()))
      .add("toolExecutionNotifications", std::move(notifications));
}

}  // namespace

std::string sarif_report(const Report& report) {
  Json driver = Json::object();
  driver.add("name", Json::of("Plumbline"))
      .add("semanticVersion", Json::of(PLUMBLINE_VERSION))
      .add("rules", format::array_of(rules, rule_json));

  Json run = Json::object();
  run.add("tool", Json::object().add("driver", std::move(driver)))
      .add("invocations", list_of(invocation_json(report)))
      .add("results", format::array_of(report.problems, [&](const ReportProblem& problem) {
             return problem_json(problem, report);
           }));
  return Json::object()
             .add("$schema", Json::of("https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                                      "schemas/sarif-schema-2.1.0.json"))
             .add("version", Json::of("2.1.0"))
             .add("runs", list_of(std::move(run)))
             .dump(5) +
         "\n";
}

}  // namespace plumbline::report
