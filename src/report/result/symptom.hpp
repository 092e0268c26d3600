// Words a finding's headline, such as "misses a collinear pair that touches end to end".
#pragma once

#include <string>

#include "check/judge/harm.hpp"

namespace plumbline::report {

/// The judge's words, with the size of the error and the best phrase for the case that is shown.
std::string symptom_of(const check::Finding& finding, const check::Harm& harm);

}  // namespace plumbline::report
