#include <BulletCollision/Gimpact/btClipPolygon.h>
#include <BulletCollision/Gimpact/btGeometryOperations.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btGeometryUtil.h>

#include <initializer_list>

#include "shown.hpp"

void rotations() {
  btScalar yaw = 0, pitch = 0, roll = 0;
  btMatrix3x3(btQuaternion(0.5, 0.5, -0.5, 0.5)).getEulerZYX(yaw, pitch, roll);
  show("quat_to_euler/btMatrix3x3::getEulerZYX", "the pitch", pitch, SIMD_HALF_PI, 3);
  btQuaternion({0, 1, 0}, 1.567F).getEulerZYX(yaw, pitch, roll);
  show("quat_to_euler/btQuaternion::getEulerZYX", "the pitch", pitch, 1.567, 3e-3);

  const btVector3 v(-0.87934041F, 0.384731978F, 0.280609518F);
  show("quat_between/shortestArcQuat", "the length of the turn to the opposite",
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

void geometry() {
  btVector3 one, two;
  bt_segment_collision({1, 0, 0}, {0, -1, 0}, {0, 0, 0}, {0, 1, 0}, one, two);
  show("segment_closest_3d/bt_segment_collision", "the distance", one.distance(two), std::sqrt(0.5),
       0.2);

  btVector3 triangle[]{{0, 0, 0}, {100, 0, 0}, {0, 100, 0}};
  AnyHit beside({-0.005F, 50, 1}, {-0.005F, 50, -1});
  beside.processTriangle(triangle, 0, 0);
  show("ray_triangle_3d/btTriangleRaycastCallback", "a hit 0.005 beside an edge", beside.hit,
       false);

  const btVector3 box[]{{0, 0, 0}, {1, 1, 1}};
  const unsigned signs[3]{};
  btScalar enter = 0;
  show("ray_box_3d/btRayAabb2", "a hit along the top face",
       btRayAabb2({-1, 1, 0.5}, {1, BT_LARGE_FLOAT, BT_LARGE_FLOAT}, signs, box, enter, 0,
                  BT_LARGE_FLOAT),
       true);

  // An octant with one side given twice, 0.005 apart.
  btAlignedObjectArray<btVector3> planes, corners;
  for (const btVector4& plane :
       {btVector4(1, 0, 0, 0), {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 1, -0.005F}}) {
    planes.push_back(plane);
  }
  btGeometryUtil::getVerticesFromPlaneEquations(planes, corners);
  show("polytope_corners/getVerticesFromPlaneEquations", "the number of corners", corners.size(), 1,
       0);
}

int main() {
  rotations();
  geometry();
  return faults_not_shown;
}
