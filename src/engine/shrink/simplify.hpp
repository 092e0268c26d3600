// The candidates for shrinking: inputs that are one step simpler than a given one.
#pragma once

#include <cstdint>
#include <functional>

#include "check/model/operation.hpp"

namespace plumbline::engine {

/// How hard the input is to read: mostly its digits, then its exponents.
std::uint64_t complexity(const check::Record& in, check::Type type);

/// Offers well-formed inputs of lower complexity until `accept` returns true, and says if it did.
///
/// Steps that change many numbers at once come first, because a degeneracy survives only if its
/// numbers move together.
bool offer_simpler(const check::Operation& op, check::Type type, const check::Record& in,
                   const std::function<bool(check::Record)>& accept);

}  // namespace plumbline::engine
