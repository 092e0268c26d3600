#include "cli/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

#include "check/model/errors.hpp"
#include "cli/shards.hpp"
#include "engine/coverage.hpp"
#include "format/files.hpp"
#include "format/members.hpp"
#include "os/files.hpp"
#include "report/report.hpp"
#include "report/scan.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";
constexpr std::chrono::milliseconds refresh{100};
constexpr std::chrono::seconds first_log{5};
constexpr std::chrono::seconds log_interval{60};

/// In the largest unit of which there are two.
std::string time_text(double seconds) {
  constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
      {{"years", 365 * 86400}, {"days", 86400}, {"h", 3600}, {"min", 60}});
  for (const auto& [name, length] : units) {
    if (seconds >= 2 * length) {
      return fmt::format("{:.0f} {}", seconds / length, name);
    }
  }
  return fmt::format("{:.0f} s", std::ceil(seconds));
}

struct Form {
  std::string_view option;
  std::optional<std::string> Arguments::*path;

  /// Null for the JSON result itself.
  std::string (*render)(const report::View&);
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
  files.push_back(arguments.model);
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

  // Code that could not be run exactly also leaves a function with no verdict, and this says why.
  const auto is_own = [](const check::Row& row) { return row.target.op->defined_as != nullptr; };
  if (result.failing() == 0 && !result.troubles.empty() &&
      std::any_of(result.rows.begin(), result.rows.end(), is_own)) {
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

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw check::RunError("cannot write to standard output");
  }
}

void warn(std::string_view message) {
  fmt::print(stderr, "{}plumbline: {}\n", os::is_terminal(stderr) ? clear_line : "",
             report::printable(message));
}

Progress::Progress(Elsewhere elsewhere)
    : on_terminal_(os::is_terminal(stderr)),
      logged_(elsewhere == Elsewhere::logged),
      next_(on_terminal_ ? Clock::now() : Clock::now() + first_log) {}

Progress::~Progress() {
  if (on_terminal_) {
    std::fputs(clear_line.data(), stderr);
  }
}

void Progress::show(std::string_view step, std::uint64_t done, std::uint64_t total) {
  const Clock::time_point now = Clock::now();
  const bool is_new = step != step_;
  if (is_new) {
    step_ = step;
    start_ = now;
    done_at_start_ = done;
  }
  if (!(on_terminal_ || logged_) || (now < next_ && !(on_terminal_ && is_new))) {
    return;
  }
  next_ = now + (on_terminal_ ? refresh : log_interval);

  std::string line =
      done == 0 && total == 0 ? std::string(step) : fmt::format("{}: {}", step, done);
  if (total != 0) {
    line += fmt::format(" of {} ({:.0f}%)", total, std::floor(100.0 * done / total));
  }
  if (done > done_at_start_ && done < total) {
    const double spent = std::chrono::duration<double>(now - start_).count();
    line += ", about " + time_text(spent * (total - done) / (done - done_at_start_)) + " left";
  }
  fmt::print(stderr, "{}{}{}", on_terminal_ ? clear_line : "", line, on_terminal_ ? "" : "\n");
}

bool is_output(std::string_view option) {
  return std::any_of(forms.begin(), forms.end(), [&](const Form& f) { return f.option == option; });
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

ExitStatus publish(const format::Json& result, const Arguments& arguments,
                   const std::string& text) {
  const report::View view = report::view_of(result);
  std::string shown = text;
  for (const Form& form : forms) {
    if (const auto& path = arguments.*form.path) {
      std::string contents = form.render != nullptr ? form.render(view) : result.dump(3) + "\n";
      if (*path == "-") {
        shown = std::move(contents);
      } else {
        format::replace_file(*path, contents);
      }
    }
  }
  print(shown);

  if (!view.error.empty()) {
    throw check::RunError(view.error);
  }
  return view.failing() == 0 ? clean : findings;
}

ExitStatus deliver(const check::Result& result, const Arguments& arguments,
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
  if (supplement.add_probes && (arguments.json || arguments.html)) {
    supplement.add_probes(json);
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
    body = report::terminal_report(report::view_of(supplement.has_findings ? of_subjects : json),
                                   arguments.verbose);
  }
  const ExitStatus status =
      publish(json, arguments, supplement.heading + body + supplement.verdict);
  return supplement.has_findings ? findings : status;
}

}  // namespace plumbline::cli
