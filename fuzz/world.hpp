// Keeps a search inside the world of its contract.
#pragma once

#include <optional>

#include "check/draw/draw.hpp"
#include "check/model/operation.hpp"

namespace plumbline::fuzz {

/// The case as it is judged: scaled into a limited world, with no number so small that it is a
/// feature far below the smallest. Empty if no scaling makes it fit.
///
/// A search finds every overflow that it is allowed to reach, and `stable` excuses none.
std::optional<check::Record> admitted(const check::Target& target, const check::World& world,
                                      check::Record in);

}  // namespace plumbline::fuzz
