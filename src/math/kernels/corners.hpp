// The exact questions behind polytopes and k-DOPs.
#pragma once

#include <array>
#include <plumbline/geometry_3d.hpp>

#include "math/kernels/planes.hpp"

namespace plumbline::kernels {

/// The sign of `plane` at the corner of three others, which must meet in a point.
struct CornerSide {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static int run(Stage& stage, const std::array<Plane<T>, 3>& planes, const Plane<T>& plane) {
    const auto corner = meet(lift_plane(stage, planes[0]), lift_plane(stage, planes[1]),
                             lift_plane(stage, planes[2]));
    const int side = stage.sign(height(corner, lift_plane(stage, plane)));
    return side == 0 ? 0 : side * stage.sign(corner.w);
  }

  /// The plane's value at the corner, times the corner's w.
  template <class Corner, class Lifted>
  static auto height(const Corner& corner, const Lifted& plane) {
    return dot(plane.normal, corner.xyz) + plane.d * corner.w;
  }
};

/// The sign of direction . point - limit.
struct ProjectionSide {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static int run(Stage& stage, Vec3<T> direction, Vec3<T> point, T limit) {
    return stage.sign(dot(stage.lift(direction), stage.lift(point)) - stage.lift(limit));
  }
};

/// direction . point, which may round to infinity.
struct Projection {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static T run(Stage& stage, Vec3<T> direction, Vec3<T> point) {
    return stage.rounded(dot(stage.lift(direction), stage.lift(point)));
  }
};

}  // namespace plumbline::kernels
