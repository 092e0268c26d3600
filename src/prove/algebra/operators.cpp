#include "prove/algebra/operators.hpp"

#include <algorithm>
#include <vector>

namespace plumbline::prove {
namespace {

Int bitwise(Operator op, const Int& a, const Int& b) {
  const unsigned bits = std::max(signed_bits(a), signed_bits(b));
  const Int x = wrapped(a, unsigned_range(bits));
  const Int y = wrapped(b, unsigned_range(bits));
  const Int result = op == Operator::bit_and ? x & y : op == Operator::bit_or ? x | y : x ^ y;
  return wrapped(result, signed_range(bits));
}

Interval hull(const std::vector<Int>& values) {
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  return {*low, *high};
}

/// For each sign of the divisor, a quotient is monotonic in both arguments.
Interval quotients(const Interval& a, const Interval& b) {
  std::vector<Int> values;
  for (const Int& divisor : {b.low, b.high, Int(-1), Int(0), Int(1)}) {
    if (b.holds(divisor)) {
      values.push_back(applied(Operator::quotient, a.low, divisor));
      values.push_back(applied(Operator::quotient, a.high, divisor));
    }
  }
  return hull(values);
}

Interval bitwise(Operator op, const Interval& a, const Interval& b) {
  Interval any = signed_range(std::max(a.bits(), b.bits()));
  if (op != Operator::bit_and) {
    return {a.low >= 0 && b.low >= 0 ? 0 : any.low, any.high};
  }
  if (a.low >= 0 || b.low >= 0) {
    return {0, std::min(a.low >= 0 ? a.high : any.high, b.low >= 0 ? b.high : any.high)};
  }
  return any;
}

}  // namespace

Int applied(Operator op, const Int& a, const Int& b) {
  switch (op) {
    case Operator::add:
      return a + b;
    case Operator::subtract:
      return a - b;
    case Operator::multiply:
      return a * b;
    case Operator::quotient:
      return b == 0 ? b : a / b;
    case Operator::remainder:
      return b == 0 ? b : a % b;
    case Operator::floor:
      return floor_quotient(a, b);
    case Operator::modulo:
      return floor_remainder(a, b);
    default:
      return bitwise(op, a, b);
  }
}

Interval applied(Operator op, const Interval& a, const Interval& b) {
  if (a.low == a.high && b.low == b.high) {
    const Int value = applied(op, a.low, b.low);
    return {value, value};
  }

  switch (op) {
    case Operator::add:
      return {a.low + b.low, a.high + b.high};
    case Operator::subtract:
      return {a.low - b.high, a.high - b.low};
    case Operator::multiply:
      return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Operator::quotient:
      return quotients(a, b);
    case Operator::remainder: {
      const Int most = std::max<Int>(b.magnitude() - 1, 0);
      return intersection({-most, most}, {std::min<Int>(a.low, 0), std::max<Int>(a.high, 0)});
    }
    case Operator::floor:
      return {floor_quotient(a.low, b.low), floor_quotient(a.high, b.low)};
    case Operator::modulo:
      return floor_quotient(a.low, b.low) == floor_quotient(a.high, b.low)
                 ? Interval{floor_remainder(a.low, b.low), floor_remainder(a.high, b.low)}
                 : Interval{0, b.low - 1};
    default:
      return bitwise(op, a, b);
  }
}

}  // namespace plumbline::prove
