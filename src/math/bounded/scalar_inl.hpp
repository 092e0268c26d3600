// The formulas of this folder for a single call, where a lane is one double. `mul_add` and
// `product_error` come first.

namespace plumbline::simd::PLUMBLINE_TARGET {

using Element = double;
using Pack = double;
using Mask = bool;

inline Pack splat(double x) { return x; }
inline Pack negated(Pack x) { return -x; }
inline Pack abs(Pack x) { return std::fabs(x); }
inline Pack sqrt(Pack x) { return std::sqrt(x); }
inline Pack smaller(Pack a, Pack b) { return a < b ? a : b; }
inline Pack with_sign_of(Pack x, Pack sign) { return std::copysign(x, sign); }

inline Mask below(Pack a, Pack b) { return a < b; }
inline Mask at_most(Pack a, Pack b) { return a <= b; }
inline Mask both(Mask a, Mask b) { return a && b; }

/// By its bits, since no predictor could guess the branch.
inline Pack zero_where(Mask which, Pack x) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(x) &
                               (static_cast<std::uint64_t>(which) - 1));
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET

// clang-format off
#include "math/bounded/double_double_inl.hpp"
#include "math/bounded/series_inl.hpp"
#include "math/bounded/unit_inl.hpp"
#include "math/bounded/slerp_inl.hpp"
#include "math/bounded/sphere_inl.hpp"
// clang-format on

namespace plumbline::simd::PLUMBLINE_TARGET {

using convert::in_double;
using convert::triple_of;

template <class T, class N>
Quat<T> narrowed(const Quat<N>& q) {
  const auto number = [](const N& x) { return convert::narrowed<T>(rounded(x)); };
  return {number(q.x), number(q.y), number(q.z), number(q.w)};
}

template <class X, class Function>
auto each_entry(const Mat3<X>& matrix, const Function& f) {
  const auto& m = matrix.rows;
  return Mat3<decltype(f(m[0][0]))>{{{f(m[0][0]), f(m[0][1]), f(m[0][2])},
                                     {f(m[1][0]), f(m[1][1]), f(m[1][2])},
                                     {f(m[2][0]), f(m[2][1]), f(m[2][2])}}};
}

template <class T>
Mat3<T> rounded_matrix_of(Quat<T> q) {
  return each_entry(matrix_of(in_double(q)), [](double x) { return static_cast<T>(x); });
}

/// A power of two times `q` that is ordinary, if `q` is finite and not zero.
inline Quat<double> made_ordinary(const Quat<double>& q) {
  const auto [x, y, z, w] = exact::near_one(convert::components(q));
  return {x, y, z, w};
}

inline exact::V3<double> made_ordinary(const exact::V3<double>& v) {
  const auto [x, y, z] = exact::near_one(std::array{v.x, v.y, v.z});
  return {x, y, z};
}

inline double plain_dot(const exact::V3<double>& a, const exact::V3<double>& b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

template <class T>
Extended<T> extended_dot(const exact::V3<double>& a, const exact::V3<double>& b) {
  if constexpr (std::is_same_v<T, float>) {
    return plain_dot(a, b);
  } else {
    return times<T>(a.x, b.x) + times<T>(a.y, b.y) + times<T>(a.z, b.z);
  }
}

/// At unit length, to the precision of N. The squares of `q` must be in range.
template <class N>
Quat<N> normalized(const Quat<N>& q) {
  return scaled_by(q, inverse_root(squared_length(q)));
}

/// For an angle of any size. The C library's are better in double, where they take no longer.
template <class T>
SineCosine any_sine_cosine(double angle) {
  if (std::is_same_v<T, float> && std::fabs(angle) < series::largest_angle) {
    return sine_cosine<T>(angle);
  }
  return {std::sin(angle), std::cos(angle)};
}

template <class T, class N>
QuatResult<T> ok(const Quat<N>& q) {
  return {Kind::ok, narrowed<T>(q)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET

// clang-format off
#include "math/bounded/quaternions_inl.hpp"
#include "math/bounded/from_matrix_inl.hpp"
#include "math/bounded/decompose_inl.hpp"
#include "math/bounded/sphere_hit_inl.hpp"
// clang-format on
