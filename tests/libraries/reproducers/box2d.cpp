#include <box2d/box2d.h>

#include <algorithm>

#include "shown.hpp"

std::string xy(b2Vec2 p) { return text("({}, {})", p.x, p.y); }

#ifdef B2_INLINE  // Version 3

const std::string cast_name = "b2RayCastSegment";

/// The order of these functions' first two arguments differs between releases.
template <class Function, class First, class Second, class... Rest>
auto in_either_order(Function function, First first, Second second, Rest... rest) {
  if constexpr (std::is_invocable_v<Function, First, Second, Rest...>) {
    return function(first, second, rest...);
  } else {
    return function(second, first, rest...);
  }
}

bool hits(b2Vec2 from, b2Vec2 to, b2Vec2 a, b2Vec2 b) {
  const b2RayCastInput ray{from, b2Sub(to, from), 1};
  const b2Segment segment{a, b};
  return in_either_order(b2RayCastSegment, &ray, &segment, false).hit;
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

std::string between(const b2Vec2* ends) {
  return text("Between the segments {} to {} and {} to {}, the distance", xy(ends[0]), xy(ends[1]),
              xy(ends[2]), xy(ends[3]));
}

float distance_between(const b2Vec2* one, int count1, const b2Vec2* two, int count2) {
  b2DistanceInput input{};
  input.proxyA = b2MakeProxy(one, count1, 0);
  input.proxyB = b2MakeProxy(two, count2, 0);
  leave_in_place(input);
#ifdef b2_maxPolygonVertices  // 3.0
  b2DistanceCache cache{};
#else
  b2SimplexCache cache{};
#endif
  return in_either_order(b2ShapeDistance, &input, &cache, nullptr, 0).distance;
}

void shape_distance() {
  const b2Vec2 ends[]{{0.012F, -0.011F}, {0.014F, -0.01F}, {0, 0}, {0.01F, -0.002F}};
  show("segment_closest_3d/b2ShapeDistance", between(ends), distance_between(ends, 2, ends + 2, 2),
       b2Distance(ends[1], ends[3]), 1e-3);
}

void small_shapes() {
  const b2Vec2 origin{0, 0}, corners[]{{0.001F, 0}, {0, 0.001F}, {0.001F, 0.001F}};
  show("closest_point_segment_3d/b2ShapeDistance", "the distance to a short segment",
       distance_between(&origin, 1, corners, 2), 0.000707, 5e-4);
  for (const char* op : {"closest_point_triangle_3d", "convex_distance_3d"}) {
    show(text("{}/b2ShapeDistance", std::string(op)).c_str(), "the distance to a small triangle",
         distance_between(&origin, 1, corners, 3), 0.000707, 5e-4);
  }
}

void polygons() {
  const b2Vec2 corners[]{{0, 0}, {0, -0.1F}, {-0.1F, 1}, {-1, 0}};
  show("convex_hull_2d/b2ComputeHull", text("For {}, the number of corners", joined(corners, xy)),
       b2ComputeHull(corners, 4).count, 4, 0);

  const b2Vec2 triangle[]{{0.0866F, 0.1147F}, {0, 0.11F}, {0, 0}}, outside{0.0865F, 0.114697F};
  const b2Hull hull = b2ComputeHull(triangle, 3);
  const b2Polygon polygon = b2MakePolygon(&hull, 0);
  show("point_in_polygon_2d/b2PointInPolygon", "a point just outside being inside",
       in_either_order(b2PointInPolygon, outside, &polygon), false);
}

void other_functions() {
  shape_distance();
  small_shapes();
  polygons();

  // Nearly parallel. The right answer is the distance of the last point from the first line.
  const b2Vec2 ends[]{{-8.9F, -40.8F}, {0, 0}, {5.7F, -49.95F}, {12.25F, -19.9F}};
  show("segment_closest_3d/b2SegmentDistance", between(ends),
       std::sqrt(b2SegmentDistance(ends[0], ends[1], ends[2], ends[3]).distanceSquared),
       std::fabs(b2Cross(ends[0], ends[3])) / b2Length(ends[0]), 1e-3);
}

#else  // Version 2.4

const std::string cast_name = "b2EdgeShape::RayCast";

bool hits(b2Vec2 from, b2Vec2 to, b2Vec2 a, b2Vec2 b) {
  b2EdgeShape edge;
  edge.SetTwoSided(a, b);
  b2RayCastOutput output{};
  return edge.RayCast(&output, {from, to, 1}, b2Transform({0, 0}, b2Rot(0)), 0);
}

bool contains(const b2Vec2* triangle, b2Vec2 point) {
  b2PolygonShape shape;
  shape.Set(triangle, 3);
  return shape.TestPoint(b2Transform({0, 0}, b2Rot(0)), point);
}

void polygons() {
  const b2Vec2 points[]{
      {-1.1129484F, 0.148067F}, {-1.917572F, -0.16024005F}, {0.8317642F, 0.8932212F}, {0, 0}};
  b2PolygonShape hull;
  hull.Set(points, 4);
  const b2Vec2* least = std::min_element(hull.m_vertices, hull.m_vertices + hull.m_count,
                                         [](b2Vec2 a, b2Vec2 b) { return a.x < b.x; });
  show("convex_hull_2d/b2PolygonShape::Set",
       text("For {}, the least x of the hull", joined(points, xy)), least->x, points[1].x, 0.5);

  const b2Vec2 from{-3, -2}, to{6, 4}, origin{0, 0};
  const b2Vec2 above[]{from, to, {0, 1}}, below[]{from, to, {0, -1}};
  show("point_in_polygon_2d/b2PolygonShape::TestPoint",
       text("For the triangles {} and {}, that {} is in either", joined(above, xy),
            joined(below, xy), xy(origin)),
       contains(above, origin) || contains(below, origin), true);
}

void other_functions() {
  polygons();

  // The three normals are within 1e-4 of one line.
  const b2Mat33 normals({-0.306986988F, 0.306986988F, 0.306908011F},
                        {0.767466605F, -0.767466784F, -0.767487109F},
                        {-0.562809169F, 0.56280899F, 0.562824011F});
  const b2Vec3 point = normals.Solve33({-1.23F, 1.23F, 1.22797F});
  show("three_planes/Solve33", "the distance from the first plane", b2Mul(normals, point).x + 1.23,
       0, 100);
}

#endif

void show_miss(b2Vec2 from, b2Vec2 to, b2Vec2 a, b2Vec2 b) {
  for (const char* op : {"segment_test_2d/", "segment_intersect_2d/"}) {
    show((op + cast_name).c_str(),
         text("For a ray from {} to {} and the edge {} to {}, the result", xy(from), xy(to), xy(a),
              xy(b)),
         hits(from, to, a, b), true);
  }
}

int main() {
  show_miss({1, 1}, {0, 0}, {3, 1}, {0, 0});
  show_miss({0, 0}, {3, 0}, {1, 0}, {2, 0});
  other_functions();
}
