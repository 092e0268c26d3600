// Finds which lines of a float function make its failing cases pass when they compute in double.
// The variables between those lines are then doubles too. The count is of the replies that passed
// in such a run, so other cases may still fail.
#pragma once

#include "explain/rerun.hpp"

namespace plumbline::explain {

using LineSet = std::set<exact_run::SourceLine>;

/// Such as "Computing lines 40 to 42 of engine.hpp in double cures 30 of 30 failing cases". It
/// tries the blamed line, then the lines that feed the fault, then all. Empty if none is cured.
std::string cure_in_double(const Rerun& rerun, std::span<const Trial* const> failures,
                           const exact_run::SourceLine& blamed, const LineSet& feeding);

}  // namespace plumbline::explain
