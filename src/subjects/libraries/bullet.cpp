// Binds Bullet, in the precision that it was built for. The tool compiles this file once for its
// float build and once for its double build.
//
// Shapes have no collision margin. A ray from inside a capsule or a cylinder is declared a miss.
// The binding computes only what the calls need: a ray's end point or inverse direction, and the
// unit axes of a box or a capsule. It declines a sheared box and a projective matrix.
//
// Bullet's test of two triangles is left out. It answers another question, since it takes all that
// is behind a triangle for solid.

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/Gimpact/btBoxCollision.h>
#include <BulletCollision/Gimpact/btClipPolygon.h>
#include <BulletCollision/Gimpact/btGeometryOperations.h>
#include <BulletCollision/Gimpact/btTriangleShapeEx.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btGeometryUtil.h>
#include <LinearMath/btGrahamScan2dConvexHull.h>
#include <LinearMath/btTransform.h>

#include <algorithm>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <string>

using namespace plumbline;
using T = btScalar;

template <>
struct PlumblineNative<Vec3<T>> {
  static btVector3 from(Vec3<T> v) { return {v.x, v.y, v.z}; }
  static Vec3<T> to(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
};

template <>
struct PlumblineNative<Quat<T>> {
  static btQuaternion from(Quat<T> q) { return {q.x, q.y, q.z, q.w}; }
  static Quat<T> to(const btQuaternion& q) { return {q.x(), q.y(), q.z(), q.w()}; }
};

constexpr auto ours = PlumblineNative<Vec3<T>>::to;

template <class Rows>
btMatrix3x3 basis_of(const Rows& m) {
  return {m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], m[2][0], m[2][1], m[2][2]};
}

template <class Rows>
void fill_rows(Rows& rows, const btMatrix3x3& basis) {
  for (int i = 0; i < 9; ++i) {
    rows[i / 3][i % 3] = basis[i / 3][i % 3];
  }
}

btQuaternion rotation_of(const btMatrix3x3& basis) {
  btQuaternion q;
  basis.getRotation(q);
  return q;
}

template <class Rotation>
Vec3<T> euler_angles(const Rotation& rotation) {
  Vec3<T> angles{};
  rotation.getEulerZYX(angles.z, angles.y, angles.x);
  return angles;
}

void bind_rotations(Bindings& s) {
  s.bind<ops::QuatFromAxisAngle, T>(
      [](auto in) { return btQuaternion(native(in.axis), in.angle); });
  s.bind<ops::QuatNormalize, T>([](auto in) { return native(in.q).normalized(); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return native(in.a) * native(in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return quatRotate(native(in.q), native(in.v)); });
  s.bind<ops::QuatSlerp, T>([](auto in) { return native(in.a).slerp(native(in.b), in.t); });
  s.bind<ops::QuatBetween, T>(
      [](auto in) { return shortestArcQuat(native(in.source), native(in.target)); },
      "shortestArcQuat");
  s.bind<ops::QuatToMatrix, T>([](auto in) {
    Mat3<T> matrix{};
    fill_rows(matrix.rows, btMatrix3x3(native(in.q)));
    return matrix;
  });
  s.bind<ops::QuatFromMatrix, T>([](auto in) { return rotation_of(basis_of(in.matrix.rows)); });
  s.bind<ops::QuatToAxisAngle, T>(
      [](auto in) {
        return ops::QuatToAxisAngle::Out<T>{
            {}, ours(native(in.q).getAxis()), native(in.q).getAngle()};
      },
      "getAxis+getAngle");

  s.bind<ops::QuatFromEuler, T>(
      [](auto in) {
        btQuaternion q;
        q.setEulerZYX(in.angles.z, in.angles.y, in.angles.x);
        return q;
      },
      "btQuaternion::setEulerZYX");
  s.bind<ops::QuatFromEuler, T>(
      [](auto in) {
        btMatrix3x3 basis;
        basis.setEulerZYX(in.angles.x, in.angles.y, in.angles.z);
        return rotation_of(basis);
      },
      "btMatrix3x3::setEulerZYX");
  s.bind<ops::QuatToEuler, T>([](auto in) { return euler_angles(native(in.q)); },
                              "btQuaternion::getEulerZYX");
  s.bind<ops::QuatToEuler, T>([](auto in) { return euler_angles(btMatrix3x3(native(in.q))); },
                              "btMatrix3x3::getEulerZYX");
}

void bind_transforms(Bindings& s) {
  s.bind<ops::AffineCompose3d, T>([](auto in) {
    const auto [x, y, z] = in.translation;
    Mat4<T> matrix{{{0, 0, 0, x}, {0, 0, 0, y}, {0, 0, 0, z}, {0, 0, 0, 1}}};
    fill_rows(matrix.rows, btMatrix3x3(native(in.rotation)).scaled(native(in.scale)));
    return matrix;
  });
  s.bind<ops::Transform3d, T>([](auto in) {
    const auto& m = in.matrix.rows;
    if (in.v.w != 1 || m[3][0] != 0 || m[3][1] != 0 || m[3][2] != 0 || m[3][3] != 1) {
      decline("a btTransform is affine, and acts on points");
    }
    const btVector3 v =
        btTransform(basis_of(m), {m[0][3], m[1][3], m[2][3]})({in.v.x, in.v.y, in.v.z});
    return Vec4<T>{v.x(), v.y(), v.z(), 1};
  });
  s.bind<ops::MatrixInverse, T>([](auto in) {
    const btMatrix3x3 basis = basis_of(in.matrix);
    if (in.matrix.size() != 3 || basis.determinant() == 0) {
      decline("it takes a 3x3 matrix whose determinant it finds not to be zero");
    } else {
      fill_rows(in.matrix, basis.inverse());
    }
    return in.matrix;
  });
}

struct FirstHit : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;

  T reportHit(const btVector3& face, T at, int, int) override {
    normal = ours(face);
    return *(fraction = at);
  }

  std::optional<T> fraction;
  Vec3<T> normal{};
};

/// Bullet casts segments. This one outreaches the scene by a power of two, which scales exactly.
struct Cast {
  /// The shape is within `extent` of the origin.
  Cast(Vec3<T> o, Vec3<T> d, T extent)
      : reach(std::exp2(std::logb(std::max(native(o).norm(), extent) / native(d).norm()) + 3)),
        from(native(o)),
        to(from + native(d) * reach) {}

  T reach;
  btVector3 from, to;
};

ops::RayTriangle3d::Out<T> cast_at_triangle(const ops::RayTriangle3d::In<T>& in) {
  btVector3 corners[]{native(in.a), native(in.b), native(in.c)};
  const Cast cast(in.o, in.d, std::max({corners[0].norm(), corners[1].norm(), corners[2].norm()}));

  FirstHit hit(cast.from, cast.to, FirstHit::kF_KeepUnflippedNormal);
  hit.processTriangle(corners, 0, 0);
  if (!hit.fraction) {
    return {Kind::none};
  }
  return {Kind::point, *hit.fraction * cast.reach, {}, {}, hit.normal};
}

/// Its normal points into the box, and is zero for a ray that starts there.
ops::RayBox3d::Out<T> cast_at_faces(const ops::RayBox3d::In<T>& in) {
  const Cast cast(in.o, in.d, std::max(native(in.min).norm(), native(in.max).norm()));
  T fraction = 1;
  btVector3 inward;
  if (!btRayAabb(cast.from, cast.to, native(in.min), native(in.max), fraction, inward)) {
    return {Kind::none};
  }
  return {Kind::hit,
          fraction * cast.reach,
          {},
          inward.isZero() ? std::nullopt : std::optional(ours(-inward))};
}

/// `shape` is about the z axis, and has its middle at the origin.
ops::RayRodOut<T> cast_at_capsule_or_cylinder(const ops::RayRodIn<T>& in,
                                              const btCollisionShape& shape) {
  const btVector3 a = native(in.a), b = native(in.b);
  const btVector3 z = a == b ? btVector3(0, 0, 1) : (b - a) / a.distance(b);
  btVector3 x, y;
  btPlaneSpace1(z, x, y);
  const btTransform pose(btMatrix3x3(x, y, z).transpose(), (a + b) / 2);

  const Cast cast(in.o, in.d, std::max(a.norm(), b.norm()) + in.radius);
  const auto at = [](const btVector3& p) { return btTransform(btMatrix3x3::getIdentity(), p); };
  btCollisionObject object;
  btCollisionWorld::ClosestRayResultCallback hit(cast.from, cast.to);
  btCollisionWorld::rayTestSingle(at(cast.from), at(cast.to), &object, &shape, pose, hit);
  if (!hit.hasHit()) {
    return {Kind::none};
  }
  return {Kind::hit, hit.m_closestHitFraction * cast.reach, ours(hit.m_hitNormalWorld)};
}

/// Without the margin that rounds a shape's edges.
template <class Shape>
Shape sharp(const btVector3& half_extents) {
  Shape shape(half_extents);
  shape.setMargin(0);
  shape.setImplicitShapeDimensions(half_extents);
  return shape;
}

void bind_capsule_and_cylinder(Bindings& s) {
  s.bind<ops::RayCapsule3d, T>(
      [](auto in) {
        return cast_at_capsule_or_cylinder(
            in, btCapsuleShapeZ(in.radius, native(in.a).distance(native(in.b))));
      },
      "rayTestSingle");
  s.bind<ops::RayCylinder3d, T>(
      [](auto in) {
        const T length = native(in.a).distance(native(in.b));
        return cast_at_capsule_or_cylinder(
            in, sharp<btCylinderShapeZ>({in.radius, in.radius, length / 2}));
      },
      "rayTestSingle");
  s.convention<ops::RayCapsule3d>("one_sided", "rayTestSingle");
  s.convention<ops::RayCylinder3d>("one_sided", "rayTestSingle");
}

/// With the inverse direction that Bullet's own trees prepare.
bool cast_at_box(const ops::RayBox3d::In<T>& in) {
  const auto inverse = [](T x) { return x == 0 ? T{BT_LARGE_FLOAT} : 1 / x; };
  const btVector3 bounds[]{native(in.min), native(in.max)};
  const unsigned signs[]{in.d.x < 0, in.d.y < 0, in.d.z < 0};
  T enter = 0;
  return btRayAabb2(native(in.o), {inverse(in.d.x), inverse(in.d.y), inverse(in.d.z)}, signs,
                    bounds, enter, 0, BT_LARGE_FLOAT);
}

ops::PolytopeCorners::Out<T> corners_of(const ops::PolytopeCorners::In<T>& in) {
  btAlignedObjectArray<btVector3> planes, vertices;
  for (const Plane<T>& plane : in.planes) {
    planes.push_back(btVector4(plane.normal.x, plane.normal.y, plane.normal.z, plane.d));
  }
  btGeometryUtil::getVerticesFromPlaneEquations(planes, vertices);

  std::vector<Vec3<T>> corners(static_cast<std::size_t>(vertices.size()));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    corners[i] = ours(vertices[static_cast<int>(i)]);
  }
  return {{}, corners};
}

void bind_geometry(Bindings& s) {
  s.bind<ops::RayTriangle3d, T>(cast_at_triangle, "btTriangleRaycastCallback");
  s.bind<ops::RayBox3d, T>(cast_at_box, "btRayAabb2");
  s.bind<ops::RayBox3d, T>(cast_at_faces, "btRayAabb");
  s.bind<ops::PolytopeCorners, T>(corners_of, "getVerticesFromPlaneEquations");
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) {
        btVector3 one, two;
        bt_segment_collision(native(in.p1), native(in.p2), native(in.q1), native(in.q2), one, two);
        return ops::SegmentClosest3d::Out<T>{{}, {}, {}, ours(one), ours(two)};
      },
      "bt_segment_collision");
  s.bind<ops::ThreePlanes, T>(
      [](auto in) {
        const auto& [a, b, c] = in.planes;
        return btMatrix3x3(native(a.normal), native(b.normal), native(c.normal))
            .solve33({-a.d, -b.d, -c.d});
      },
      "solve33");
}

void bind_directions(Bindings& s) {
  s.bind<ops::Normalize3d, T>(
      [](auto in) {
        if (native(in.v).fuzzyZero()) {
          decline("it asserts that the length is at least epsilon");
          return native(in.v);
        }
        return native(in.v).normalized();
      },
      "normalized");
  s.bind<ops::Normalize3d, T>([](auto in) -> btVector3 { return native(in.v).safeNormalize(); },
                              "safeNormalize");
  s.bind<ops::AngleBetween3d, T>([](auto in) { return native(in.a).angle(native(in.b)); }, "angle");
  s.bind<ops::Basis3d, T>(
      [](auto in) {
        btVector3 tangent, bitangent;
        btPlaneSpace1(native(in.normal), tangent, bitangent);
        return ops::Basis3d::Out<T>{{}, ours(tangent), ours(bitangent)};
      },
      "btPlaneSpace1");
  s.bind<ops::TriangleNormal3d, T>(
      [](auto in) {
        btVector3 normal;
        btTriangleShape(native(in.a), native(in.b), native(in.c)).calcNormal(normal);
        return normal;
      },
      "calcNormal");
}

struct Hull : btConvexHullShape {
  explicit Hull(const std::vector<Vec3<T>>& points) {
    setMargin(0);
    for (const Vec3<T>& point : points) {
      addPoint(native(point));
    }
  }
};

/// As the narrow phase sets it up. A negative distance is the depth of an overlap.
ops::ConvexDistance3d::Out<T> pair_distance(const ops::ConvexDistance3d::In<T>& in) {
  const Hull one(in.points1), two(in.points2);
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA = input.m_transformB = btTransform::getIdentity();

  btPointCollector out;
  btGjkPairDetector(&one, &two, &simplex, &depth).getClosestPoints(input, out, nullptr);
  if (!out.m_hasResult || out.m_distance <= 0) {
    return {Kind::touching};
  }
  const btVector3 on_one = out.m_pointInWorld + out.m_normalOnBInWorld * out.m_distance;
  return {Kind::apart, out.m_distance, ours(on_one), ours(out.m_pointInWorld)};
}

ops::ConvexDistance3d::Out<T> solver_distance(const ops::ConvexDistance3d::In<T>& in) {
  const Hull one(in.points1), two(in.points2);
  const btTransform& in_place = btTransform::getIdentity();
  btGjkEpaSolver2::sResults out{};
  if (!btGjkEpaSolver2::Distance(&one, in_place, &two, in_place, {1, 0, 0}, out)) {
    return {Kind::touching};
  }
  return {Kind::apart, out.distance, ours(out.witnesses[0]), ours(out.witnesses[1])};
}

void bind_closest_points(Bindings& s) {
  s.bind<ops::ClosestPointSegment3d, T>(
      [](auto in) {
        btVector3 point;
        bt_closest_point_on_segment(point, native(in.p), native(in.a), native(in.b));
        return point;
      },
      "bt_closest_point_on_segment");
  s.bind<ops::ClosestPointTriangle3d, T>(
      [](auto in) {
        btSubSimplexClosestResult out;
        btVoronoiSimplexSolver().closestPtPointTriangle(native(in.p), native(in.a), native(in.b),
                                                        native(in.c), out);
        return out.m_closestPointOnSimplex;
      },
      "closestPtPointTriangle");
  s.bind<ops::ConvexDistance3d, T>(pair_distance, "btGjkPairDetector");
  s.bind<ops::ConvexDistance3d, T>(solver_distance, "btGjkEpaSolver2::Distance");
}

/// Rounding leaves two perpendicular unit vectors a dot product of less than this.
constexpr T perpendicular_cosine = 4 * SIMD_EPSILON;

struct Box {
  Box(Vec3<T> center, const std::array<Vec3<T>, 3>& half_edges) {
    btMatrix3x3 axes;
    for (int i = 0; i < 3; ++i) {
      half_extents[i] = native(half_edges[i]).norm();
      axes[i] = native(half_edges[i]);
      for (int j = 0; j < 3; ++j) {
        axes[i][j] /= half_extents[i];
      }
    }
    for (int i = 0; i < 3; ++i) {
      if (!(btFabs(axes[i].dot(axes[(i + 1) % 3])) <= perpendicular_cosine)) {
        decline("a box has three perpendicular axes");
        axes.setIdentity();
      }
    }
    axes[2] *= axes.determinant() < 0 ? -1 : 1;
    pose = btTransform(axes.transpose(), native(center));
  }

  btVector3 half_extents{0, 0, 0};
  btTransform pose;
};

bool have_contacts(const Box& one, const Box& two) {
  const auto first = sharp<btBoxShape>(one.half_extents);
  const auto second = sharp<btBoxShape>(two.half_extents);
  btBoxBoxDetector::ClosestPointInput input;
  input.m_transformA = one.pose;
  input.m_transformB = two.pose;

  btPointCollector out;
  btBoxBoxDetector(&first, &second).getClosestPoints(input, out, nullptr);
  return out.m_hasResult;
}

bool overlap(const Box& one, const Box& two) {
  const auto bounds = [](const Box& box) {
    return btAABB(-box.half_extents, box.half_extents, box.half_extents);
  };
  BT_BOX_BOX_TRANSFORM_CACHE relative;
  relative.calc_from_homogenic(one.pose, two.pose);
  return bounds(one).overlapping_trans_cache(bounds(two), relative, /*all 15 axes*/ true);
}

/// GImpact compares the two bounding boxes before it tries the other axes.
bool triangle_meets_box(const ops::TriangleBox3d::In<T>& in) {
  const btVector3 a = native(in.a), b = native(in.b), c = native(in.c);
  btVector4 plane;
  btTriangleShapeEx(a, b, c).buildTriPlane(plane);
  if (!std::isfinite(plane.w())) {
    decline("it takes the triangle's plane, and this one has none");
  }

  const btAABB box(native(in.min), native(in.max), native(in.max));
  return box.has_collision(btAABB(a, b, c)) && box.collide_triangle_exact(a, b, c, plane);
}

std::vector<Vec2<T>> hull_of(const ops::ConvexHull2d::In<T>& in) {
  btAlignedObjectArray<GrahamVector3> points, hull;
  for (const Vec2<T>& point : in.points) {
    points.push_back(GrahamVector3({point.x, point.y, 0}, points.size()));
  }
  GrahamScanConvexHull2D(points, hull, {0, 0, 1});

  std::vector<Vec2<T>> corners;
  corners.reserve(hull.size());
  for (int i = 0; i < hull.size(); ++i) {
    corners.push_back({hull[i].x(), hull[i].y()});
  }
  return corners;
}

void bind_collision(Bindings& s) {
  s.bind<ops::BoxBox3d, T>(
      [](auto in) {
        return have_contacts({in.center1, in.axes1}, {in.center2, in.axes2});
      },
      "btBoxBoxDetector");
  s.bind<ops::BoxBox3d, T>(
      [](auto in) {
        return overlap({in.center1, in.axes1}, {in.center2, in.axes2});
      },
      "overlapping_trans_cache");
  s.bind<ops::TriangleBox3d, T>(triangle_meets_box, "collide_triangle_exact");
  s.bind<ops::ConvexHull2d, T>(hull_of, "GrahamScanConvexHull2D");
}

PLUMBLINE_SUBJECT(bullet) {
  bullet.version(std::to_string(BT_BULLET_VERSION).insert(1, "."));  // 306 is release 3.06.
  bullet.assume_unit();
  bind_rotations(bullet);
  bind_transforms(bullet);
  bind_geometry(bullet);
  bind_capsule_and_cylinder(bullet);
  bind_directions(bullet);
  bind_closest_points(bullet);
  bind_collision(bullet);
}
