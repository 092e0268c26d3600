// Brings a mutated case into the world of its contract, or rejects it.
#pragma once

#include <optional>

#include "check/draw/draw.hpp"
#include "check/model/operation.hpp"

namespace plumbline::fuzz {

/// The case as it will be judged. In a limited world it is scaled to fit, and numbers below an ulp
/// of their neighbours become zero. Empty if no scaling makes it fit, or a polygon is not simple.
///
/// Without this a search would go on to sizes that overflow, which `stable` does not excuse.
std::optional<check::Record> admitted(const check::Target& target, const check::World& world,
                                      check::Record in);

}  // namespace plumbline::fuzz
