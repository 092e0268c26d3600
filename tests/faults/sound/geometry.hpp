// Points, lines and planes.
#pragma once

#include "vectors.hpp"

namespace plumbline::sound {

template <class T>
T turn(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  return outer(minus(b, a), minus(c, a));
}

/// The boxes come first, since the signs of segments that are nearly in line are noise.
template <class T>
bool segments_meet(const ops::Segments2dIn<T>& in) {
  const auto overlap = [](T p1, T p2, T q1, T q2) {
    return std::min(p1, p2) <= std::max(q1, q2) && std::min(q1, q2) <= std::max(p1, p2);
  };
  const auto straddle = [](T a, T b) { return std::min(a, b) <= 0 && std::max(a, b) >= 0; };
  const auto [p1, p2, q1, q2] = in;
  return overlap(p1.x, p2.x, q1.x, q2.x) && overlap(p1.y, p2.y, q1.y, q2.y) &&
         straddle(turn(p1, p2, q1), turn(p1, p2, q2)) &&
         straddle(turn(q1, q2, p1), turn(q1, q2, p2));
}

template <class T>
ops::Intersection2dOut<T> perp_dot(const ops::Lines2dIn<T>& in) {
  const Vec2<T> offset = minus(in.o2, in.o1);
  const T determinant = outer(in.d1, in.d2);
  if (determinant == 0) {
    return {outer(offset, in.d1) == 0 ? Kind::coincident : Kind::parallel};
  }
  const T s = outer(offset, in.d2) / determinant;
  return {Kind::point, s, outer(offset, in.d1) / determinant, along(in.o1, in.d1, s)};
}

template <class T>
std::optional<Vec2<T>> lines_through_points(const ops::Segments2dIn<T>& in) {
  return perp_dot<T>({in.p1, minus(in.p2, in.p1), in.q1, minus(in.q2, in.q1)}).point;
}

/// The parameter of the point of a line that is nearest `p`.
template <class T>
T foot(Vec3<T> origin, Vec3<T> direction, Vec3<T> p) {
  const T square = inner(direction, direction);
  return square == 0 ? 0 : inner(minus(p, origin), direction) / square;
}

/// Takes line 1 as it looks along line 2, so that no square of a small angle is formed.
template <class T>
T nearest_on_first(const ops::Lines3dIn<T>& in) {
  const auto flattened = [&](Vec3<T> v) { return along(v, in.d2, -foot<T>({}, in.d2, v)); };
  return foot<T>({}, flattened(flattened(in.d1)), flattened(minus(in.o2, in.o1)));
}

/// Each point is the foot of the other, so an error in s only slides the pair along.
template <class T>
ops::ClosestOut<T> segments_closest(const ops::Segments3dIn<T>& in) {
  const Vec3<T> d1 = minus(in.p2, in.p1);
  const Vec3<T> d2 = minus(in.q2, in.q1);
  const auto clamped = [](T x) { return std::clamp<T>(x, 0, 1); };

  const T guess = clamped(nearest_on_first<T>({in.p1, d1, in.q1, d2}));
  const T t = clamped(foot(in.q1, d2, along(in.p1, d1, guess)));
  const Vec3<T> q = along(in.q1, d2, t);
  const T s = clamped(foot(in.p1, d1, q));
  const Vec3<T> p = along(in.p1, d1, s);
  return {Kind::ok, s, t, p, q, magnitude(minus(p, q))};
}

template <class T>
ops::LinePlaneOut<T> line_and_plane(const ops::LinePlaneIn<T>& in) {
  const T slope = inner(in.plane.normal, in.d);
  const T height = inner(in.plane.normal, in.o) + in.plane.d;
  if (slope == 0) {
    return {height == 0 ? Kind::coincident : Kind::parallel};
  }
  return {Kind::point, -height / slope, along(in.o, in.d, -height / slope)};
}

template <class T>
std::optional<Vec3<T>> corner_of(const std::array<Plane<T>, 3>& planes) {
  ops::Rows<T> rows;
  for (const Plane<T>& p : planes) {
    rows.push_back({p.normal.x, p.normal.y, p.normal.z, -p.d});
  }
  return solve(rows) ? std::optional(Vec3<T>{rows[0][3], rows[1][3], rows[2][3]}) : std::nullopt;
}

template <class T>
void bind_geometry(Bindings& subject) {
  subject.bind<ops::Orient2d, T>([](auto in) { return turn(in.a, in.b, in.c); });
  subject.bind<ops::SegmentTest2d, T>(segments_meet<T>);
  subject.bind<ops::LineIntersect2d, T>(perp_dot<T>);
  subject.bind<ops::LineIntersectPoints2d, T>(lines_through_points<T>);
  subject.bind<ops::SegmentClosest3d, T>(segments_closest<T>);
  subject.bind<ops::LinePlane3d, T>(line_and_plane<T>);
  subject.bind<ops::PlanePoint, T>([](auto in) {
    return scaled(in.plane.normal, -in.plane.d / inner(in.plane.normal, in.plane.normal));
  });
  subject.bind<ops::ThreePlanes, T>([](auto in) { return corner_of(in.planes); });
  subject.bind<ops::ThreePlanesPoints, T>([](auto in) {
    const auto plane = [&](std::size_t i) {
      // Or the rounding of a long normal's offset would swamp a short one's.
      const Vec3<T> normal = scaled(in.normals[i], std::exp2(-std::logb(magnitude(in.normals[i]))));
      return Plane<T>{normal, -inner(normal, in.points[i])};
    };
    return corner_of<T>({plane(0), plane(1), plane(2)});
  });
  subject.bind<ops::PerspectiveDivide3d, T>([](auto in) -> std::optional<Vec3<T>> {
    const auto [x, y, z, w] = in.v;
    if (w == 0 || std::fabs(w) < in.min_w.value_or(0)) {
      return {};
    }
    return scaled<T>({x, y, z}, 1 / w);
  });
}

}  // namespace plumbline::sound
