// Box2D, which has only float. Version 2.4 is in C++ and version 3 in C, with other functions.

#include <box2d/box2d.h>

#include <array>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <type_traits>

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, b2Vec2, x, y);

using Segments = ops::SegmentIntersect2d::In<float>;
using Closest = ops::SegmentClosest3d::Out<float>;

/// The two ends of one segment, then those of the other.
using Ends = std::array<b2Vec2, 4>;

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

void bind_closest(Bindings& s, Closest (*closest)(const Ends&), const char* name) {
  s.bind<ops::SegmentClosest3d, float>(
      [closest](auto in) -> Closest {
        if (in.p1.z != 0 || in.p2.z != 0 || in.q1.z != 0 || in.q2.z != 0) {
          decline("the segments are not in the plane z = 0");
          return {};
        }
        return closest(
            {{{in.p1.x, in.p1.y}, {in.p2.x, in.p2.y}, {in.q1.x, in.q1.y}, {in.q2.x, in.q2.y}}});
      },
      name);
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

Closest segment_distance(const Ends& ends) {
  const b2SegmentDistanceResult out = b2SegmentDistance(ends[0], ends[1], ends[2], ends[3]);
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

Closest shape_distance(const Ends& ends) {
  b2DistanceInput input{};
  input.proxyA = b2MakeProxy(ends.data(), 2, 0);
  input.proxyB = b2MakeProxy(ends.data() + 2, 2, 0);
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

PLUMBLINE_SUBJECT(box2d) {
  const b2Version version = b2GetVersion();
  box2d.version(version.major, version.minor, version.revision);
  box2d.assume_unit();

  bind_cast(box2d, cast, "b2RayCastSegment");
  bind_closest(box2d, segment_distance, "b2SegmentDistance");
  bind_closest(box2d, shape_distance, "b2ShapeDistance");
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

Closest closest(const Ends& ends) {
  b2DistanceInput input{{}, {}, in_place, in_place, false};
  input.proxyA.Set(ends.data(), 2, 0);
  input.proxyB.Set(ends.data() + 2, 2, 0);

  b2SimplexCache cache{};
  b2DistanceOutput out{};
  b2Distance(&out, &cache, &input);
  return {{}, {}, {}, in_space(out.pointA), in_space(out.pointB), out.distance};
}

PLUMBLINE_SUBJECT(box2d) {
#ifdef B2_API  // It came with 2.4.1. That release calls itself 2.4.0, and 2.4.2 calls itself 2.4.1.
  box2d.version(b2_version.major, b2_version.minor, b2_version.revision + 1);
#else
  box2d.version(b2_version.major, b2_version.minor, b2_version.revision);
#endif
  box2d.assume_unit();

  bind_cast(box2d, cast, "b2EdgeShape::RayCast");
  bind_closest(box2d, closest, "b2Distance");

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
