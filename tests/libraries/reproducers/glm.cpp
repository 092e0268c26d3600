#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtx/closest_point.hpp>
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/matrix_interpolation.hpp>
#include <glm/gtx/normal.hpp>
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/vector_angle.hpp>

#include "shown.hpp"

using glm::quat;
using glm::vec3;

void between_vectors() {
  const vec3 v(-0x1.c6775cp-2F, -0x1.8b6d04p-2F, -0x1.9e0704p-1F);
  show("quat_between/rotation",
       text("From the unit vector {} to its negative, the quaternion's length", xyz(v)),
       glm::length(glm::rotation(v, -v)), 1, 0.9);

  const vec3 up(0, 1, 0), down(0, -0.9999995F, 1e-3F);
  show("quat_between/constructor",
       text("From {} to {}, z of the turned vector", xyz(up), xyz(down)), (quat(up, down) * up).z,
       down.z, 9e-4);
}

void to_angles() {
  const float six = 6;
  const quat most_of_a_turn = glm::angleAxis(six, vec3(0, 0, 1));
  show("quat_to_axis_angle/axis+angle",
       text("For a turn of {} radians about z, the angle about z", six),
       glm::angle(most_of_a_turn) * glm::axis(most_of_a_turn).z, six, 5);

  const float two = 2;
  vec3 axis;
  float angle = 0;
  glm::axisAngle(glm::mat4_cast(glm::angleAxis(two, vec3(1, 0, 0))), axis, angle);
  show("quat_to_axis_angle/axisAngle", text("For a turn of {} radians about x, the angle", two),
       angle, two, 1);
}

void near_special_turns() {
  const quat locked(-0.49999952F, 0.5000004F, 0.4999996F, 0.5000005F);
  show("quat_to_euler/eulerAngles",
       text("For ({}, {}, {}, {}), the error of the angles' turn in degrees", locked.x, locked.y,
            locked.z, locked.w),
       degrees_apart(glm::dot(quat(glm::eulerAngles(locked)), locked)), 0, 36);

  const quat slight(0.99999994F, 0, 0, 0.00026828F);
  show("quat_to_axis_angle/axis+angle", "the length of a tiny turn's axis",
       glm::length(glm::axis(slight)), 1, 0.2);

  vec3 axis;
  float angle = 0;
  glm::axisAngle(glm::mat4_cast(glm::angleAxis(2e-4F, vec3(1, 0, 0))), axis, angle);
  show("quat_to_axis_angle/axisAngle", "the angle of a tiny turn", angle, 2e-4, 1e-4);
}

void matrices() {
  const float factor = 0.004F;
  vec3 scale, translation, skew;
  glm::vec4 perspective;
  quat q;
  show("affine_decompose_3d/decompose", text("For a uniform scale of {}, the result", factor),
       glm::decompose(glm::scale(glm::mat4(1), vec3(factor)), scale, q, translation, skew,
                      perspective),
       true);

  const glm::mat4 nearly_singular = glm::transpose(glm::mat4(
      0, 0, 0, 1, -0.9453125, 0.07421880215406418, -0.712890625, 0, 2.337890625, -0.86328125,
      1.2890625, 0, -0.0174713134765625, 0.027923583984375, 0.005340576171875, 0));
  show("matrix_inverse/inverse", "an entry", glm::inverse(nearly_singular)[0][3], 1, 1);
}

void rays() {
  const vec3 origin(0), forward(0, 0, 1), center(1.5, 0, 10000);
  const float radius = 1;
  float t = 0;
  show("ray_sphere_3d/intersectRaySphere",
       text("For a ray from {} along {} and a sphere of radius {} at {}, the result", xyz(origin),
            xyz(forward), radius, xyz(center)),
       glm::intersectRaySphere(origin, forward, center, radius * radius, t), false);

  const vec3 above(1, 1, 5), a(0), b(4, 0, 0), c(0, 4, 0);
  glm::vec2 at;
  show("ray_triangle_3d/intersectRayTriangle",
       text("For a ray from {} along {} and the triangle {}, {}, {}, the result", xyz(above),
            xyz(forward), xyz(a), xyz(b), xyz(c)),
       glm::intersectRayTriangle(above, forward, a, b, c, at, t), false);
}

void cameras() {
  const vec3 origin(0), above(0, 4, 0), up(0, 1, 0);
  show("look_at/lookAt",
       text("From {} to {} with up along {}, the matrix's first entry", xyz(above), xyz(origin),
            xyz(up)),
       std::fabs(glm::lookAt(above, origin, up)[0][0]), 1, 1);

  const vec3 steeply_down = glm::normalize(vec3(0.001F, -1, 0));
  show("look_at/quatLookAt",
       text("Along {} with up along {}, the quaternion's length", xyz(steeply_down), xyz(up)),
       glm::length(glm::quatLookAt(steeply_down, up)), 1, 0.01);
}

void points_and_directions() {
  const vec3 p(1, 0, 0), end(0, 2, 0);
  show("closest_point_segment_3d/closestPointOnLine",
       text("From {} to the segment with both ends at {}, the closest point's y", xyz(p), xyz(end)),
       glm::closestPointOnLine(p, end, end).y, end.y, 1);

  const vec3 turned(1, 0.0002F, 0);
  show("angle_between_3d/angle", text("Between {} and {}, the angle", xyz(p), xyz(turned)),
       glm::angle(p, turned), turned.y, 1e-4);

  const vec3 a(-0.14897996F, 1.2326716F, 0.40012228F), b(-0.06249972F, 0.51712745F, 0.16785835F);
  show("triangle_normal_3d/triangleNormal", "the length of a sliver's normal",
       glm::length(glm::triangleNormal(a, b, vec3(0))), 1, 0.5);
}

int main() {
  between_vectors();
  to_angles();
  near_special_turns();
  matrices();
  rays();
  cameras();
  points_and_directions();
}
