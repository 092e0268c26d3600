// Which findings are one problem, what to call each, and what to do about it.
#pragma once

#include <string>
#include <vector>

#include "check/judge/harm.hpp"

namespace plumbline::report {

struct Diagnosis {
  check::Harm harm;
  std::string problem, symptom, fix;
};

/// One for each finding, in order. Findings are one problem if their causes start at one line.
/// Without a cause, they are one if they are of one function, and have one remedy or one symptom,
/// or if its formula is wrong on plain input.
std::vector<Diagnosis> diagnoses_of(const check::Result& result);

std::string problem_of(const check::Loss& loss);

inline constexpr std::string_view loss_fix =
    "Restore what the function did. If the change is meant, accept it with --update-baseline.";

}  // namespace plumbline::report
