#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "check/model/errors.hpp"
#include "cli/shards.hpp"
#include "cli/terminal.hpp"
#include "engine/summary/not_tested.hpp"
#include "engine/summary/row_notes.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "report/report.hpp"
#include "report/scan.hpp"

namespace plumbline::cli {
namespace {

struct Form {
  std::string_view option;
  std::optional<std::string> Arguments::*path;

  /// Null for the JSON result itself.
  std::string (*render)(const report::Report&);
};

constexpr auto forms = std::to_array<Form>({
    {"--json", &Arguments::json, nullptr},
    {"--html", &Arguments::html, report::html_report},
    {"--markdown", &Arguments::markdown, report::markdown_report},
    {"--junit", &Arguments::junit, report::junit_report},
    {"--sarif", &Arguments::sarif, report::sarif_report},
});

bool is_same_file(const std::string& a, const std::string& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  return !fs::is_other(a, error) &&
         (fs::equivalent(a, b, error) || (resolved(a) == resolved(b) && !error));
}

std::vector<std::string> files_read(const Arguments& arguments) {
  std::vector<std::string> files = arguments.files;
  files.push_back(arguments.file);
  files.push_back(arguments.input.value_or(""));
  files.push_back(arguments.baseline.value_or(""));
  files.push_back(arguments.exact_from.value_or(""));
  std::copy_if(arguments.subjects.begin(), arguments.subjects.end(), std::back_inserter(files),
               [](const std::string& name) { return name.find('.') != std::string::npos; });
  std::erase_if(files, [](const std::string& path) { return path.empty() || path == "-"; });
  return files;
}

/// Why the run has no verdict, or empty.
std::string error_of(const check::Result& result, const Arguments& arguments,
                     const Supplement& supplement) {
  if (result.interrupted) {
    return "interrupted";
  }
  if (supplement.has_findings || supplement.accepted_loss || !result.losses.empty()) {
    return {};
  }

  // An own function whose exact run failed has no verdict. The trouble says why, so it goes first.
  const auto is_own = [](const check::Row& row) { return row.target.op->defined_as != nullptr; };
  if (result.failing() == 0 && !result.troubles.empty() &&
      std::ranges::any_of(result.rows, is_own)) {
    return result.troubles.front();
  }

  // A shard may have too few cases to tell, so that is left to the merge.
  for (const check::Row& row : result.rows) {
    const std::string complaint = engine::unusable_replies(row);
    if (!complaint.empty() && !arguments.shard && result.failing() == 0) {
      return complaint;
    }
  }

  // A shard may have been dealt no case, or only skipped ones.
  if (supplement.has_cases && !arguments.shard && result.total().judged() == 0) {
    return result.rows.empty()
               ? "nothing was checked: there was no case for any operation and "
                 "type that was chosen and offered"
               : "nothing was checked: every case was skipped" +
                     (result.troubles.empty() ? "" : ". " + result.troubles.front());
  }
  return result.failing() == 0 && !result.troubles.empty() ? result.troubles.front() : "";
}

}  // namespace

bool is_output(std::string_view option) {
  return std::ranges::any_of(forms, [&](const Form& f) { return f.option == option; });
}

void check_destinations(const Arguments& arguments) {
  std::vector<std::pair<std::string, std::string>> uses;
  for (const std::string& path : files_read(arguments)) {
    uses.emplace_back(path, "is also read by this run");
  }

  const auto claim = [&](std::string_view option, const std::string& path) {
    for (const auto& [other, use] : uses) {
      if (path == "-" || other == "-" ? path == other : is_same_file(path, other)) {
        throw check::InputError(fmt::format("{}: {} {}; choose another file", option, path, use));
      }
    }
    if (path.empty()) {
      throw check::InputError(fmt::format("{}: expected a file name", option));
    }
    if (path != "-") {
      format::check_writable(path);
    }
    uses.emplace_back(path, fmt::format("is in use for {}", option));
  };
  for (const Form& form : forms) {
    if (const auto& path = arguments.*form.path) {
      claim(form.option, *path);
    }
  }
  if (arguments.save) {
    claim("--save", *arguments.save);
  }
  if (arguments.write) {
    claim("--write", *arguments.write);
  }
}

ExitStatus write_reports(const format::Json& result, const Arguments& arguments,
                         const std::string& text) {
  const report::Report content = report::report_of(result);
  std::string shown = text;
  for (const Form& form : forms) {
    if (const auto& path = arguments.*form.path) {
      std::string contents = form.render != nullptr ? form.render(content) : result.dump(3) + "\n";
      if (*path == "-") {
        shown = std::move(contents);
      } else {
        format::replace_file(*path, contents);
      }
    }
  }
  print(shown);

  if (!content.error.empty()) {
    throw check::RunError(content.error);
  }
  return content.failing() == 0 ? clean : findings;
}

ExitStatus report_result(const check::Result& result, const Arguments& arguments,
                         const Supplement& supplement) {
  format::Json json = report::result_json(result);
  json.add("not_tested", format::array_of(engine::not_tested(result), format::Json::of));
  const format::Json of_subjects = supplement.has_findings ? json : format::Json();
  if (supplement.add_to_json) {
    supplement.add_to_json(json);
  }
  if (arguments.scanned) {
    report::add_scan(*arguments.scanned, json);
  }
  if (supplement.add_picture_data && (arguments.json || arguments.html)) {
    supplement.add_picture_data(json);
  }
  if (const std::string error = error_of(result, arguments, supplement); !error.empty()) {
    json.add("error", format::Json::of(error));
  }
  if (arguments.shard) {
    json.add("shard", shard_json(result, arguments, supplement));
  }

  // A command that prints findings of its own adds them to the JSON result too.
  std::string body;
  if (supplement.has_cases) {
    body = report::terminal_report(report::report_of(supplement.has_findings ? of_subjects : json),
                                   arguments.verbose);
  }
  const ExitStatus status =
      write_reports(json, arguments, supplement.heading + body + supplement.verdict);
  return supplement.has_findings ? findings : status;
}

}  // namespace plumbline::cli
