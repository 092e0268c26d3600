// Finds where a case goes wrong that fails without rounding too. The case votes for the first of
// these that it has:
//
// 1. A comparison or a sum with a small constant, if the case passes without the constant's effect.
// 2. The operation that makes the NaN.
// 3. A comparison at a tie, or one that ordinary input takes the other way, if the case passes when
//    it is reversed.
// 4. A comparison that a small constant decides, or that ordinary input takes the other way, though
//    reversing it is not enough.
// 5. Any other comparison whose reversal makes the case pass, and the lines of its operands.
// 6. The last value that explains several wrong numbers, or else the line of the wrong output.
// 7. Any comparison at a tie.
//
// The last three only show where to start reading. A line that only sets a constant is never named,
// since it is no operation. Where a test is missing altogether, there may be no suspect.
#pragma once

#include "explain/comparisons.hpp"

namespace plumbline::explain {

/// `usual` are the outcomes that ordinary input has.
Suspects wrong_code(const Rerun& rerun, const Trial& failure, const Trace& trace,
                    const BranchOutcomes& usual);

}  // namespace plumbline::explain
