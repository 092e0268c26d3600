// Whether an input that no regime drew still lies in a contract's world.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::check {

/// How many of a limited world's rules an input breaks. Shrinking and fuzzing must not break more,
/// or they would blame the subject for input that the audit does not ask of it.
int trespasses(const Operation& op, const Record& in, const World& world);

}  // namespace plumbline::check
