// What --fraction-bits and --step say about a subject's integers.
#pragma once

#include <cmath>

#include "check/model/type.hpp"

namespace plumbline::prove {

/// Searches and proofs count coordinates in steps. For k steps, an integer function receives
/// k * step, and a float version the same in world units: k * step / 2^fraction_bits.
struct Scale {
  int fraction_bits = 0;
  check::Number step = 1;

  /// What a function of this type receives for the integer 1, and for one step.
  [[nodiscard]] check::Number unit(check::Type type) const {
    return check::is_integer(type) ? 1 : std::ldexp(check::Number{1}, -fraction_bits);
  }
  [[nodiscard]] check::Number step_in(check::Type type) const { return step * unit(type); }

  bool operator==(const Scale&) const = default;
};

}  // namespace plumbline::prove
