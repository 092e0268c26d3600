#include <box2d/box2d.h>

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

void shape_distance() {
  const b2Vec2 ends[]{{0.012F, -0.011F}, {0.014F, -0.01F}, {0, 0}, {0.01F, -0.002F}};
  b2DistanceInput input{};
  input.proxyA = b2MakeProxy(ends, 2, 0);
  input.proxyB = b2MakeProxy(ends + 2, 2, 0);
  leave_in_place(input);
#ifdef b2_maxPolygonVertices  // 3.0
  b2DistanceCache cache{};
#else
  b2SimplexCache cache{};
#endif
  show("segment_closest_3d/b2ShapeDistance", between(ends),
       in_either_order(b2ShapeDistance, &input, &cache, nullptr, 0).distance,
       b2Distance(ends[1], ends[3]), 1e-3);
}

void other_functions() {
  shape_distance();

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

void other_functions() {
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
