// Unit vectors, angles, tangent bases and the normals of triangles. Each tries the plain formula in
// double, and falls back where that has cancelled or a square has left the range.

#include <cmath>
#include <plumbline/directions.hpp>

#include "math/bounded/frames.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline {
namespace {

using convert::in_double;
using convert::narrowed;
using convert::triple_of;
using frames::Products;
using frames::Triple;
using kernels::only;

/// The arguments of atan2, divided by the second one's magnitude so that no length can overflow. A
/// tangent that is too large for a double is infinite, and atan2 then gives a right angle.
struct AngleTangent {
  static constexpr int degree = 4;

  template <class Stage>
  static exact::V2<double> run(Stage& stage, Vec3<double> a, Vec3<double> b) {
    const auto inner = dot(stage.lift(a), stage.lift(b));
    const int sense = stage.sign(inner);
    if (sense == 0) {
      return {0, 1};
    }
    const auto normal = cross(stage.lift(a), stage.lift(b));
    return {static_cast<double>(sense), stage.root(dot(normal, normal), inner * inner)};
  }
};

/// The normal may have any length.
template <class T>
struct Facet {
  Kind kind;
  Triple normal;
  T area;
};

struct ThinTriangle {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static Facet<T> run(Stage& stage, Vec3<T> a, Vec3<T> b, Vec3<T> c) {
    const auto normal = cross(stage.lift(b) - stage.lift(a), stage.lift(c) - stage.lift(a));
    if (stage.is_zero(normal)) {
      return only<Facet<T>>(Kind::degenerate);
    }
    return {Kind::ok, stage.direction(normal), stage.root(dot(normal, normal), stage.lift(T{4}))};
  }
};

template <class T>
PLUMBLINE_NOINLINE UnitVector<T> normalize_fallback(Vec3<T> v) {
  if (!exact::Extent<T>(v).finite()) {
    return {Kind::invalid, {}};
  }
  if (kernels::is_null(v)) {
    return {Kind::degenerate, {}};
  }
  return {Kind::ok, narrowed<T>(frames::unit_or_zero(triple_of(v)))};
}

template <class T>
PLUMBLINE_ALWAYS_INLINE inline UnitVector<T> normalized(Vec3<T> v) {
  const Triple parts = triple_of(v);
  const double square = dot(parts, parts);
  if (frames::is_safe_square(square)) {
    const double length = std::sqrt(square);
    const Triple unit =
        std::is_same_v<T, float> ? parts * (1 / length) : frames::over(parts, length);
    return {Kind::ok, narrowed<T>(unit)};
  }
  return normalize_fallback(v);
}

PLUMBLINE_NOINLINE AngleResult<double> angle_fallback(Vec3<double> a, Vec3<double> b) {
  if (!exact::Extent<double>(a, b).finite()) {
    return {Kind::invalid, 0};
  }
  if (kernels::is_null(a) || kernels::is_null(b)) {
    return {Kind::degenerate, 0};
  }
  const exact::V2<double> slope = exact::staged<AngleTangent, double>(a, b).result;
  return {Kind::ok, std::atan2(slope.y, slope.x)};
}

template <class T>
PLUMBLINE_NOINLINE TriangleNormal<T> normal_fallback(Vec3<T> a, Vec3<T> b, Vec3<T> c) {
  const Facet<T> facet = exact::staged<ThinTriangle, T>(a, b, c).result;
  if (facet.kind != Kind::ok) {
    return only<TriangleNormal<T>>(facet.kind);
  }
  return {Kind::ok, narrowed<T>(frames::unit_or_zero(facet.normal)), facet.area};
}

}  // namespace

template <class T, class>
UnitVector<T> normalize_3d(Vec3<T> v) noexcept {
  return normalized(v);
}

template <class T, class>
AngleResult<T> angle_between_3d(Vec3<T> a, Vec3<T> b) noexcept {
  // Near pi the cross product cancels too, but its error is then small beside the angle.
  const Products products(triple_of(a), triple_of(b));
  if (products.are_accurate<T>() ||
      (products.inner < 0 && frames::is_safe_square(products.total_square()))) {
    return {Kind::ok, static_cast<T>(std::atan2(std::sqrt(products.square), products.inner))};
  }
  const AngleResult<double> result = angle_fallback(in_double(a), in_double(b));
  return {result.kind, static_cast<T>(result.angle)};
}

template <class T, class>
TangentBasis<T> basis_3d(Vec3<T> normal) noexcept {
  const UnitVector<double> unit = normalized(in_double(normal));
  if (unit.kind != Kind::ok) {
    return only<TangentBasis<T>>(unit.kind);
  }

  // The turn that takes the nearer of z and -z to the normal, so the divisor is at least 1. This
  // form is from Duff and others, "Building an Orthonormal Basis, Revisited" (2017).
  const auto [x, y, z] = unit.v;
  const double sense = normal.z < 0 ? -1 : 1;
  const double factor = -1 / (sense + z);
  const double mixed = x * y * factor;
  return {Kind::ok, narrowed<T>({1 + sense * x * x * factor, sense * mixed, -sense * x}),
          narrowed<T>({mixed, sense + y * y * factor, -y})};
}

template <class T, class>
TriangleNormal<T> triangle_normal_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c) noexcept {
  // A moderate square gives an area below 2^124, which a float holds.
  // An edge so short that flushing could turn it then has a partner whose square overflows. Their
  // sum shows that, and is the same whichever comes first.
  const Triple ab = frames::difference(b, a);
  const Triple ac = frames::difference(c, a);
  const Products products(ab, ac);
  if (products.are_accurate<T>() &&
      (std::is_same_v<T, float> || exact::is_finite(dot(ab + ac, ab + ac)))) {
    return {Kind::ok, narrowed<T>(products.unit_normal()),
            static_cast<T>(std::sqrt(products.square) / 2)};
  }
  return normal_fallback(a, b, c);
}

#define PLUMBLINE_INSTANTIATE(T)                                       \
  template UnitVector<T> normalize_3d(Vec3<T>) noexcept;               \
  template AngleResult<T> angle_between_3d(Vec3<T>, Vec3<T>) noexcept; \
  template TangentBasis<T> basis_3d(Vec3<T>) noexcept;                 \
  template TriangleNormal<T> triangle_normal_3d(Vec3<T>, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
