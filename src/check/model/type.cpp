#include "check/model/type.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

template <class Function>
auto with_limits(Type type, Function function) {
  switch (type) {
    case Type::f32:
      return function(std::numeric_limits<float>{});
    case Type::f64:
      return function(std::numeric_limits<double>{});
    case Type::i32:
      return function(std::numeric_limits<std::int32_t>{});
    default:
      return function(std::numeric_limits<std::int64_t>{});
  }
}

}  // namespace

int digits_of(Type type) {
  return with_limits(type, [](auto limits) { return decltype(limits)::digits; });
}

Number largest_of(Type type) {
  return with_limits(type, [](auto limits) -> Number { return decltype(limits)::max(); });
}

Number lowest_of(Type type) {
  return with_limits(type, [](auto limits) -> Number { return decltype(limits)::lowest(); });
}

Number smallest_of(Type type) {
  if (is_integer(type)) {
    return 1;
  }
  return type == Type::f32 ? 0x1p-149L : 0x1p-1074L;
}

Number epsilon_of(Type type) {
  return with_limits(type, [](auto limits) -> Number { return decltype(limits)::epsilon(); });
}

Number round_to_integer(Type type, Number x) {
  return std::isnan(x) ? 0 : std::clamp(std::rint(x), lowest_of(type), largest_of(type)) + 0.0L;
}

Number ulp_of(Type type, Number x) {
  if (is_integer(type) || x == 0 || !std::isfinite(x)) {
    return smallest_of(type);
  }
  return std::max(oracle::scaled(epsilon_of(type), std::ilogb(x)), smallest_of(type));
}

}  // namespace plumbline::check
