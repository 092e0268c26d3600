// Finds the comparisons of a failing case that may be at fault: a threshold, a tie, or one that
// ordinary input takes the other way.
#pragma once

#include "explain/trace.hpp"
#include "explain/vote.hpp"

namespace plumbline::explain {

/// Each is a comparison's site, and an outcome that it had.
using BranchOutcomes = std::set<std::pair<exact_build::SiteId, bool>>;

/// The outcomes that these inputs have. Empty if they are too few to tell what is usual.
BranchOutcomes outcomes_of(const Rerun& rerun, std::span<const Record> inputs);

/// What is remarkable about a comparison, the least first.
enum class Oddity : std::uint8_t {
  none,
  unusual,    ///< Ordinary input always goes the other way.
  tie,        ///< Its operands are equal.
  threshold,  ///< Without its small constant, it would go the other way.
};

struct Comparison {
  /// How to reverse it. The lanes of a vector that holds one number are reversed together.
  exact_build::Forced other_way;

  std::uint32_t step;
  Oddity oddity;
  bool is_unusual;

  /// Whether the case passes if it goes the other way.
  bool cures = false;
};

/// Those of the failure's exact run that its trace has too, the oddest first.
std::vector<Comparison> comparisons_of(const Rerun& rerun, const Trial& failure, const Trace& trace,
                                       const BranchOutcomes& usual);

Suspect as_suspect(const Comparison& comparison, const Trace& trace);

/// Whether the operand is a constant that is not zero, and as small as an epsilon or a guard.
bool is_small_constant(const Step& step, unsigned place);

}  // namespace plumbline::explain
