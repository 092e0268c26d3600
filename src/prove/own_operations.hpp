// The oracle of a user's own integer function: its `reference`, or else its own code, run with
// integers that have no limit. So a cast drops no bits from the right answer, and a case has no
// verdict where the interpreter cannot run the code.
#pragma once

#include "check/model/subject.hpp"
#include "prove/prover.hpp"

namespace plumbline::prove {

/// Whether `check` has made the operation from a function of integers.
bool is_own_integer(const check::Operation& op);

/// Whether `check` was given a `reference` for it, or an `assume`.
bool has_reference(const check::Operation& op);
bool has_assumption(const check::Operation& op);

/// Such an operation with its oracle, in place of one that a greeting has defined. Throws
/// InputError if it has an `ensure`.
check::Operation with_oracle(check::Operation op, const std::shared_ptr<const Prover>& prover);

}  // namespace plumbline::prove
