#include "os/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <utility>

#include "check/model/stop.hpp"

namespace plumbline::os {
namespace {

/// A supervisor such as `timeout` signals both the process and its group, which is one request.
constexpr std::int64_t same_request_milliseconds = 1000;

/// Enough for a batch of ordinary cases, so that the partial result has those.
constexpr std::int64_t milliseconds_to_finish = 500;

constexpr std::int64_t never = -1;
std::atomic<std::int64_t> first_signal_time{never};
std::atomic<int> ignoring{0};

std::int64_t milliseconds_now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
}

bool is_overdue() {
  return interrupted() && milliseconds_now() - first_signal_time >= milliseconds_to_finish;
}

void on_signal(int number) {
  const int saved_errno = errno;
  const std::int64_t now = milliseconds_now();

  if (std::int64_t first = never; first_signal_time.compare_exchange_strong(first, now)) {
    // A read that waits for more cases starts again, and finds the end.
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  } else if (now - first >= same_request_milliseconds) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  errno = saved_errno;
}

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool interrupted() { return first_signal_time != never && ignoring == 0; }

bool unless_interrupted(const std::function<void()>& work) {
  struct Scope {
    ~Scope() { check::must_stop = outer; }
    bool (*outer)() = std::exchange(check::must_stop, is_overdue);
  } const scope;

  try {
    work();
    return true;
  } catch (const check::Stopped&) {
    return false;
  }
}

IgnoredInterrupts::IgnoredInterrupts() { ++ignoring; }
IgnoredInterrupts::~IgnoredInterrupts() { --ignoring; }

}  // namespace plumbline::os
