// The quaternion functions, and their fallbacks for input that is not ordinary. bounded/scalar.hpp
// says what that is, and has the formulas.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <plumbline/quaternion.hpp>

#include "math/bounded/scalar.hpp"
#include "math/kernels/matrices.hpp"

namespace plumbline {
namespace {

using namespace simd::scalar;
using exact::V3;

template <class T>
bool is_null(Quat<T> q) {
  return exact::all_zero(convert::components(q));
}

struct DotSign {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static int run(Stage& stage, Quat<T> a, Quat<T> b) {
    const auto product = [&](T x, T y) { return stage.lift(x) * stage.lift(y); };
    return stage.sign((product(a.x, b.x) + product(a.y, b.y)) +
                      (product(a.z, b.z) + product(a.w, b.w)));
  }
};

struct CrossDirection {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static V3<double> run(Stage& stage, Vec3<T> a, Vec3<T> b) {
    return stage.direction(cross(stage.lift(a), stage.lift(b)));
  }
};

template <class T>
PLUMBLINE_NOINLINE QuatResult<T> from_axis_angle_fallback(Vec3<T> axis, T angle) {
  if (!exact::Extent<T>(axis, angle).finite()) {
    return {Kind::invalid, {}};
  }
  if (kernels::is_null(axis)) {
    return {Kind::degenerate, {}};
  }
  return turn_about<T>(made_ordinary(triple_of(axis)), angle);
}

/// Doubles are divided, so that a lone component becomes exactly 1, as it does in float.
template <class T>
QuatResult<T> unit_result(const Quat<double>& q) {
  if constexpr (std::is_same_v<T, float>) {
    return ok<T>(at_unit_length(q));
  } else {
    const double length = std::sqrt(squared_length(q));
    return ok<T>(Quat<double>{q.x / length, q.y / length, q.z / length, q.w / length});
  }
}

template <class T>
PLUMBLINE_NOINLINE QuatResult<T> normalize_fallback(Quat<T> q) {
  if (!exact::Extent<T>(q).finite()) {
    return {Kind::invalid, {}};
  }
  if (is_null(q)) {
    return {Kind::degenerate, {}};
  }
  return unit_result<T>(made_ordinary(in_double(q)));
}

template <class T>
PLUMBLINE_NOINLINE QuatResult<T> slerp_fallback(Quat<T> a, Quat<T> b, T t) {
  if (!exact::Extent<T>(a, b, t).finite()) {
    return {Kind::invalid, {}};
  }
  if (is_null(a) || is_null(b)) {
    return {Kind::degenerate, {}};
  }

  const double sense = exact::staged<DotSign, T>(a, b).result < 0 ? -1 : 1;
  const Arc<T> arc(made_ordinary(in_double(a)), made_ordinary(in_double(b)), sense);
  const Quat<double> q = arc.at(any_sine_cosine<T>(std::clamp(t * arc.angle(), -DBL_MAX, DBL_MAX)));

  // A large t brings out the arc's noise.
  return std::fabs(t) < series::largest_angle ? ok<T>(q) : unit_result<T>(q);
}

template <class T>
PLUMBLINE_NOINLINE QuatResult<T> between_fallback(Vec3<T> source, Vec3<T> target) {
  if (!exact::Extent<T>(source, target).finite()) {
    return {Kind::invalid, {}};
  }
  if (kernels::is_null(source) || kernels::is_null(target)) {
    return {Kind::degenerate, {}};
  }
  const ShortestArc<T> turn(made_ordinary(triple_of(source)), made_ordinary(triple_of(target)));
  if (!turn.has_cancelled()) {
    return turn.result();
  }

  // The axis of nearly opposite vectors is all in digits that a rounded cross product would lose.
  const V3<double> normal = exact::staged<CrossDirection, T>(source, target).result;
  const std::array<double, 3> axis{normal.x, normal.y, normal.z};
  const auto [x, y, z] = exact::near_one(
      exact::all_zero(axis) ? exact::perpendicular(convert::components(source)) : axis);
  Quat<Extended<T>> q =
      normalized(Quat<Extended<T>>{extended<T>(x), extended<T>(y), extended<T>(z), {}});
  q.w = extended<T>(turn.small_cosine());
  return ok<T>(q);
}

template <class T>
PLUMBLINE_NOINLINE QuatResult<T> from_matrix_fallback(const Mat3<T>& matrix) {
  const exact::Extent<T> extent(matrix);
  if (!extent.finite()) {
    return {Kind::invalid, {}};
  }
  if (exact::staged<kernels::DeterminantSign3, T>(matrix).result <= 0) {
    return {Kind::degenerate, {}};
  }

  const int exponent = std::ilogb(double{extent.largest()});
  const auto scaled = each_entry(matrix, [&](double x) { return std::ldexp(x, -exponent); });
  return rotation_near<T>(scaled, scale_of(scaled));
}

}  // namespace

template <class T, class>
QuatResult<T> quat_from_axis_angle(Vec3<T> axis, Given<T> angle) noexcept {
  return PLUMBLINE_FASTEST(from_axis_angle<from_axis_angle_fallback<T>>(axis, angle));
}

template <class T, class>
PLUMBLINE_FLATTEN QuatResult<T> quat_normalize(Quat<T> q) noexcept {
  if (is_ordinary(squared_length(in_double(q)))) [[likely]] {
    return unit_result<T>(in_double(q));
  }
  return normalize_fallback(q);
}

template <class T, class>
QuatResult<T> quat_slerp(Quat<T> a, Quat<T> b, Given<T> t) noexcept {
  return PLUMBLINE_FASTEST(slerp<slerp_fallback<T>>(a, b, t));
}

template <class T, class>
QuatResult<T> quat_between(Vec3<T> source, Vec3<T> target) noexcept {
  return PLUMBLINE_FASTEST(between<between_fallback<T>>(source, target));
}

template <class T, class>
PLUMBLINE_FLATTEN Mat3<T> quat_to_matrix(Quat<T> q) noexcept {
  return rounded_matrix_of(q);
}

template <class T, class>
QuatResult<T> quat_from_matrix(const Mat3<T>& matrix) noexcept {
  return PLUMBLINE_FASTEST(from_matrix<from_matrix_fallback<T>>(matrix));
}

#define PLUMBLINE_INSTANTIATE(T)                                    \
  template QuatResult<T> quat_from_axis_angle(Vec3<T>, T) noexcept; \
  template QuatResult<T> quat_normalize(Quat<T>) noexcept;          \
  template QuatResult<T> quat_slerp(Quat<T>, Quat<T>, T) noexcept;  \
  template QuatResult<T> quat_between(Vec3<T>, Vec3<T>) noexcept;   \
  template Mat3<T> quat_to_matrix(Quat<T>) noexcept;                \
  template QuatResult<T> quat_from_matrix(const Mat3<T>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
