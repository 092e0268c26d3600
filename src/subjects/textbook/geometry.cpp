// The textbook's lines, segments, planes and polytopes, in floating point.
//
// The published segment test does not say what to do where f is 0. Here that is a miss.

#include <algorithm>
#include <limits>
#include <plumbline/operators.hpp>
#include <tuple>

#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects::published {
namespace {

/// Trying every triple against every plane is quartic.
constexpr std::size_t most_planes = 64;

template <class T>
Vec2<T> perp(Vec2<T> v) {
  return {-v.y, v.x};
}

template <class T>
T det(Vec3<T> a, Vec3<T> b, Vec3<T> c) {
  return dot(a, cross(b, c));
}

template <class T>
Antonio<T> terms_of(const ops::Segments2dIn<T>& in) {
  const Vec2<T> a = in.q2 - in.q1;
  const Vec2<T> b = in.p2 - in.p1;
  const Vec2<T> c = in.p1 - in.q1;
  return {dot(c, perp(a)), dot(c, perp(b)), dot(a, perp(b))};
}

template <class T>
ops::Intersection2dOut<T> lines_by_points(const ops::Segments2dIn<T>& in) {
  const Antonio<T> terms = terms_of(in);
  if (terms.f == 0) {
    return {Kind::coincident};
  }
  const T s = terms.d / terms.f;
  return {Kind::point, s, terms.e / terms.f, in.p1 + s * (in.p2 - in.p1)};
}

template <class T>
ops::SegmentIntersectionOut<T> segments(const ops::Segments2dIn<T>& in) {
  if (!terms_of(in).hit()) {
    return {Kind::none};
  }
  const auto lines = lines_by_points(in);
  return {Kind::point, lines.s, lines.t, lines.point};
}

template <class T>
ops::Intersection2dOut<T> lines(const ops::Lines2dIn<T>& in) {
  if (dot(in.d1, perp(in.d2)) == 0) {
    return {Kind::parallel};
  }
  const T s = dot(in.o2 - in.o1, perp(in.d2)) / dot(in.d1, perp(in.d2));
  const T t = dot(in.o1 - in.o2, perp(in.d1)) / dot(in.d2, perp(in.d1));
  return {Kind::point, s, t, in.o1 + s * in.d1};
}

template <class T>
ops::Intersection2dOut<T> rays(const ops::Rays2dIn<T>& in) {
  const auto within = [](T x, std::optional<T> limit) { return x >= 0 && (!limit || x <= *limit); };
  const auto out = lines<T>({in.o1, in.d1, in.o2, in.d2});
  if (out.kind == Kind::point && within(*out.s, in.s_max) && within(*out.t, in.t_max)) {
    return out;
  }
  return {Kind::none};
}

/// With `clamped`, the lines are segments and each parameter is put in range by itself.
template <class T>
ops::ClosestOut<T> closest(const ops::Lines3dIn<T>& in, bool clamped) {
  const Vec3<T> normal = cross(in.d1, in.d2);
  if (normal == Vec3<T>{}) {
    return {Kind::parallel};
  }

  const auto parameter = [&](Vec3<T> other) {
    const T x = det(in.o2 - in.o1, other, normal) / dot(normal, normal);
    return clamped ? std::clamp<T>(x, 0, 1) : x;
  };
  const T s = parameter(in.d2);
  const T t = parameter(in.d1);
  const Vec3<T> point1 = in.o1 + s * in.d1;
  const Vec3<T> point2 = in.o2 + t * in.d2;

  const Kind as_lines = dot(in.o2 - in.o1, normal) == 0 ? Kind::intersecting : Kind::skew;
  return {clamped ? Kind::ok : as_lines, s, t, point1, point2, length(point2 - point1)};
}

template <class T>
Vec3<T> point_on(Plane<T> plane) {
  return -plane.d * plane.normal;
}

template <class T>
ops::Point3dOut<T> planes_by_points(const ops::ThreePlanesPointsIn<T>& in) {
  const auto& n = in.normals;
  const auto& p = in.points;
  const T determinant = det(n[0], n[1], n[2]);
  if (determinant == 0) {
    return {Kind::none};
  }
  return {Kind::point, (dot(p[0], n[0]) * cross(n[1], n[2]) + dot(p[1], n[1]) * cross(n[2], n[0]) +
                        dot(p[2], n[2]) * cross(n[0], n[1])) /
                           determinant};
}

template <class T>
ops::Point3dOut<T> planes(Plane<T> a, Plane<T> b, Plane<T> c) {
  return planes_by_points<T>(
      {{a.normal, b.normal, c.normal}, {point_on(a), point_on(b), point_on(c)}});
}

/// The corner of three of the planes, if no other cuts it off.
template <class T>
std::optional<Vec3<T>> corner_of(const std::vector<Plane<T>>& all, std::size_t i, std::size_t j,
                                 std::size_t k) {
  const std::optional<Vec3<T>> point = planes(all[i], all[j], all[k]).point;
  for (std::size_t other = 0; point && other < all.size(); ++other) {
    if (other != i && other != j && other != k &&
        !(dot(all[other].normal, *point) + all[other].d <= 0)) {
      return std::nullopt;
    }
  }
  return point;
}

/// The formula cannot tell a bounded body from an unbounded one, so there is no kind.
template <class T>
ops::CornersOut<T> corners(const std::vector<Plane<T>>& all) {
  if (all.size() > most_planes) {
    throw Declined{"too many planes to try every triple"};
  }

  std::vector<Vec3<T>> found;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const auto point = corner_of(all, i, j, k);
        if (point && *point == *point &&
            std::find(found.begin(), found.end(), *point) == found.end()) {
          found.push_back(*point);
        }
      }
    }
  }

  std::sort(found.begin(), found.end(),
            [](Vec3<T> a, Vec3<T> b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
  return {std::nullopt, found};
}

/// The formula wants unit normals, so each slab is divided by its direction's length.
template <class T>
ops::CornersOut<T> kdop(const ops::SlabsIn<T>& in) {
  std::vector<Vec3<T>> directions{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  if (in.min.size() == 7 || in.min.size() == 13) {
    directions.insert(directions.end(), {{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}});
  }
  if (in.min.size() == 9 || in.min.size() == 13) {
    directions.insert(directions.end(),
                      {{1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}});
  }
  if (in.min.size() != directions.size() || in.max.size() != directions.size()) {
    throw Declined{"not a k-DOP"};
  }

  std::vector<Plane<T>> all;
  for (std::size_t slab = 0; slab < directions.size(); ++slab) {
    const Vec3<T> direction = directions[slab];
    all.push_back({normalize(direction), -in.max[slab] / length(direction)});
    all.push_back({-normalize(direction), in.min[slab] / length(direction)});
  }
  return corners(all);
}

template <class T>
void bind_geometry_in(InProcess& s) {
  s.bind_swept<ops::Orient2d, T>([](auto in) { return sign(dot(in.c - in.a, perp(in.b - in.a))); });
  s.bind_swept<ops::Orient3d, T>(
      [](auto in) { return sign(det(in.b - in.a, in.c - in.a, in.d - in.a)); });
  s.bind_swept<ops::SegmentTest2d, T>([](auto in) { return terms_of(in).hit(); });
  s.bind_swept<ops::SegmentIntersect2d, T>(segments<T>);
  s.bind<ops::LineIntersect2d, T>(lines<T>);
  s.bind<ops::LineIntersectPoints2d, T>(lines_by_points<T>);
  s.bind<ops::RayIntersect2d, T>(rays<T>);
  s.bind<ops::LineClosest3d, T>([](auto in) { return closest(in, false); });
  s.bind<ops::SegmentClosest3d, T>([](auto in) {
    return closest<T>({in.p1, in.p2 - in.p1, in.q1, in.q2 - in.q1}, true);
  });
  s.bind<ops::PlanePoint, T>([](auto in) {
    return ops::Point3dOut<T>{Kind::point, point_on(in.plane)};
  });
  s.bind<ops::ThreePlanes, T>(
      [](auto in) { return planes(in.planes[0], in.planes[1], in.planes[2]); });
  s.bind<ops::ThreePlanesPoints, T>(planes_by_points<T>);
  s.bind<ops::PolytopeCorners, T>([](const auto& in) { return corners(in.planes); });
  s.bind<ops::KdopCorners, T>(kdop<T>);
}

}  // namespace

void bind_geometry(InProcess& subject) {
  bind_geometry_in<float>(subject);
  bind_geometry_in<double>(subject);
}

}  // namespace plumbline::subjects::published
