// Writing to standard output and standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace plumbline::cli {

/// Writes to standard output at once. Throws RunError if it cannot.
void print(std::string_view text);

/// One line on standard error, in the place of any progress line.
void warn(std::string_view message);

/// One line on standard error, with an estimate of the time left. On a terminal it keeps being
/// rewritten.
class Progress {
 public:
  /// What is written if standard error is a file or a pipe: nothing, or a line now and then.
  enum class Elsewhere : bool { silent, logged };

  explicit Progress(Elsewhere elsewhere = Elsewhere::silent);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view step, std::uint64_t done, std::uint64_t total);

  /// Calls `show`. It must not outlive this object.
  auto callback() { return std::bind_front(&Progress::show, this); }

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool logged_;
  Clock::time_point next_;

  // The estimate goes by the rate since this step was first shown.
  std::string step_;
  Clock::time_point start_;
  std::uint64_t done_at_start_ = 0;
};

}  // namespace plumbline::cli
