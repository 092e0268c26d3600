// Planes, and where they meet lines and each other.
#pragma once

#include <array>
#include <plumbline/geometry_3d.hpp>

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"
#include "math/kernels/formulas.hpp"

namespace plumbline::kernels {

/// Whether two of the six edges lie along the same axis. Parallel edges span at most a plane.
template <class T>
bool two_edges_along_an_axis(const std::array<Vec3<T>, 4>& points) {
  int along_x = 0;
  int along_y = 0;
  int along_z = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const Vec3<T>& p = points[i];
      const Vec3<T>& q = points[j];
      along_x += p.y == q.y && p.z == q.z ? 1 : 0;
      along_y += p.z == q.z && p.x == q.x ? 1 : 0;
      along_z += p.x == q.x && p.y == q.y ? 1 : 0;
    }
  }
  return along_x > 1 || along_y > 1 || along_z > 1;
}

/// The sign of (b - a) x (c - a) . (d - a), with no shortcuts.
struct SideOfPlane {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static auto volume(Stage& stage, const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                     const Vec3<T>& d) {
    const auto from_a = [&](const Vec3<T>& p) { return stage.lift(p) - stage.lift(a); };
    return dot(cross(from_a(b), from_a(c)), from_a(d));
  }

  template <class Stage, class... Points>
  static int run(Stage& stage, const Points&... points) {
    return stage.sign(volume(stage, points...));
  }
};

struct Orient3d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static int run(Stage& stage, Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) {
    // A repeated `a` gives a structural zero below; the other repeats would cancel instead.
    if (same(b, c) || same(b, d) || same(c, d)) {
      return 0;
    }

    const auto volume = SideOfPlane::volume(stage, a, b, c, d);
    if constexpr (std::is_floating_point_v<T>) {
      if (!surely_nonzero(volume) && two_edges_along_an_axis<T>({a, b, c, d})) {
        return 0;
      }
    }
    return stage.sign(volume);
  }
};

struct LinePlane3d {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static LinePlaneIntersection<T> run(Stage& stage, Vec3<T> o, Vec3<T> d, Plane<T> plane) {
    if (is_null(d) || is_null(plane.normal)) {
      return only<LinePlaneIntersection<T>>(Kind::degenerate);
    }

    const auto height = height_over(stage.lift(o), lift_plane(stage, plane));
    const auto at = piercing(stage.lift(o), stage.lift(d), lift_plane(stage, plane));
    if (stage.sign(at.w) == 0) {
      return only<LinePlaneIntersection<T>>(stage.sign(height) == 0 ? Kind::coincident
                                                                    : Kind::parallel);
    }
    return {Kind::point, stage.quotient(-height, at.w), stage.point(at.xyz, at.w)};
  }
};

struct PlanePoint {
  static constexpr int degree = 2;

  template <class Stage, class T>
  static PointResult<Vec3<T>> run(Stage& stage, Plane<T> plane) {
    if (is_null(plane.normal)) {
      return only<PointResult<Vec3<T>>>(Kind::degenerate);
    }

    const auto foot = nearest_to_origin(lift_plane(stage, plane));
    return {Kind::point, stage.point(foot.xyz, foot.w)};
  }
};

/// What three planes share if `a` and `b` are parallel.
template <class Stage, class Lifted>
Kind with_parallel_pair(Stage& stage, const Lifted& a, const Lifted& b, const Lifted& c) {
  const auto coincide = [&](const Lifted& other) {
    return stage.is_zero(a.normal * other.d - other.normal * a.d);
  };

  if (!coincide(b)) {
    return Kind::none;
  }
  if (!stage.is_zero(cross(a.normal, c.normal))) {
    return Kind::line;
  }
  return coincide(c) ? Kind::plane : Kind::none;
}

template <class T, class Stage, class Lifted>
PointResult<Vec3<T>> intersect_planes(Stage& stage, const std::array<Lifted, 3>& planes) {
  using Result = PointResult<Vec3<T>>;
  const auto corner = meet(planes[0], planes[1], planes[2]);
  if (surely_nonzero(corner.w)) {
    return {Kind::point, stage.point(corner.xyz, corner.w)};
  }

  // Parallel pairs come first: a cheap stage can prove them, but not the zero determinant.
  for (std::size_t i = 0; i < 3; ++i) {
    const Lifted& a = planes[i];
    const Lifted& b = planes[(i + 1) % 3];
    if (stage.is_zero(cross(a.normal, b.normal))) {
      return only<Result>(with_parallel_pair(stage, a, b, planes[(i + 2) % 3]));
    }
  }

  const bool pencil = stage.sign(corner.w) == 0 && stage.is_zero(corner.xyz);
  return only<Result>(pencil ? Kind::line : Kind::none);
}

struct ThreePlanes {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static PointResult<Vec3<T>> run(Stage& stage, Plane<T> a, Plane<T> b, Plane<T> c) {
    if (is_null(a.normal) || is_null(b.normal) || is_null(c.normal)) {
      return only<PointResult<Vec3<T>>>(Kind::degenerate);
    }
    return intersect_planes<T>(
        stage, std::array{lift_plane(stage, a), lift_plane(stage, b), lift_plane(stage, c)});
  }
};

struct ThreePlanesPoints {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static PointResult<Vec3<T>> run(Stage& stage, const std::array<Vec3<T>, 3>& normals,
                                  const std::array<Vec3<T>, 3>& points) {
    if (is_null(normals[0]) || is_null(normals[1]) || is_null(normals[2])) {
      return only<PointResult<Vec3<T>>>(Kind::degenerate);
    }

    const auto plane = [&](std::size_t i) {
      return plane_through(stage.lift(normals[i]), stage.lift(points[i]));
    };
    return intersect_planes<T>(stage, std::array{plane(0), plane(1), plane(2)});
  }
};

}  // namespace plumbline::kernels
