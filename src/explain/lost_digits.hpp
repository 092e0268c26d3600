// Finds where a case that passes without rounding loses its digits.
#pragma once

#include "explain/trace.hpp"
#include "explain/vote.hpp"

namespace plumbline::explain {

struct LostDigits {
  /// The weight of each is the number of bits that it loses.
  Suspects suspects;

  /// The lines whose numbers reach the wrong output, or the comparison that went the other way.
  std::set<exact_run::SourceLine> feeding;

  std::size_t steps = 0;
};

/// Follows the error back from where it shows, along the operands that bring most of it. A step is
/// to blame by as much as the relative error grows there, and does not shrink again afterwards.
LostDigits lost_digits(const Rerun& rerun, const Trial& failure);

}  // namespace plumbline::explain
