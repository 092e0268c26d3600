// Finds the conventions that a function follows without having declared them, by trying it on easy
// cases. Its failures are then one finding, which names the convention.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::check {

/// Those beyond what `target` declares. The cases are fixed, so the result does not depend on a
/// seed.
Conventions undeclared_conventions(Subject& subject, const Target& target);

/// The symptom of that finding.
std::string describe_undeclared(const Operation& op, Conventions undeclared);

}  // namespace plumbline::check
