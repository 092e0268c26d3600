// The comparisons that make code wrong in real arithmetic: a threshold, a tie or a special case.
#pragma once

#include "explain/suspects.hpp"
#include "explain/trace.hpp"

namespace plumbline::explain {

/// Each is a comparison's site, and an outcome that it had.
using Sides = std::set<std::pair<twin::SiteId, bool>>;

/// Empty if there are too few inputs to tell what is usual.
Sides sides_taken_by(const Retrial& retrial, std::span<const Record> inputs);

/// What is remarkable about a comparison, the least first.
enum class Oddity : std::uint8_t {
  none,
  unusual,    ///< Ordinary input always goes the other way.
  tie,        ///< Its operands are equal.
  threshold,  ///< Without its small constant, it would go the other way.
};

struct Comparison {
  /// The lanes of a vector that holds one number go together.
  twin::Forced other_way;

  std::uint32_t step;
  Oddity oddity;
  bool is_unusual;

  /// Whether the case passes if it goes the other way.
  bool cures = false;
};

/// Those of the failure's exact run that its trace has too, the oddest first.
std::vector<Comparison> comparisons_of(const Retrial& retrial, const Trial& failure,
                                       const Trace& trace, const Sides& usual);

Suspect as_suspect(const Comparison& comparison, const Trace& trace);

/// Whether the operand is a constant that is not zero, and as small as an epsilon or a guard.
bool is_small_constant(const Step& step, unsigned place);

}  // namespace plumbline::explain
