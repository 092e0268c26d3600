#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/matrix_interpolation.hpp>
#include <glm/gtx/quaternion.hpp>

#include "shown.hpp"

using glm::quat;
using glm::vec3;

void rotations() {
  const vec3 v(-0x1.c6775cp-2F, -0x1.8b6d04p-2F, -0x1.9e0704p-1F);
  show("quat_between/rotation", "the length of the turn to the opposite",
       glm::length(glm::rotation(v, -v)), 1, 0.9);
  const vec3 up(0, 1, 0);
  show("quat_between/constructor", "z of the turned vector", (quat(up, vec3(0, -1, 1e-3F)) * up).z,
       1e-3, 9e-4);

  const quat most_of_a_turn = glm::angleAxis(6.0F, vec3(0, 0, 1));
  show("quat_to_axis_angle/axis+angle", "the angle about z",
       glm::angle(most_of_a_turn) * glm::axis(most_of_a_turn).z, 6, 5);
  vec3 axis;
  float angle = 0;
  glm::axisAngle(glm::mat4_cast(glm::angleAxis(2.0F, vec3(1, 0, 0))), axis, angle);
  show("quat_to_axis_angle/axisAngle", "the angle", angle, 2, 1);

  const quat locked(-0.5F, 0.5F, 0.49999994F, 0.5F);
  show("quat_to_euler/eulerAngles", "|cosine| to the turn of its angles",
       std::fabs(glm::dot(quat(glm::eulerAngles(locked)), locked)), 1, 0.05);
}

void matrices() {
  vec3 scale, translation, skew;
  glm::vec4 perspective;
  quat q;
  show("affine_decompose_3d/decompose", "success at scale 0.004",
       glm::decompose(glm::scale(glm::mat4(1), vec3(0.004F)), scale, q, translation, skew,
                      perspective),
       true);

  const glm::mat4 nearly_singular = glm::transpose(glm::mat4(
      0, 0, 0, 1, -0.9453125, 0.07421880215406418, -0.712890625, 0, 2.337890625, -0.86328125,
      1.2890625, 0, -0.0174713134765625, 0.027923583984375, 0.005340576171875, 0));
  show("matrix_inverse/inverse", "an entry", glm::inverse(nearly_singular)[0][3], 1, 1);
}

void rays() {
  const vec3 forward(0, 0, 1);
  float t = 0;
  show("ray_sphere_3d/intersectRaySphere", "a hit on a unit sphere 1.5 aside",
       glm::intersectRaySphere(vec3(0), forward, vec3(1.5, 0, 10000), 1.0F, t), false);

  glm::vec2 at;
  show("ray_triangle_3d/intersectRayTriangle", "a hit on a triangle behind",
       glm::intersectRayTriangle(vec3(1, 1, 5), forward, vec3(0), vec3(4, 0, 0), vec3(0, 4, 0), at,
                                 t),
       false);
}

int main() {
  rotations();
  matrices();
  rays();
  return faults_not_shown;
}
