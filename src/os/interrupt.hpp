// Ctrl-C as a request to stop and report.
#pragma once

namespace plumbline::os {

/// From now on, SIGINT and SIGTERM make `interrupted` true and end standard input. Another one, a
/// second or more later, ends the process at once.
void catch_interrupts();

bool interrupted();

/// While one exists, `interrupted` is false, so that work which must follow an interruption can use
/// the subjects. A second signal still ends the process.
class Reprieve {
 public:
  Reprieve();
  Reprieve(const Reprieve&) = delete;
  Reprieve& operator=(const Reprieve&) = delete;
  ~Reprieve();
};

}  // namespace plumbline::os
