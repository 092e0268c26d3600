// From UBSan's complaint to the line that it is about.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::equiv {

/// Adds a note for each place at which UBSan stopped a finding's case, with the line's own text if
/// the file is at hand.
void note_overflowing_lines(check::Result& result);

}  // namespace plumbline::equiv
