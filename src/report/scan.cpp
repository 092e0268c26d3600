#include "report/scan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "format/members.hpp"
#include "report/content/cause.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using format::items_at;
using format::Json;
using format::optional_text;
using format::text_at;

/// These keep the summary to one screen of 50 lines.
constexpr std::size_t most_functions_in_full = 3;
constexpr std::size_t most_function_lines = 12;
constexpr std::size_t most_reasons = 7;
constexpr std::size_t most_names = 3;
constexpr std::size_t longest_detail = 200;

/// Whether a row or a finding belongs to this member of `scanned`. Until add_scan renames it, its
/// `function` is the label of its binding.
bool is_of_entry(const Json& item, const Json& entry) {
  return optional_text(item, "op") == optional_text(entry, "op") &&
         optional_text(item, "function") == optional_text(entry, "label");
}

/// Why a function that was bound has no verdict. Empty if it has one, or if it was not chosen.
std::string why_unjudged(const Json& entry, const Json& result) {
  const std::span<const Json> rows = items_at(result, "results");
  const auto row = std::ranges::find_if(rows, [&](const Json& r) { return is_of_entry(r, entry); });
  const Json* skips = row == rows.end() ? nullptr : row->find("skipped_for");
  if (skips == nullptr) {
    return {};
  }

  const auto cases = static_cast<double>(format::count_at(*row, "cases"));
  if (format::optional_number(*skips, "no_oracle") > cases / 2) {
    return "it cannot be run exactly, and --verbose says why";
  }
  return format::optional_number(*row, "skipped") == cases
             ? "it refuses every case, or has no value for any"
             : "";
}

struct Reason {
  std::string text;
  std::vector<std::string> functions;
};

/// The commonest first.
std::vector<Reason> reasons_in(std::span<const Json> scanned) {
  std::vector<Reason> reasons;
  for (const Json& entry : scanned) {
    const std::string whole = optional_text(entry, "left_out");
    const std::size_t colon = whole.find(": ");
    if (const std::string why = whole.substr(0, colon); !why.empty()) {
      const auto same = std::ranges::find(reasons, why, &Reason::text);
      (same == reasons.end() ? reasons.emplace_back(Reason{why, {}}) : *same)
          .functions.push_back(
              text_at(entry, "function") +
              (colon == std::string::npos ? "" : " (" + whole.substr(colon + 2) + ")"));
    }
  }
  std::ranges::sort(reasons, {}, [](const Reason& reason) {
    return std::pair(-std::ssize(reason.functions), reason.text);
  });
  return reasons;
}

std::string some_of(const std::vector<std::string>& functions, std::size_t most) {
  std::vector<std::string> names;
  for (const std::string& name : functions) {
    add_once(names, name);
  }
  const std::size_t shown = std::min(names.size(), most);
  return fmt::format("{}{}", fmt::join(std::span(names).first(shown), ", "),
                     shown < names.size() ? ", ..." : "");
}

/// A fragile function, by its worst finding.
struct Fragile {
  const ReportProblem* problem;
  std::size_t finding;
};

std::string member_of_finding(const Report& report, std::size_t place, const char* key) {
  return optional_text(items_at(report.result, "findings")[place], key);
}

/// Those that only share another function's problem come last. Each overload counts by itself.
std::vector<Fragile> fragile_functions(const Report& report) {
  std::vector<Fragile> all;
  std::set<std::string> seen;
  for (const bool is_example : {true, false}) {
    for (const ReportProblem& problem : report.problems) {
      for (const std::size_t place : problem.findings) {
        const ReportFinding& finding = report.findings[place];
        if (finding.fails() && (place == problem.example) == is_example &&
            seen.insert(finding.name + member_of_finding(report, place, "declared_at")).second) {
          all.push_back({&problem, place});
        }
      }
    }
  }
  return all;
}

std::string function_text(const Report& report, const Fragile& fragile, std::size_t rank) {
  const ReportFinding& finding = report.findings[fragile.finding];
  const std::string name = member_of_finding(report, fragile.finding, "function");
  const std::string headline =
      fmt::format("{:2}. {} {}", rank + 1, name.empty() ? finding.name : name, finding.symptom);
  const std::string place = finding.cause_lines.empty()
                                ? member_of_finding(report, fragile.finding, "declared_at")
                                : place_text(finding.cause_lines.front());
  if (rank >= most_functions_in_full) {
    return printable(headline + (place.empty() ? "" : " (" + place + ")")) + "\n";
  }

  Lines details;
  if (finding.cause_lines.empty() && !place.empty()) {
    details.emplace_back("in", place);
  }
  for (const auto& [label, text] :
       fragile.finding == fragile.problem->example ? fragile.problem->details : finding.details) {
    if (label == "input" || label == "got" || label == "right" || label == "seen" ||
        label == "at" || label == "fix" || (label == "cause" && finding.cause_lines.empty())) {
      const bool is_ours = label == "fix" || label == "cause";
      details.emplace_back(label, is_ours ? text : cut_short(text, longest_detail));
    }
  }
  return printable(headline) + "\n" + evidence_text(details) + "\n";
}

std::string left_out_text(const std::vector<Reason>& reasons) {
  std::string text = reasons.empty() ? "" : "Left out:\n";
  std::size_t others = 0;
  for (std::size_t i = 0; i < reasons.size(); ++i) {
    if (i < most_reasons) {
      text += printable(fmt::format(
                  "{:4}  {}: {}", reasons[i].functions.size(), reasons[i].text,
                  cut_short(some_of(reasons[i].functions, most_names), longest_detail / 2))) +
              "\n";
    } else {
      others += reasons[i].functions.size();
    }
  }
  return text + (others == 0 ? "" : fmt::format("{:4}  for other reasons\n", others));
}

}  // namespace

void add_scan(Json scanned, Json& result) {
  for (Json& entry : scanned.items) {
    if (const std::string why = why_unjudged(entry, result); !why.empty()) {
      entry.add("left_out", Json::of(why));
    }
  }

  for (const char* key : {"results", "findings"}) {
    for (Json& item : format::slot(result, key).items) {
      const auto entry =
          std::ranges::find_if(scanned.items, [&](const Json& e) { return is_of_entry(item, e); });
      if (entry != scanned.items.end()) {
        format::slot(item, "function") = format::member(*entry, "function");
        item.add("declared_at", Json::of(fmt::format("{}:{}", text_at(*entry, "file"),
                                                     format::count_at(*entry, "line"))));
      }
    }
  }

  for (const Reason& reason : reasons_in(scanned.items)) {
    format::slot(result, "not_tested")
        .items.push_back(Json::of(fmt::format("Left out, since {}: {}.", reason.text,
                                              some_of(reason.functions, reason.functions.size()))));
  }
  result.add("scanned", std::move(scanned));
}

std::string scan_summary(const Report& report) {
  const std::span<const Json> scanned = items_at(report.result, "scanned");
  const auto count_with = [&](const char* key) {
    return std::ranges::count_if(scanned, [key](const Json& e) { return e.find(key) != nullptr; });
  };
  const auto is_unjudged = [](const Json& e) {
    return e.find("op") != nullptr && e.find("left_out") != nullptr;
  };
  const auto tried = std::ssize(report.rows) - std::ranges::count_if(scanned, is_unjudged);
  std::string text = fmt::format("Tried {} of {}. {} recognised as a built-in operation.\n\n",
                                 tried, plural(scanned.size(), "function"), count_with("label"));

  const std::vector<Fragile> worst = fragile_functions(report);
  const std::size_t shown = std::min(worst.size(), most_functions_in_full + most_function_lines);
  for (std::size_t rank = 0; rank < shown; ++rank) {
    text += function_text(report, worst[rank], rank);
  }
  text += shown < worst.size() ? fmt::format("    and {} more\n", worst.size() - shown) : "";
  text += shown > most_functions_in_full ? "\n" : "";

  text += left_out_text(reasons_in(scanned));
  text +=
      "--verbose shows everything, and --write FILE.cpp saves the guessed roles for you to "
      "correct.\n";
  if (!report.error.empty() || worst.empty()) {
    return text + (report.error.empty() ? "Roles are guesses, and a search is no proof.\n" : "") +
           report.verdict() + "\n";
  }
  return text + fmt::format("{} fragile.\n", worst.size() == 1
                                                 ? "1 function is"
                                                 : plural(worst.size(), "function") + " are");
}

}  // namespace plumbline::report
