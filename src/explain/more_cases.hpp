// Draws more cases that fail as a finding's does, and ordinary ones to compare them with.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::explain {

/// These depend on the finding's smallest case and a fixed seed alone. So a cause is the same for
/// any seed and any --jobs, and after `merge`.
struct Cases {
  /// The smallest comes first. All would belong to the same finding.
  std::vector<check::Trial> failing;

  /// Plain random input that does not have the fault.
  std::vector<check::Record> ordinary;
};

Cases cases_for(const check::Finding& finding, const check::Judge& judge);

}  // namespace plumbline::explain
