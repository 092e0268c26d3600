#include <cglm/cglm.h>

#include "shown.hpp"

void rotations() {
  versor identity{0, 0, 0, 1}, nearly_negated{0, 0, -0.0004F, -0.99999994F}, q;
  glm_quat_slerp(identity, nearly_negated, 0.5, q);
  show("quat_slerp/glm_quat_slerp", "the length halfway", glm_quat_norm(q), 1, 0.9);

  vec3 source{1, 0, 0}, target{0.999992F, 0.004F, 0};
  glm_quat_from_vecs(source, target, q);
  show("quat_between/glm_quat_from_vecs", "z", q[2], 0.002, 0.0019);

  vec3 angles{0, 1.5706F, 0};
  mat4 turn;
  glm_euler_xyz(angles, turn);
  glm_euler_angles(turn, angles);
  show("quat_to_euler/glm_euler_angles", "the angle about y", angles[1], 1.5706, 1e-4);
}

int main() {
  rotations();

  vec3 origin{0.0002F, 0.0002F, 1}, down{0, 0, -1}, a{0, 0, 0}, b{0.0009F, 0, 0}, c{0, 0.0009F, 0};
  show("ray_triangle_3d/glm_ray_triangle", "a hit on a triangle with legs of 0.0009",
       glm_ray_triangle(origin, down, a, b, c, nullptr), true);

  mat3 nearly_singular{{-5.9F, 1, 9.9F}, {1, 0, -1}, {-2, -1, -2}}, inverse;
  glm_mat3_inv(nearly_singular, inverse);
  show("matrix_inverse", "an entry", inverse[0][0], -0x1p21, 1e9);
  return faults_not_shown;
}
