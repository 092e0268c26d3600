#include "cli/terminal.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <cstdio>

#include "check/model/errors.hpp"
#include "os/files.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

constexpr std::string_view clear_line = "\r\x1b[K";
constexpr std::chrono::milliseconds refresh{100};
constexpr std::chrono::seconds first_log{5};
constexpr std::chrono::seconds log_interval{60};

/// In the largest unit of which there are at least two: "90 min", but "2 h".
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

}  // namespace plumbline::cli
