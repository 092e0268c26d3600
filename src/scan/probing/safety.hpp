// Decides which functions are safe to call, from all that their code can reach.
#pragma once

#include "format/json.hpp"

namespace plumbline::scan {

/// Why code that reaches this, as the reader reports it, must not run. Empty if it may. Whatever
/// has no source must be known to be harmless, so I/O cannot hide in a compiled library.
std::string hazard_of(const format::Json& reach);

/// Why the whole program must not be started. `reach` is the reader's whole report.
std::string hazard_at_start(const format::Json& reach);

/// Whether the symbol is one of the usual ways to do I/O.
bool does_io(const std::string& symbol);

/// Whether it rounds or compares any real number.
bool computes(const format::Json& reach);

}  // namespace plumbline::scan
