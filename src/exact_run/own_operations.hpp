// The operations that a C++ file defines with `check`. Such a function is its own oracle: the exact
// build, in which floats behave as real numbers, gives the right answer. The reply that is judged
// always comes from the user's ordinary build.
//
//   building/        makes the exact build, from source files or from a CMake project
//   running/         runs it in child processes
//   exact_function   one function of it, as a source of right answers
//   own_function     judges that function's replies, by `stable` and the next two
//   judging/         the rules for branches, NaNs, `ensure` and guessed roles
//   learned/         the checks that are learned from ordinary input
//   branch_edges     cases at the edges of the code's comparisons
//
// An operation gets its answers through Operation::answers, and its verdicts through a CodeJudge.
#pragma once

#include "exact_run/running/exact_build.hpp"

namespace plumbline::exact_run {

/// Adds each operation that the exact build defines. A subject can then offer it, by greeting with
/// the same definition or by binding its name. Throws InputError.
void add_own_operations(check::Catalog& catalog, const std::shared_ptr<ExactBuild>& exact_build);

/// Whether `check` made the operation, and it has no exact build yet.
bool lacks_its_exact_build(const check::Operation& op);

}  // namespace plumbline::exact_run
