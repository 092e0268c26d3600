// Lets long work on one case be abandoned, when the user has asked the tool to end.
#pragma once

namespace plumbline::check {

/// Not a std::exception, so that no handler of errors takes it for one.
struct Stopped {};

/// Set by os::unless_interrupted, which catches Stopped.
inline thread_local bool (*must_stop)() = nullptr;

/// Call it in any loop of the oracle that can take seconds.
inline void stop_if_asked() {
  if (must_stop != nullptr && must_stop()) {
    throw Stopped();
  }
}

}  // namespace plumbline::check
