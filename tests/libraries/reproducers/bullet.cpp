#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/Gimpact/btBoxCollision.h>
#include <BulletCollision/Gimpact/btClipPolygon.h>
#include <BulletCollision/Gimpact/btGeometryOperations.h>
#include <BulletCollision/Gimpact/btTriangleShapeEx.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btGeometryUtil.h>
#include <LinearMath/btGrahamScan2dConvexHull.h>
#include <btBulletCollisionCommon.h>

#include <initializer_list>
#include <vector>

#include "shown.hpp"

void rotations() {
  btScalar yaw = 0, pitch = 0, roll = 0;
  const btQuaternion locked(0.5, 0.5, -0.5, 0.5);
  btMatrix3x3(locked).getEulerZYX(yaw, pitch, roll);
  show("quat_to_euler/btMatrix3x3::getEulerZYX",
       text("For the matrix of {}, the pitch in degrees", xyzw(locked)), btDegrees(pitch), 90, 170);

  const btScalar steep = 1.567F;
  btQuaternion({0, 1, 0}, steep).getEulerZYX(yaw, pitch, roll);
  show("quat_to_euler/btQuaternion::getEulerZYX",
       text("For a turn of {} radians about y, the pitch", steep), pitch, steep, 3e-3);

  const btVector3 v(-0.87934041F, 0.384731978F, 0.280609518F);
  show("quat_between/shortestArcQuat",
       text("From the unit vector {} to its negative, the quaternion's length", xyz(v)),
       shortestArcQuat(v, -v).length(), 1, 0.9);

  const btQuaternion slight({0, 0, 1}, 4e-4F);
  show("quat_to_axis_angle/getAxis+getAngle", "the angle", slight.getAngle(), 4e-4, 3e-4);
  show("quat_slerp", "z at t = 1", btQuaternion::getIdentity().slerp(slight, 1).z(), 2e-4, 1e-4);
}

struct AnyHit : btTriangleRaycastCallback {
  using btTriangleRaycastCallback::btTriangleRaycastCallback;

  btScalar reportHit(const btVector3&, btScalar fraction, int, int) override {
    hit = true;
    return fraction;
  }

  bool hit = false;
};

void segments() {
  const btVector3 a(1, 0, 0), b(0, -1, 0), c(0, 0, 0), d(0, 1, 0);
  btVector3 one, two;
  bt_segment_collision(a, b, c, d, one, two);
  show("segment_closest_3d/bt_segment_collision",
       text("For the segments {} to {} and {} to {}, the distance between its points", xyz(a),
            xyz(b), xyz(c), xyz(d)),
       one.distance(two), std::sqrt(0.5), 0.2);
}

void rays() {
  btVector3 triangle[]{{0, 0, 0}, {100, 0, 0}, {0, 100, 0}};
  AnyHit beside({-0.005F, 50, 1}, {-0.005F, 50, -1});
  beside.processTriangle(triangle, 0, 0);
  show("ray_triangle_3d/btTriangleRaycastCallback",
       text("For a ray from {} to {} and the triangle {}, {}, {}, the result", xyz(beside.m_from),
            xyz(beside.m_to), xyz(triangle[0]), xyz(triangle[1]), xyz(triangle[2])),
       beside.hit, false);

  // The inverse of the direction (1, 0, 0), as Bullet's own trees prepare it.
  const btVector3 origin(-1, 1, 1), inverse(1, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
  const btVector3 box[]{{0, 0, 0}, {1, 1, 2}};
  const unsigned signs[3]{};
  btScalar enter = 0;
  show("ray_box_3d/btRayAabb2",
       text("For a ray from {} along x, on a face of the box {} to {}, the result", xyz(origin),
            xyz(box[0]), xyz(box[1])),
       btRayAabb2(origin, inverse, signs, box, enter, 0, BT_LARGE_FLOAT), true);
}

void corners() {
  const btScalar gap = 0.005F;
  btAlignedObjectArray<btVector3> planes, found;
  for (const btVector4& plane :
       {btVector4(1, 0, 0, 0), {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 1, -gap}}) {
    planes.push_back(plane);
  }
  btGeometryUtil::getVerticesFromPlaneEquations(planes, found);
  show("polytope_corners/getVerticesFromPlaneEquations",
       text("For an octant with one side given twice, {} apart, the number of corners", gap),
       found.size(), 1, 0);
}

void planes() {
  const btMatrix3x3 normals(1e-7F, 0, 1, 0, 1, 0, 0, 0, 1);
  const float z = -1;
  show("three_planes/solve33",
       text("Where the planes with the normals {}, {} and {} meet, and the last is at z = {}, z",
            xyz(normals[0]), xyz(normals[1]), xyz(normals[2]), z),
       normals.solve33({0, 0, z}).z(), z, 0.9);
}

using Points = std::vector<btVector3>;

std::string listed(const Points& points) { return joined(points, xyz<btVector3>); }

btTransform at(const btVector3& origin) { return btTransform(btMatrix3x3::getIdentity(), origin); }

void directions() {
  show("angle_between_3d/angle", "a small angle", btVector3(1, 0, 0).angle({1, 2e-4F, 0}), 2e-4,
       1e-4);

  btVector3 normal;
  btTriangleShape({-0.14897996F, 1.2326716F, 0.40012228F}, {-0.06249972F, 0.51712745F, 0.16785835F},
                  {0, 0, 0})
      .calcNormal(normal);
  show("triangle_normal_3d/calcNormal", "the length of a sliver's normal", normal.length(), 1, 0.5);
}

void closest_points() {
  const btVector3 origin(0, 0, 0), a(0, 0, 1), c(0, 1, 0);
  btVector3 point;
  bt_closest_point_on_segment(point, origin, a, a);
  show("closest_point_segment_3d/bt_closest_point_on_segment",
       "the distance to a segment of no length", point.length(), 1, 0.5);

  btSubSimplexClosestResult found;
  btVoronoiSimplexSolver().closestPtPointTriangle(origin, a, a, c, found);
  show("closest_point_triangle_3d/closestPtPointTriangle",
       text("From {} to the triangle {}, the distance", xyz(origin), listed({a, a, c})),
       found.m_closestPointOnSimplex.length(), std::sqrt(0.5), 0.5);
}

struct Hull : btConvexHullShape {
  explicit Hull(const Points& points) {
    setMargin(0);
    for (const btVector3& point : points) {
      addPoint(point);
    }
  }
};

std::string between(const Points& one, const Points& two) {
  return text("Between the hulls of {} and of {}, the distance", listed(one), listed(two));
}

void solver_distance() {
  const Points one{{0, 0, 0}, {0, 0, 0.1F}}, two{{0.01F, -0.01F, 0.093F}, {0.01F, -0.003F, 0.1F}};
  const Hull first(one), second(two);
  btGjkEpaSolver2::sResults out{};
  btGjkEpaSolver2::Distance(&first, at({0, 0, 0}), &second, at({0, 0, 0}), {1, 0, 0}, out);
  show("convex_distance_3d/btGjkEpaSolver2::Distance", between(one, two), out.distance,
       one[1].distance(two[1]), 1e-3);
}

void pair_distance() {
  const Points one{{0, 0, 0}, {0, 0.013F, -0.016F}};
  const Points two{
      {0, -0.1F, 0}, {0.01F, 0, -0.021407198F}, {-0.003786914F, 0.013096362F, -0.015553827F}};
  const Hull first(one), second(two);
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA = input.m_transformB = at({0, 0, 0});
  btPointCollector out;
  btGjkPairDetector(&first, &second, &simplex, &depth).getClosestPoints(input, out, nullptr);

  // The segment is closest to the triangle's last edge.
  const btVector3 across = one[1].cross(two[2] - two[1]).normalized();
  show("convex_distance_3d/btGjkPairDetector", between(one, two), out.m_distance,
       btFabs(across.dot(two[1])), 5e-4);
}

void hull() {
  const Points in_line{{0, 0, 0}, {-1, 0, 0}, {1, 0, 0}};
  btAlignedObjectArray<GrahamVector3> points, found;
  for (const btVector3& point : in_line) {
    points.push_back(GrahamVector3(point, points.size()));
  }
  GrahamScanConvexHull2D(points, found, {0, 0, 1});
  show("convex_hull_2d/GrahamScanConvexHull2D",
       text("For {}, the length of the hull's edge", listed(in_line)), found[0].distance(found[1]),
       2, 0.5);
}

void boxes() {
  const btVector3 half(1, 1, 1), beside(0, 2, 2);
  btBoxShape cube(half);
  cube.setMargin(0);
  btBoxBoxDetector::ClosestPointInput input;
  input.m_transformA = at(beside);
  input.m_transformB = at({0, 0, 0});
  btPointCollector out;
  btBoxBoxDetector(&cube, &cube).getClosestPoints(input, out, nullptr);
  show("box_box_3d/btBoxBoxDetector",
       text("For two boxes with the half sizes {} that are {} apart, that it finds a contact",
            xyz(half), xyz(beside)),
       out.m_hasResult, true);

  const btAABB bounds(-half, half, half);
  BT_BOX_BOX_TRANSFORM_CACHE relative;
  relative.calc_from_homogenic(at({0, 0, 0}), at({2.000002F, 0, 0}));
  show("box_box_3d/overlapping_trans_cache", "an overlap of cubes that are just apart",
       bounds.overlapping_trans_cache(bounds, relative, true), false);

  const btVector3 a(-128, -128, 0), b(-128, 256, 0), c(-800, 0, 256), far(0, 256, 128);
  btVector4 plane;
  btTriangleShapeEx(a, b, c).buildTriPlane(plane);
  show("triangle_box_3d/collide_triangle_exact", "a hit along an edge of the box",
       btAABB({-128, 0, 0}, far, far).collide_triangle_exact(a, b, c, plane), true);
}

/// The shape is about the z axis.
void cast_beside(const char* function, const char* name, const btCollisionShape& shape,
                 btScalar radius) {
  const btVector3 from(radius + 0.002F, -4, 0), to(radius + 0.002F, 4, 0);
  btCollisionObject object;
  btCollisionWorld::ClosestRayResultCallback hit(from, to);
  btCollisionWorld::rayTestSingle(at(from), at(to), &object, &shape, at({0, 0, 0}), hit);
  show(function,
       text("For a ray from {} to {} and a {} of radius {} about the z axis, the result", xyz(from),
            xyz(to), std::string(name), radius),
       hit.hasHit(), false);
}

int main() {
  rotations();
  segments();
  rays();
  corners();
  planes();
  directions();
  closest_points();
  solver_distance();
  pair_distance();
  hull();
  boxes();

  const btScalar radius = 1;
  cast_beside("ray_capsule_3d/rayTestSingle", "capsule", btCapsuleShapeZ(radius, 2), radius);
  cast_beside("ray_cylinder_3d/rayTestSingle", "cylinder", btCylinderShapeZ({radius, radius, 1}),
              radius);
}
