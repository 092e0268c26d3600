#include <array>
#include <cmath>
#include <plumbline/directions.hpp>

#include "math/exact/stages.hpp"
#include "math/frames.hpp"
#include "math/kernels/common.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using frames::narrowed;
using frames::Products;
using frames::Triple;
using frames::triple_of;
using kernels::only;

struct FrameDirections {
  static constexpr int degree = 2;

  template <class Stage>
  static frames::Frame run(Stage& stage, Vec3<double> from, Vec3<double> to, Vec3<double> side_from,
                           Vec3<double> side_to) {
    const auto aim = stage.lift(to) - stage.lift(from);
    const auto normal = cross(aim, stage.lift(side_to) - stage.lift(side_from));
    return {stage.direction(aim), stage.direction(normal)};
  }
};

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
struct Translation {
  Kind kind;
  Vec3<T> v;
};

/// A view's translation, correctly rounded, which tells exactly whether it overflows.
struct ExactEye {
  static constexpr int degree = 8;

  template <class Stage, class T>
  static Translation<T> run(Stage& stage, Vec3<T> eye, Vec3<T> target, Vec3<T> up) {
    const auto origin_along = [&](const auto& axis) {
      const auto product = dot(axis, stage.lift(eye));
      const T distance = stage.root(product * product, dot(axis, axis));
      return stage.sign(product) > 0 ? exact::plus_zero(-distance) : distance;
    };
    const auto back = stage.lift(eye) - stage.lift(target);
    const auto right = cross(stage.lift(up), back);
    return {Kind::ok, {origin_along(right), origin_along(cross(back, right)), origin_along(back)}};
  }
};

template <class T>
PLUMBLINE_NOINLINE UnitVector<T> normalized_with_care(Vec3<T> v) {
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
  if (frames::is_moderate(square)) {
    const double length = std::sqrt(square);
    const Triple unit =
        std::is_same_v<T, float> ? parts * (1 / length) : frames::over(parts, length);
    return {Kind::ok, narrowed<T>(unit)};
  }
  return normalized_with_care(v);
}

PLUMBLINE_NOINLINE AngleResult<double> angle_with_care(Vec3<double> a, Vec3<double> b) {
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
PLUMBLINE_NOINLINE TriangleNormal<T> normal_with_care(Vec3<T> a, Vec3<T> b, Vec3<T> c) {
  const Facet<T> facet = exact::staged<ThinTriangle, T>(a, b, c).result;
  if (facet.kind != Kind::ok) {
    return only<TriangleNormal<T>>(facet.kind);
  }
  return {Kind::ok, narrowed<T>(frames::unit_or_zero(facet.normal)), facet.area};
}

/// The coordinate axis that is farthest from a direction, and so at least 54 degrees from it.
template <class T>
Vec3<T> axis_across(const Triple& direction) {
  const double x = std::fabs(direction.x);
  const double y = std::fabs(direction.y);
  const double z = std::fabs(direction.z);
  if (x <= y && x <= z) {
    return {1, 0, 0};
  }
  return y <= z ? Vec3<T>{0, 1, 0} : Vec3<T>{0, 0, 1};
}

/// The frame's aim is the view, and its normal points to the right.
template <class T>
ViewMatrix<T> view_of(Kind kind, const frames::Frame& frame, Vec3<T> eye, Vec3<T> target,
                      Vec3<T> up) {
  const Triple back = frame.aim * -1.0;
  const Triple above = cross(back, frame.normal);

  // With each coordinate below half the largest value, the eye's distance is in range. The products
  // of a tiny eye might be flushed.
  Vec3<T> origin{};
  const exact::Extent<T> extent(eye);
  if (extent.largest() < std::numeric_limits<T>::max() / 2 &&
      !is_near_subnormal(extent.largest())) {
    const auto along = [&](const Triple& axis) { return -dot(axis, triple_of(eye)); };
    origin = narrowed<T>({along(frame.normal), along(above), along(back)});
  } else {
    const auto rounded = exact::attempt_big<ExactEye, T>(eye, target, up);
    if (rounded.kind != Kind::ok) {
      return only<ViewMatrix<T>>(rounded.kind);
    }
    origin = rounded.v;
  }

  const Vec3<T> x = narrowed<T>(frame.normal);
  const Vec3<T> y = narrowed<T>(above);
  const Vec3<T> z = narrowed<T>(back);
  return {kind,
          {{{x.x, x.y, x.z, origin.x},
            {y.x, y.y, y.z, origin.y},
            {z.x, z.y, z.z, origin.z},
            {0, 0, 0, 1}}}};
}

}  // namespace

Triple frames::unit_or_zero(Triple v) {
  if (is_zero(v)) {
    return v;
  }
  const auto [x, y, z] = exact::unit<double>(std::array{v.x, v.y, v.z});
  return {x, y, z};
}

frames::Frame frames::exact_frame(Vec3<double> from, Vec3<double> to, Vec3<double> side_from,
                                  Vec3<double> side_to) {
  const Frame frame = exact::staged<FrameDirections, double>(from, to, side_from, side_to).result;
  return {unit_or_zero(frame.aim), unit_or_zero(frame.normal)};
}

template <class T, class>
UnitVector<T> normalize_3d(Vec3<T> v) noexcept {
  return normalized(v);
}

template <class T, class>
AngleResult<T> angle_between_3d(Vec3<T> a, Vec3<T> b) noexcept {
  // Near pi the cross product cancels too, but its error is then small beside the angle.
  const Products products(triple_of(a), triple_of(b));
  if (products.are_accurate<T>() ||
      (products.inner < 0 && frames::is_moderate(products.total_square()))) {
    return {Kind::ok, static_cast<T>(std::atan2(std::sqrt(products.square), products.inner))};
  }
  const AngleResult<double> result = angle_with_care(frames::widened(a), frames::widened(b));
  return {result.kind, static_cast<T>(result.angle)};
}

template <class T, class>
TangentBasis<T> basis_3d(Vec3<T> normal) noexcept {
  const UnitVector<double> unit = normalized(frames::widened(normal));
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
  return normal_with_care(a, b, c);
}

template <class T, class>
ViewMatrix<T> look_at(Vec3<T> eye, Vec3<T> target, Vec3<T> up) noexcept {
  const frames::Frame frame = frames::frame_of(eye, target, {}, up);
  if (!frames::is_zero(frame.normal)) {
    return view_of(Kind::ok, frame, eye, target, up);
  }

  if (!exact::Extent<T>(eye, target, up).finite()) {
    return only<ViewMatrix<T>>(Kind::invalid);
  }
  if (kernels::same(eye, target) || kernels::is_null(up)) {
    return only<ViewMatrix<T>>(Kind::degenerate);
  }
  const Vec3<T> other_up = axis_across<T>(frame.aim);
  return view_of(Kind::parallel, frames::frame_of(eye, target, {}, other_up), eye, target,
                 other_up);
}

#define PLUMBLINE_INSTANTIATE(T)                                                     \
  template UnitVector<T> normalize_3d(Vec3<T>) noexcept;                             \
  template AngleResult<T> angle_between_3d(Vec3<T>, Vec3<T>) noexcept;               \
  template TangentBasis<T> basis_3d(Vec3<T>) noexcept;                               \
  template TriangleNormal<T> triangle_normal_3d(Vec3<T>, Vec3<T>, Vec3<T>) noexcept; \
  template ViewMatrix<T> look_at(Vec3<T>, Vec3<T>, Vec3<T>) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
