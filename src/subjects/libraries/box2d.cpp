// Box2D 2.4, which has only float.

#include <box2d/b2_distance.h>
#include <box2d/b2_edge_shape.h>

#include <plumbline/sdk.hpp>

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, b2Vec2, x, y);
PLUMBLINE_CONVERT(Vec3<float>, b2Vec3, x, y, z);

const b2Transform in_place({0, 0}, b2Rot(0));

/// The first segment is cast at the second.
std::optional<float> cast(const ops::SegmentIntersect2d::In<float>& in) {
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

ops::SegmentClosest3d::Out<float> closest(const ops::SegmentClosest3d::In<float>& in) {
  if (in.p1.z != 0 || in.p2.z != 0 || in.q1.z != 0 || in.q2.z != 0) {
    decline("the segments are not in the plane z = 0");
    return {};
  }

  const b2Vec2 ends[]{
      {in.p1.x, in.p1.y}, {in.p2.x, in.p2.y}, {in.q1.x, in.q1.y}, {in.q2.x, in.q2.y}};
  b2DistanceInput input{{}, {}, in_place, in_place, false};
  input.proxyA.Set(ends, 2, 0);
  input.proxyB.Set(ends + 2, 2, 0);

  b2SimplexCache cache{};
  b2DistanceOutput out{};
  b2Distance(&out, &cache, &input);
  return {{},
          {},
          {},
          Vec3<float>{out.pointA.x, out.pointA.y, 0},
          Vec3<float>{out.pointB.x, out.pointB.y, 0},
          out.distance};
}

PLUMBLINE_SUBJECT(box2d) {
  box2d.version(b2_version.major, b2_version.minor, b2_version.revision);
  box2d.assume_unit();

  box2d.bind<ops::SegmentTest2d, float>([](auto in) { return cast(in).has_value(); },
                                        "b2EdgeShape::RayCast");
  box2d.bind<ops::SegmentIntersect2d, float>(
      [](auto in) {
        const std::optional<float> s = cast(in);
        return ops::SegmentIntersect2d::Out<float>{s ? Kind::point : Kind::none, s};
      },
      "b2EdgeShape::RayCast");
  box2d.bind<ops::SegmentClosest3d, float>(closest, "b2Distance");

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
