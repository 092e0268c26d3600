// Ctrl-C as a request to stop and report.
#pragma once

namespace plumbline::cli {

/// From now on, SIGINT and SIGTERM make `interrupted` true and end standard input. Another one, a
/// second or more later, ends the process at once.
void catch_interrupts();

bool interrupted();

}  // namespace plumbline::cli
