// Explains the obligation that limits a range: its line, its value, the bits that it needs, and
// which statements to compute in a wider type.
#pragma once

#include "prove/prover.hpp"
#include "prove/solver/solver.hpp"

namespace plumbline::prove {

/// Its line is 0 if the instruction is null.
SourceLine line_of(const Program& program, const Instruction* instruction);

/// `size` is the first at which it may fail, and `names` are those of the inputs.
Limit limit_of(const Program& program, Solver& solver, const Obligation& obligation,
               const Int& size, const std::vector<std::string>& names);

/// The lines to compute in the next wider type, starting with the obligation's own, so that the
/// range grows beyond `range`. Empty if a few lines will not do. The new range is only an estimate:
/// it comes from widening the obligations, and not from proving changed code.
std::optional<Widening> widening_for(const Program& program, const Paths& paths,
                                     const Obligation& obligation, const Int& range);

/// The largest size as a report gives it: 127 for all of an int8_t, although that has -128.
Number reported_size(const Paths& paths, const Int& size);

}  // namespace plumbline::prove
