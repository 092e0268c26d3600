// Decides which findings are one problem, and gives each finding its harm and its fix.
//
// Findings are one problem if their causes start at the same line. Where no line is known, they are
// one if they are of the same function and have the same remedy, or else the same sort of symptom.
// If a function's formula is wrong on everyday input, the findings that this explains join it.
#pragma once

#include <string>
#include <vector>

#include "check/judge/harm.hpp"

namespace plumbline::report {

struct Assessment {
  check::Harm harm;

  /// The id of its problem, and what to do.
  std::string problem, fix;
};

/// One for each finding, in order.
std::vector<Assessment> assess_findings(const check::Result& result);

/// The id of its problem.
std::string problem_of(const check::Loss& loss);

}  // namespace plumbline::report
