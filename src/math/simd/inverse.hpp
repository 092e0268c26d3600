// The SIMD filter for a matrix's inverse, for single calls only. The lanes are one row of
// cofactors, which kernels/matrices.hpp, having no vectors, takes one at a time.
#pragma once

#include <plumbline/transform.hpp>

#include "math/simd/single.hpp"

#ifdef PLUMBLINE_SIMD
PLUMBLINE_BEGIN_SIMD
namespace plumbline::simd::single {

template <class T, std::size_t N>
void set_row(T (&row)[N], Pack x) {
  // The sum turns -0 into +0.
  const Numbers<T> numbers = narrowed<T>(x) + Numbers<T>{};
  std::memcpy(row, &numbers, sizeof row);
}

template <class T>
PLUMBLINE_FLATTEN bool invert(MatrixResult<T, 3>& result, const Mat3<T>& m) {
  const auto column = [&m](std::size_t j) {
    return Vec3<T>{m.rows[0][j], m.rows[1][j], m.rows[2][j]};
  };
  Vec3<Pack> a = to_lanes(column(0));
  Vec3<Pack> b = to_lanes(column(1));
  Vec3<Pack> c = to_lanes(column(2));
  Stage<T, 3> stage(false, a, b, c);

  auto first = cross(stage.lift(b), stage.lift(c));
  auto volume = stage.divisor(dot(stage.lift(a), first));
  result.kind = Kind::ok;
  set_row(result.matrix.rows[0], stage.quotient(first.x, volume));
  set_row(result.matrix.rows[1], stage.quotient(cross(stage.lift(c), stage.lift(a)).x, volume));
  set_row(result.matrix.rows[2], stage.quotient(cross(stage.lift(a), stage.lift(b)).x, volume));
  return all(stage.sure());
}

template <class T>
Pack column_of(const Mat4<T>& m, std::size_t j) {
  return widened(Numbers<T>{m.rows[0][j], m.rows[1][j], m.rows[2][j], m.rows[3][j]});
}

/// Lane i has the column without its entry i.
inline Vec3<Pack> struck_out(Pack column) {
  return {picked<1, 0, 0, 0>(column), picked<2, 2, 1, 1>(column), picked<3, 3, 3, 2>(column)};
}

template <int A, int B, int C, int D, bool P, Rule R>
Number<P, R> picked(const Number<P, R>& x) {
  return {picked<A, B, C, D>(x.high), picked<A, B, C, D>(x.low), picked<A, B, C, D>(x.magnitude)};
}

template <class T>
PLUMBLINE_FLATTEN bool invert(MatrixResult<T, 4>& result, const Mat4<T>& m) {
  const Pack first = column_of(m, 0);
  Stage<T, 4> stage(false, first, column_of(m, 1), column_of(m, 2), column_of(m, 3));
  auto a = stage.lift(struck_out(first));
  auto b = stage.lift(struck_out(column_of(m, 1)));
  auto c = stage.lift(struck_out(column_of(m, 2)));
  auto d = stage.lift(struck_out(column_of(m, 3)));
  auto right = cross(c, d);
  auto minors = dot(b, right);

  // The determinant comes out with the cofactors' signs: plus in the even lanes, minus in the odd.
  auto terms = stage.lift(first) * minors;
  auto halves = terms - picked<1, 0, 3, 2>(terms);
  auto volume = stage.divisor(halves + picked<2, 3, 0, 1>(halves));

  auto& rows = result.matrix.rows;
  result.kind = Kind::ok;
  set_row(rows[0], stage.quotient(minors, volume));
  set_row(rows[1], negated(stage.quotient(dot(a, right), volume)));
  auto left = cross(a, b);
  set_row(rows[2], stage.quotient(dot(d, left), volume));
  set_row(rows[3], negated(stage.quotient(dot(c, left), volume)));
  return all(stage.sure());
}

}  // namespace plumbline::simd::single
PLUMBLINE_END_SIMD
#endif

namespace plumbline::simd {

/// Whether `result` now holds the inverse.
template <class T, std::size_t N>
bool find_inverse([[maybe_unused]] MatrixResult<T, N>& result,
                  [[maybe_unused]] const Mat<T, N>& matrix) {
#ifdef PLUMBLINE_SIMD
  return is_available() && single::invert(result, matrix);
#else
  return false;
#endif
}

}  // namespace plumbline::simd
