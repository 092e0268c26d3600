// Which functions are safe to call, judged by all that they can reach.
#pragma once

#include "format/json.hpp"

namespace plumbline::scan {

/// Why code that reaches this, as the reader reports it, must not run. Empty if it may. Whatever
/// has no source must be known to be harmless, so I/O cannot hide in a compiled library.
std::string hazard_of(const format::Json& reach);

/// Whether it rounds or compares any real number.
bool computes(const format::Json& reach);

}  // namespace plumbline::scan
