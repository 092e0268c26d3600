#include "cli/output.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>

#include "check/errors.hpp"
#include "format/files.hpp"
#include "report/report.hpp"

namespace plumbline::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";
constexpr std::chrono::milliseconds refresh{100};

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw check::RunError("cannot write to standard output");
  }
}

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_) {
    std::fputs(clear_line.data(), stderr);
  }
}

void Progress::show(std::string_view step, std::uint64_t done, std::uint64_t total) {
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || now < next_) {
    return;
  }
  next_ = now + refresh;
  const std::string share =
      total == 0 ? "" : fmt::format(" of {} ({}%)", total, done * 100 / total);
  fmt::print(stderr, "{}{}: {}{}", clear_line, step, done, share);
}

void check_destinations(const Arguments& arguments) {
  if (!arguments.json || *arguments.json == "-") {
    return;
  }

  std::error_code missing;
  for (const std::optional<std::string>& kept : {arguments.input, arguments.baseline}) {
    if (kept && (*kept == *arguments.json ||
                 std::filesystem::equivalent(*arguments.json, *kept, missing))) {
      throw check::InputError("--json: " + *arguments.json +
                              " is also read by this run; choose another file");
    }
  }
  format::check_writable(*arguments.json);
}

ExitStatus deliver(const check::Result& result, const Arguments& arguments,
                   const Supplement& supplement) {
  const auto json = [&] {
    format::Json object = report::result_json(result);
    if (supplement.add_to_json) {
      supplement.add_to_json(object);
    }
    return object.dump(3) + "\n";
  };
  if (arguments.json && *arguments.json != "-") {
    format::replace_file(*arguments.json, json());
  }
  const std::string body =
      supplement.has_cases ? report::terminal_report(result, arguments.verbose) : "";
  print(arguments.json == "-" ? json() : supplement.heading + body + supplement.verdict);

  if (supplement.has_findings) {
    return findings;
  }
  if (supplement.has_cases && result.total().judged() == 0) {
    throw check::RunError(result.rows.empty() ? "nothing was checked: there was no case for any "
                                                "operation and type that was chosen and offered"
                                              : "nothing was checked: every case was skipped");
  }
  return result.failing() == 0 ? clean : findings;
}

}  // namespace plumbline::cli
