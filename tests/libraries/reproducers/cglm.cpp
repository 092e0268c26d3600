#include <cglm/cglm.h>

#include "shown.hpp"

void rotations() {
  versor identity{0, 0, 0, 1}, nearly_negated{0, 0, -0.0004F, -0.99999994F}, q;
  const float t = 0.5;
  glm_quat_slerp(identity, nearly_negated, t, q);
  show("quat_slerp/glm_quat_slerp",
       text("At t = {} from {} to {}, the quaternion's length", t, xyzw(identity),
            xyzw(nearly_negated)),
       glm_quat_norm(q), 1, 0.9);

  vec3 source{1, 0, 0}, target{0.999992F, 0.004F, 0};
  glm_quat_from_vecs(source, target, q);
  show("quat_between/glm_quat_from_vecs",
       text("From {} to {}, the quaternion's z", xyz(source), xyz(target)), q[2], 0.002, 0.0019);
}

void euler_angles() {
  versor locked{-0.31246912F, 0.63432086F, -0.3124691F, 0.63432086F}, back;
  mat4 turn;
  vec3 angles;
  glm_quat_mat4(locked, turn);
  glm_euler_angles(turn, angles);
  glm_euler_xyz(angles, turn);
  glm_mat4_quat(turn, back);
  show("quat_to_euler/glm_euler_angles",
       text("For the matrix of {}, the error of the angles' turn in degrees", xyzw(locked)),
       degrees_apart(glm_quat_dot(locked, back)), 0, 10);
}

void cameras() {
  vec3 origin{0, 0, 0}, above{0, 4, 0}, up{0, 1, 0};
  versor q;
  glm_quat_forp(above, origin, up, q);
  show("look_at/glm_quat_forp",
       text("From {} to {} with up along {}, the quaternion's length", xyz(above), xyz(origin),
            xyz(up)),
       glm_quat_norm(q), 1, 0.1);

  vec3 target{1.20108F, -0.259274F, 0.47913456F}, near_view{0.9106979F, -0.19659068F, 0.36329257F};
  mat4 view;
  glm_lookat(origin, target, near_view, view);
  glm_mat4_transpose(view);
  show("look_at/glm_lookat", "the cosine between the x and z axes, for an up nearly along the view",
       glm_vec3_dot(view[0], view[2]), 0, 1e-4);
}

void angle() {
  vec3 a{1, 0, 0}, b{1, 0.0002F, 0};
  show("angle_between_3d/glm_vec3_angle", "a small angle", glm_vec3_angle(a, b), b[1], 1e-4);
}

int main() {
  rotations();
  euler_angles();
  cameras();
  angle();

  vec3 origin{0.0002F, 0.0002F, 1}, down{0, 0, -1}, a{0, 0, 0}, b{0.0009F, 0, 0}, c{0, 0.0009F, 0};
  show("ray_triangle_3d/glm_ray_triangle",
       text("For a ray from {} along {} and the triangle {}, {}, {}, the result", xyz(origin),
            xyz(down), xyz(a), xyz(b), xyz(c)),
       glm_ray_triangle(origin, down, a, b, c, nullptr), true);

  mat3 nearly_singular{{-5.9F, 1, 9.9F}, {1, 0, -1}, {-2, -1, -2}}, inverse;
  glm_mat3_inv(nearly_singular, inverse);
  show("matrix_inverse", "an entry", inverse[0][0], -0x1p21, 1e9);
}
