// More cases for a finding than the one that it shows.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::explain {

/// These depend on the finding's smallest case alone, and not on the run's seed or its worst case,
/// so that a shard finds what the whole run does.
struct Cases {
  /// The smallest comes first. All have its key.
  std::vector<check::Trial> failing;

  /// Plain random input that does not have the fault.
  std::vector<check::Record> ordinary;
};

Cases cases_for(const check::Finding& finding, const check::Judge& judge);

}  // namespace plumbline::explain
