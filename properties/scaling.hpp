// The relation that every rounded operation with a decision has.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::properties {

/// Adds "scaling the scene by a power of two changes no decision", where that scaling is exact. It
/// does nothing to an operation that makes no decision.
void add_scaling_relation(check::Operation& op);

}  // namespace plumbline::properties
