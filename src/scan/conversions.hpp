// Conversions between our conventions and a function's, such as transposing a matrix. Each has two
// forms: one on numbers, to try it, and the code that the binding gets.
#pragma once

#include "scan/function.hpp"

namespace plumbline::scan {

struct Conversion {
  /// With {} for the value. writing/helpers.cpp has the functions.
  std::string_view code;
  Numbers (*apply)(const Numbers&);
};

using Steps = std::vector<const Conversion*>;

Numbers converted(Numbers numbers, const Steps& steps);
std::string converted(std::string expression, const Steps& steps);

namespace conversions {
extern const Conversion transposed, embedded, upper_left, matrix_of, w_first, w_last, reversed,
    other_side, negated, to_degrees, to_radians, squared, root, triples, ascending, distinct;
extern const std::array<Conversion, 3> components;
}  // namespace conversions

}  // namespace plumbline::scan
