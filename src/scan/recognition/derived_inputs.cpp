#include "scan/recognition/derived_inputs.hpp"

#include <cmath>

namespace plumbline::scan {
namespace {

Numbers field_numbers(const check::Record& in, std::size_t field) {
  const auto numbers = check::numbers_of(in, field);
  return {numbers.begin(), numbers.end()};
}

template <int Sign>
Numbers half_sum(const check::Record& in, std::size_t field) {
  Numbers sum = field_numbers(in, field + 1);
  for (std::size_t i = 0; i < 3; ++i) {
    sum[i] = (sum[i] + Sign * check::numbers_of(in, field)[i]) / 2;
  }
  return sum;
}

Numbers axis_lengths(const check::Record& in, std::size_t field) {
  const Numbers v = field_numbers(in, field);
  return {std::hypot(v[0], v[1], v[2]), std::hypot(v[3], v[4], v[5]), std::hypot(v[6], v[7], v[8])};
}

template <std::size_t Axis>
Numbers unit_axis(const check::Record& in, std::size_t field) {
  const auto v = check::numbers_of(in, field).subspan(3 * Axis);
  const check::Number length = axis_lengths(in, field)[Axis];
  return {v[0] / length, v[1] / length, v[2] / length};
}

Numbers axes_as_columns(const check::Record& in, std::size_t field) {
  const Numbers x = unit_axis<0>(in, field), y = unit_axis<1>(in, field),
                z = unit_axis<2>(in, field);
  return {x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2]};
}

DerivedInput derived_vector(std::string_view code, Numbers (*of)(const check::Record&, std::size_t),
                            std::size_t field) {
  return {Sort::vector, 3, code, of, field};
}

DerivedInput plain_input(std::size_t field) {
  return {Sort::vector, 3, "{0}", field_numbers, field, false};
}

}  // namespace

std::vector<InputForm> triangle_box_forms() {
  return {{plain_input(0), plain_input(1), plain_input(2),
           derived_vector("pl::half_sum({1}, {0})", half_sum<1>, 3),
           derived_vector("pl::half_sum({1}, pl::times({0}, -1))", half_sum<-1>, 3)}};
}

/// A centre and three half sizes, with three unit axes or with the matrix of them.
std::vector<InputForm> box_box_forms() {
  InputForm by_axes, by_matrix;
  for (const std::size_t axes : {1U, 3U}) {
    const DerivedInput sizes = derived_vector("pl::lengths_of({0})", axis_lengths, axes);
    by_axes.insert(
        by_axes.end(),
        {plain_input(axes - 1), derived_vector("pl::unit_along({0}[0])", unit_axis<0>, axes),
         derived_vector("pl::unit_along({0}[1])", unit_axis<1>, axes),
         derived_vector("pl::unit_along({0}[2])", unit_axis<2>, axes), sizes});
    by_matrix.insert(by_matrix.end(),
                     {plain_input(axes - 1),
                      {Sort::matrix, 9, "pl::frame_of({0})", axes_as_columns, axes},
                      sizes});
  }
  return {by_axes, by_matrix};
}

}  // namespace plumbline::scan
