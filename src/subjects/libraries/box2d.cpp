// Binds Box2D, which has only float. Version 2.4 is in C++ and version 3 in C, with other
// functions. This file has what they share, and then a section for each. The <box2d/box2d.h> that
// the compiler finds decides which is compiled.
//
// Shapes in space are declined unless they lie in the plane z = 0. A polygon must be convex, with 3
// to 8 corners, none of them closer than the distance at which Box2D welds them.

#include <box2d/box2d.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <type_traits>
#include <vector>

#include "conversions.hpp"

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, b2Vec2, x, y);

using Segments = ops::SegmentIntersect2d::In<float>;
using Closest = ops::SegmentClosest3d::Out<float>;

using Corners = std::vector<Vec2<float>>;
using Points = std::vector<b2Vec2>;

/// Box2D's default in every release: the most points of a polygon, or of a shape in a distance
/// query.
constexpr std::size_t max_corners = 8;

Vec3<float> in_space(b2Vec2 point) { return {point.x, point.y, 0}; }

/// `cast` casts the first segment at the second, and returns the fraction at which it hits.
void bind_cast(Bindings& s, std::optional<float> (*cast)(const Segments&), const char* name) {
  s.bind<ops::SegmentTest2d, float>([cast](auto in) { return cast(in).has_value(); }, name);
  s.bind<ops::SegmentIntersect2d, float>(
      [cast](auto in) {
        const std::optional<float> fraction = cast(in);
        return ops::SegmentIntersect2d::Out<float>{fraction ? Kind::point : Kind::none, fraction};
      },
      name);
}

template <class Point>
Points points_of(const std::vector<Point>& given) {
  Points points(given.size());
  std::transform(given.begin(), given.end(), points.begin(), [](Point p) {
    return b2Vec2{p.x, p.y};
  });
  return points;
}

/// Finds the closest points of two convex shapes.
using Distance = Closest (*)(const Points&, const Points&);

Closest in_plane(Distance distance, const std::vector<Vec3<float>>& one,
                 const std::vector<Vec3<float>>& two) {
  if (std::max(one.size(), two.size()) > max_corners) {
    decline("a shape has at most 8 points");
    return {};
  }
  return are_flat(one) && are_flat(two) ? distance(points_of(one), points_of(two)) : Closest{};
}

void bind_segments(Bindings& s, Distance distance, const char* name) {
  s.bind<ops::SegmentClosest3d, float>(
      [distance](auto in) {
        return in_plane(distance, {in.p1, in.p2}, {in.q1, in.q2});
      },
      name);
}

void bind_shapes(Bindings& s, Distance distance, const char* name) {
  bind_segments(s, distance, name);
  s.bind<ops::ClosestPointSegment3d, float>(
      [distance](auto in) {
        const Closest out = in_plane(distance, {in.p}, {in.a, in.b});
        return ops::ClosestPointSegment3d::Out<float>{{}, {}, out.point2, out.distance};
      },
      name);
  s.bind<ops::ClosestPointTriangle3d, float>(
      [distance](auto in) {
        const Closest out = in_plane(distance, {in.p}, {in.a, in.b, in.c});
        return ops::ClosestPointTriangle3d::Out<float>{{}, out.point2, out.distance};
      },
      name);
  s.bind<ops::ConvexDistance3d, float>(
      [distance](const auto& in) {
        const Closest out = in_plane(distance, in.points1, in.points2);
        return ops::ConvexDistance3d::Out<float>{{}, out.distance, out.point1, out.point2};
      },
      name);
}

/// Whether a polygon may be made from these points. Declines the case if not.
bool make_a_polygon(const Corners& points, double weld_distance) {
  if (points.size() < 3 || points.size() > max_corners) {
    decline("a polygon has 3 to 8 corners");
    return false;
  }

  double largest_area = 0, largest_square = 0;
  for (const Vec2<float>& a : points) {
    for (const Vec2<float>& b : points) {
      const double x = double{b.x} - a.x, y = double{b.y} - a.y;
      if ((x != 0 || y != 0) && std::hypot(x, y) <= weld_distance) {
        decline("it welds points that are this close");
        return false;
      }
      largest_square = std::max(largest_square, x * x + y * y);
      for (const Vec2<float>& c : points) {
        const double area = (x * (double{c.y} - a.y) - y * (double{c.x} - a.x)) / 2;
        largest_area = std::max(largest_area, area);
      }
    }
  }

  // It computes the area in float, from products as large as that square.
  const bool has_area = largest_area > FLT_EPSILON * (1 + largest_square);
  if (!has_area) {
    decline("it asserts that a polygon's area is above epsilon");
  }
  return has_area;
}

/// 1 if the polygon is its own hull, -1 if it is that in reverse. Else the case is declined.
int winding_of(Corners polygon, const Corners& hull) {
  const auto same = [](Vec2<float> a, Vec2<float> b) { return a.x == b.x && a.y == b.y; };
  for (const int winding : {1, -1}) {
    polygon = from_least_corner(polygon);
    if (!hull.empty() &&
        std::equal(hull.begin(), hull.end(), polygon.begin(), polygon.end(), same)) {
      return winding;
    }
    std::reverse(polygon.begin(), polygon.end());
  }
  decline("a polygon must be convex, with no corner inside an edge");
  return 0;
}

Corners corners_of(const b2Vec2* vertices, int count) {
  Corners corners(count);
  std::transform(vertices, vertices + count, corners.begin(), PlumblineNative<Vec2<float>>::to);
  return from_least_corner(corners);
}

/// A `Convex` is the hull of some points. It has no corners if it declined them.
template <class Convex>
void bind_polygons(Bindings& s) {
  s.bind<ops::ConvexHull2d, float>([](const auto& in) { return Convex(in.points).corners; },
                                   Convex::hull_name);
  s.bind<ops::PolygonArea2d, float>(
      [](const auto& in) -> ops::PolygonArea2d::Out<float> {
        const Convex convex(in.polygon);
        const int winding = winding_of(in.polygon, convex.corners);
        if (winding == 0) {
          return {};
        }
        const b2MassData mass = convex.mass_at_unit_density();
        return {{}, winding * mass.mass, Vec2<float>{mass.center.x, mass.center.y}};
      },
      Convex::mass_name);
  s.bind<ops::PointInPolygon2d, float>(
      [](const auto& in) {
        if (in.holes && !in.holes->empty()) {
          decline("a polygon has no holes");
          return false;
        }
        const Convex convex(in.polygon);
        return winding_of(in.polygon, convex.corners) != 0 && convex.contains(native(in.p));
      },
      Convex::contains_name);
}

// By a macro, since the headers of both versions may be on the compiler's path.
#ifdef B2_INLINE  // Version 3

/// The order of these functions' first two arguments differs between releases.
template <class Function, class First, class Second, class... Rest>
auto in_either_order(Function function, First first, Second second, Rest... rest) {
  if constexpr (std::is_invocable_v<Function, First, Second, Rest...>) {
    return function(first, second, rest...);
  } else {
    return function(second, first, rest...);
  }
}

std::optional<float> cast(const Segments& in) {
  if (native(in.p1) == native(in.p2) || native(in.q1) == native(in.q2)) {
    decline("a ray and a segment shape must have a length");
  }

  const b2RayCastInput ray{native(in.p1), b2Sub(native(in.p2), native(in.p1)), 1};
  const b2Segment segment{native(in.q1), native(in.q2)};
  const b2CastOutput out = in_either_order(b2RayCastSegment, &ray, &segment, /*one-sided*/ false);
  return out.hit ? std::optional(out.fraction) : std::nullopt;
}

Closest segment_distance(const Points& one, const Points& two) {
  const b2SegmentDistanceResult out = b2SegmentDistance(one[0], one[1], two[0], two[1]);
  return {{},
          out.fraction1,
          out.fraction2,
          in_space(out.closest1),
          in_space(out.closest2),
          std::sqrt(out.distanceSquared)};
}

/// Up to 3.1, each shape has a transform.
template <class Input>
auto leave_in_place(Input& input) -> decltype(void(input.transformA)) {
  input.transformA = input.transformB = b2Transform_identity;
}

/// Later, there is one from the second shape to the first.
template <class Input>
auto leave_in_place(Input& input) -> decltype(void(input.transform)) {
  input.transform = b2Transform_identity;
}

Closest shape_distance(const Points& one, const Points& two) {
  b2DistanceInput input{};
  input.proxyA = b2MakeProxy(one.data(), static_cast<int>(one.size()), 0);
  input.proxyB = b2MakeProxy(two.data(), static_cast<int>(two.size()), 0);
  leave_in_place(input);

#ifdef b2_maxPolygonVertices  // 3.0
  b2DistanceCache cache{};
#else
  b2SimplexCache cache{};
#endif
  const b2DistanceOutput out = in_either_order(b2ShapeDistance, &input, &cache, nullptr, 0);
  return {{}, {}, {}, in_space(out.pointA), in_space(out.pointB), out.distance};
}

Vec3<float> transformed(const ops::Transform2d::In<float>& in) {
  const auto& m = in.matrix.rows;
  if (in.v.z != 1 || m[2][0] != 0 || m[2][1] != 0 || m[2][2] != 1) {
    decline("Box2D 3 has only 2x2 matrices, and translations of points");
  }

  const auto column = [&m](int j) { return b2Vec2{m[0][j], m[1][j]}; };
  const b2Vec2 point = b2Add(b2MulMV({column(0), column(1)}, {in.v.x, in.v.y}), column(2));
  return {point.x, point.y, 1};
}

struct Convex {
  static constexpr const char* hull_name = "b2ComputeHull";
  static constexpr const char* mass_name = "b2ComputePolygonMass";
  static constexpr const char* contains_name = "b2PointInPolygon";

  /// Four times the linear slop, which is not in the public headers.
  static constexpr double weld_distance = 0.02;

  explicit Convex(const Corners& points) {
    if (!make_a_polygon(points, weld_distance)) {
      return;
    }
    const b2Hull hull = b2ComputeHull(points_of(points).data(), static_cast<int>(points.size()));
    if (hull.count == 0) {
      decline("it refuses points that are nearly on a line, as documented");
      return;
    }
    corners = corners_of(hull.points, hull.count);
    hull_ = hull;
  }

  [[nodiscard]] b2MassData mass_at_unit_density() const {
    const b2Polygon polygon = b2MakePolygon(&hull_, 0);
    return b2ComputePolygonMass(&polygon, 1);
  }

  [[nodiscard]] bool contains(b2Vec2 point) const {
    const b2Polygon polygon = b2MakePolygon(&hull_, 0);
    return in_either_order(b2PointInPolygon, point, &polygon);
  }

  Corners corners;

 private:
  b2Hull hull_{};
};

/// Box2D casts segments. This one outreaches the scene by a power of two, which scales exactly.
ops::RayCapsule3d::Out<float> cast_at_capsule(const ops::RayCapsule3d::In<float>& in) {
  if (!are_flat<float>({in.o, in.d, in.a, in.b})) {
    return {};
  }
  const b2Vec2 origin{in.o.x, in.o.y};
  const b2Capsule capsule{{in.a.x, in.a.y}, {in.b.x, in.b.y}, in.radius};
  const float extent = b2Distance(origin, capsule.center1) + b2Distance(origin, capsule.center2);
  const float reach = std::exp2(std::logb(extent + in.radius) + 2);

  const b2RayCastInput ray{origin, {in.d.x * reach, in.d.y * reach}, 1};
  const b2CastOutput out = in_either_order(b2RayCastCapsule, &ray, &capsule);

  // From inside, the releases before 3.1.1 miss, and the later ones hit with no normal.
  if (!out.hit || (out.normal.x == 0 && out.normal.y == 0)) {
    return {Kind::none};
  }
  return {Kind::hit, out.fraction * reach, in_space(out.normal)};
}

PLUMBLINE_SUBJECT(box2d) {
  const b2Version version = b2GetVersion();
  box2d.version(version.major, version.minor, version.revision);
  box2d.assume_unit();

  bind_cast(box2d, cast, "b2RayCastSegment");
  bind_segments(box2d, segment_distance, "b2SegmentDistance");
  bind_shapes(box2d, shape_distance, "b2ShapeDistance");
  bind_polygons<Convex>(box2d);
  box2d.bind<ops::RayCapsule3d, float>(cast_at_capsule, "b2RayCastCapsule");
  box2d.convention<ops::RayCapsule3d>("one_sided", "b2RayCastCapsule");
  box2d.bind<ops::Transform2d, float>(transformed, "b2MulMV");
}

#else  // Version 2.4

#include <box2d/b2_distance.h>

PLUMBLINE_CONVERT(Vec3<float>, b2Vec3, x, y, z);

const b2Transform in_place({0, 0}, b2Rot(0));

std::optional<float> cast(const Segments& in) {
  if (native(in.p1) == native(in.p2) || native(in.q1) == native(in.q2)) {
    decline("Box2D asserts that a ray and an edge have a length");
  }

  b2EdgeShape edge;
  edge.SetTwoSided(native(in.q1), native(in.q2));
  b2RayCastOutput hit{};
  return edge.RayCast(&hit, {native(in.p1), native(in.p2), 1}, in_place, 0)
             ? std::optional(hit.fraction)
             : std::nullopt;
}

Closest closest(const Points& one, const Points& two) {
  b2DistanceInput input{{}, {}, in_place, in_place, false};
  input.proxyA.Set(one.data(), static_cast<int>(one.size()), 0);
  input.proxyB.Set(two.data(), static_cast<int>(two.size()), 0);

  b2SimplexCache cache{};
  b2DistanceOutput out{};
  b2Distance(&out, &cache, &input);
  return {{}, {}, {}, in_space(out.pointA), in_space(out.pointB), out.distance};
}

struct Convex {
  static constexpr const char* hull_name = "b2PolygonShape::Set";
  static constexpr const char* mass_name = "b2PolygonShape::ComputeMass";
  static constexpr const char* contains_name = "b2PolygonShape::TestPoint";

  explicit Convex(const Corners& points) {
    if (make_a_polygon(points, b2_linearSlop / 2)) {
      shape_.Set(points_of(points).data(), static_cast<int>(points.size()));
      corners = corners_of(shape_.m_vertices, shape_.m_count);
    }
  }

  [[nodiscard]] b2MassData mass_at_unit_density() const {
    b2MassData mass{};
    shape_.ComputeMass(&mass, 1);
    return mass;
  }

  [[nodiscard]] bool contains(b2Vec2 point) const { return shape_.TestPoint(in_place, point); }

  Corners corners;

 private:
  b2PolygonShape shape_;
};

PLUMBLINE_SUBJECT(box2d) {
#ifdef B2_API  // It came with 2.4.1. That release calls itself 2.4.0, and 2.4.2 calls itself 2.4.1.
  box2d.version(b2_version.major, b2_version.minor, b2_version.revision + 1);
#else
  box2d.version(b2_version.major, b2_version.minor, b2_version.revision);
#endif
  box2d.assume_unit();

  bind_cast(box2d, cast, "b2EdgeShape::RayCast");
  bind_shapes(box2d, closest, "b2Distance");
  bind_polygons<Convex>(box2d);

  box2d.bind<ops::ThreePlanes, float>(
      [](auto in) {
        const auto& [a, b, c] = in.planes;
        const b2Mat33 normals({a.normal.x, b.normal.x, c.normal.x},
                              {a.normal.y, b.normal.y, c.normal.y},
                              {a.normal.z, b.normal.z, c.normal.z});
        return normals.Solve33({-a.d, -b.d, -c.d});
      },
      "Solve33");
  box2d.bind<ops::Transform2d, float>([](auto in) {
    const auto column = [&m = in.matrix.rows](int j) { return b2Vec3(m[0][j], m[1][j], m[2][j]); };
    return b2Mul(b2Mat33(column(0), column(1), column(2)), native(in.v));
  });
}

#endif
