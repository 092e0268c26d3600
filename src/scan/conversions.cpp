#include "scan/conversions.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace plumbline::scan {
namespace {

constexpr check::Number degree = std::numbers::pi_v<check::Number> / 180;

Numbers times(Numbers numbers, check::Number factor) {
  for (check::Number& x : numbers) {
    x *= factor;
  }
  return numbers;
}

Numbers transposed_numbers(const Numbers& m) {
  const std::size_t side = m.size() == 9 ? 3 : 4;
  Numbers result(m.size());
  for (std::size_t i = 0; i < m.size(); ++i) {
    result[i] = m[i % side * side + i / side];
  }
  return result;
}

Numbers matrix_numbers(const Numbers& q) {
  const check::Number x = q[0], y = q[1], z = q[2], w = q[3];
  const check::Number s = 2 / (x * x + y * y + z * z + w * w);
  return {1 - s * (y * y + z * z), s * (x * y - z * w),     s * (x * z + y * w),
          s * (x * y + z * w),     1 - s * (x * x + z * z), s * (y * z - x * w),
          s * (x * z - y * w),     s * (y * z + x * w),     1 - s * (x * x + y * y)};
}

}  // namespace

Numbers converted(Numbers numbers, const Steps& steps) {
  for (const Conversion* step : steps) {
    numbers = step->apply(numbers);
  }
  return numbers;
}

std::string converted(std::string expression, const Steps& steps) {
  for (const Conversion* step : steps) {
    expression = fmt::format(fmt::runtime(step->code), expression);
  }
  return expression;
}

namespace conversions {

using In = const Numbers&;

const Conversion transposed{"pl::transposed({})", transposed_numbers};
const Conversion matrix_of{"pl::matrix_of({})", matrix_numbers};
const Conversion embedded{"pl::embedded({})", [](In m) {
                            return Numbers{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0,
                                           m[6], m[7], m[8], 0, 0,    0,    0,    1};
                          }};
const Conversion upper_left{"pl::upper_left({})", [](In m) {
                              return Numbers{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]};
                            }};
const Conversion w_first{"pl::w_first({})", [](In q) { return Numbers{q[3], q[0], q[1], q[2]}; }};
const Conversion w_last{"pl::w_last({})", [](In q) { return Numbers{q[1], q[2], q[3], q[0]}; }};
const Conversion reversed{"pl::reversed({})", [](In q) {
                            return Numbers{-q[0], -q[1], -q[2], q[3]};
                          }};
const Conversion other_side{"pl::other_side({})", [](In p) {
                              return Numbers{p[0], p[1], p[2], -p[3]};
                            }};
const Conversion negated{"pl::times({}, -1)", [](In x) { return times(x, -1); }};
const Conversion to_degrees{"pl::times({}, 45 / std::atan(1.0L))",
                            [](In x) { return times(x, 1 / degree); }};
const Conversion to_radians{"pl::times({}, std::atan(1.0L) / 45)",
                            [](In x) { return times(x, degree); }};
const Conversion squared{"pl::squared({})", [](In x) { return Numbers{x[0] * x[0]}; }};
const Conversion root{"std::sqrt({})", [](In x) { return Numbers{std::sqrt(x[0])}; }};

const Conversion triples{"pl::triples({})",
                         [](In x) { return Numbers(x.data(), x.data() + x.size() / 3 * 3); }};
const Conversion ascending{"pl::ascending({})", [](In x) {
                             if (x.size() == 2 && x[0] == x[1]) {
                               return Numbers{x[0]};
                             }
                             return x.size() == 2 && x[1] < x[0] ? Numbers{x[1], x[0]} : x;
                           }};
const Conversion distinct{"pl::distinct({})", [](In x) {
                            const bool repeats = x.size() == 4 && x[0] == x[2] && x[1] == x[3];
                            return repeats ? Numbers{x[0], x[1]} : x;
                          }};
const std::array<Conversion, 3> components{{{"{}.x", [](In v) { return Numbers{v[0]}; }},
                                            {"{}.y", [](In v) { return Numbers{v[1]}; }},
                                            {"{}.z", [](In v) { return Numbers{v[2]}; }}}};

}  // namespace conversions
}  // namespace plumbline::scan
