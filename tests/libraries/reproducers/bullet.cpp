#include <BulletCollision/Gimpact/btClipPolygon.h>
#include <BulletCollision/Gimpact/btGeometryOperations.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btGeometryUtil.h>

#include <initializer_list>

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

int main() {
  rotations();
  segments();
  rays();
  corners();
  planes();
}
