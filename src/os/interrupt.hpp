// Ctrl-C as a request to stop and report.
#pragma once

#include <functional>

namespace plumbline::os {

/// From now on, SIGINT and SIGTERM make `interrupted` true and end standard input. Another one, a
/// second or more later, ends the process at once.
void catch_interrupts();

bool interrupted();

/// Runs `work`, but abandons it at a call of the oracle that comes half a second or more after an
/// interruption. False if it did.
bool unless_interrupted(const std::function<void()>& work);

/// While one exists, `interrupted` is false, so that work which must follow an interruption can use
/// the subjects. A second signal still ends the process.
class IgnoredInterrupts {
 public:
  IgnoredInterrupts();
  IgnoredInterrupts(const IgnoredInterrupts&) = delete;
  IgnoredInterrupts& operator=(const IgnoredInterrupts&) = delete;
  ~IgnoredInterrupts();
};

}  // namespace plumbline::os
