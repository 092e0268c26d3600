// The operators of unbounded integer arithmetic, on numbers and on intervals.
#pragma once

#include "prove/algebra/integers.hpp"

namespace plumbline::prove {

/// `quotient` and `remainder` are C's, and give 0 for a divisor of 0. `floor` and `modulo` round
/// down, and take a positive constant.
enum class Operator : std::uint8_t {
  input,
  add,
  subtract,
  multiply,
  quotient,
  remainder,
  floor,
  modulo,
  bit_and,
  bit_or,
  bit_xor,
};

Int applied(Operator op, const Int& a, const Int& b);

/// An interval that holds every such result.
Interval applied(Operator op, const Interval& a, const Interval& b);

}  // namespace plumbline::prove
