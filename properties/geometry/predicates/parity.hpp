// How the sign of a determinant must respond when its points change places.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties {

/// The relation of every predicate: an even permutation of the points keeps the sign, and an odd
/// one reverses it.
template <class Op>
Holds follows_parity(const ops::SignOut<Number>& out, Caller& caller,
                     const typename Op::template In<Number>& even,
                     const typename Op::template In<Number>& odd) {
  const auto same = caller.run<Op>(even);
  const auto opposite = caller.run<Op>(odd);
  if (!same || !opposite || !opposite->sign) {
    return {};
  }
  return same->sign == out.sign && -*opposite->sign == out.sign;
}

}  // namespace plumbline::properties
