// Finds by calls what a function really reads and writes. C has no way to say which array is the
// result, nor how long the array behind a pointer is.
#pragma once

#include "scan/probing/probe.hpp"

namespace plumbline::scan {

/// Settles which parts are inputs and outputs, and drops those past the end of an array. Leaves the
/// function out if it refuses easy input, or if its answers are not those of its input alone.
void settle_access(Function& function, const Probe& probe);

}  // namespace plumbline::scan
