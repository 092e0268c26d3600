// The view matrix of a camera.

#include <cmath>
#include <limits>
#include <plumbline/directions.hpp>

#include "math/bounded/frames.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using convert::narrowed;
using convert::triple_of;
using frames::Triple;
using kernels::only;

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

template ViewMatrix<float> look_at(Vec3<float>, Vec3<float>, Vec3<float>) noexcept;
template ViewMatrix<double> look_at(Vec3<double>, Vec3<double>, Vec3<double>) noexcept;

}  // namespace plumbline
