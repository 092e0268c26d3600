// Searches for the largest size at which a function is right.
//
// It doubles the size until something fails, and then bisects. At each size it tries scaled copies
// of the best witness, the corners of the range, and random inputs. Failures need not grow with
// size: a product that wraps far enough can come out right again. So only a failure is taken as
// certain, and a longer search below the witness either confirms the limit or starts again.
#pragma once

#include "equiv/functions.hpp"

namespace plumbline::equiv {

/// Sets the summary's range, and adds the row and the witness.
void search(const Function& function, const Options& options, FunctionSummary& summary,
            check::Result& result, const Advance& advance);

}  // namespace plumbline::equiv
