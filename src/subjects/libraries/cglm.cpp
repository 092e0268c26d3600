// Binds cglm, through its struct interface. It has only float, and indexes matrices by column
// first.
//
// glm_lookat is not asked about an up vector along the view, which its documentation rules out.

#include <cglm/cglm.h>
#include <cglm/struct.h>
#include <cglm/version.h>

#include <plumbline/sdk.hpp>

#include "conversions.hpp"

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, vec2s, raw[0], raw[1]);
PLUMBLINE_CONVERT(Vec3<float>, vec3s, raw[0], raw[1], raw[2]);
PLUMBLINE_CONVERT(Vec4<float>, vec4s, raw[0], raw[1], raw[2], raw[3]);
PLUMBLINE_CONVERT(Quat<float>, versors, raw[0], raw[1], raw[2], raw[3]);
PLUMBLINE_CONVERT(Mat3<float>, mat3s, by_columns);
PLUMBLINE_CONVERT(Mat4<float>, mat4s, by_columns);

constexpr auto ours = PlumblineNative<Vec3<float>>::to;

template <class Matrix>
ops::Rows<float> inverted(ops::Rows<float> rows, float (*determinant)(Matrix),
                          Matrix (*invert)(Matrix)) {
  const int size = static_cast<int>(rows.size());
  Matrix matrix;
  copy_transposed(matrix.raw, rows, size);
  if (determinant(matrix) == 0) {
    decline("its own determinant is zero, and the inverse is then undefined");
  }
  copy_transposed(rows, invert(matrix).raw, size);
  return rows;
}

void bind_rotations(Bindings& s) {
  s.bind<ops::QuatFromAxisAngle, float>(
      [](auto in) { return glms_quatv(in.angle, native(in.axis)); });
  s.bind<ops::QuatNormalize, float>([](auto in) { return glms_quat_normalize(native(in.q)); });
  s.bind<ops::QuatMultiply, float>(
      [](auto in) { return glms_quat_mul(native(in.a), native(in.b)); });
  s.bind<ops::QuatRotate, float>(
      [](auto in) { return glms_quat_rotatev(native(in.q), native(in.v)); });
  s.bind<ops::QuatSlerp, float>(
      [](auto in) { return glms_quat_slerp(native(in.a), native(in.b), in.t); }, "glm_quat_slerp");
  s.bind<ops::QuatBetween, float>(
      [](auto in) { return glms_quat_from_vecs(native(in.source), native(in.target)); },
      "glm_quat_from_vecs");
  s.bind<ops::QuatToMatrix, float>([](auto in) { return glms_quat_mat3(native(in.q)); });
  s.bind<ops::QuatFromMatrix, float>([](auto in) { return glms_mat3_quat(native(in.matrix)); });
  s.bind<ops::QuatToAxisAngle, float>([](auto in) {
    return ops::QuatToAxisAngle::Out<float>{
        {}, ours(glms_quat_axis(native(in.q))), glms_quat_angle(native(in.q))};
  });
  s.bind<ops::QuatFromEuler, float>(
      [](auto in) { return glms_mat4_quat(glms_euler_zyx(native(in.angles))); });

  // It extracts Rx Ry Rz, which for the inverse turn has our angles, negated.
  s.bind<ops::QuatToEuler, float>(
      [](auto in) { return glms_vec3_negate(glms_euler_angles(glms_quat_mat4t(native(in.q)))); },
      "glm_euler_angles");
}

void bind_transforms(Bindings& s) {
  s.bind<ops::AffineCompose2d, float>([](auto in) {
    return glms_scale2d(glms_rotate2d(glms_translate2d_make(native(in.translation)), in.angle),
                        native(in.scale));
  });
  s.bind<ops::AffineCompose3d, float>([](auto in) {
    return glms_scale(
        glms_quat_rotate(glms_translate_make(native(in.translation)), native(in.rotation)),
        native(in.scale));
  });
  s.bind<ops::AffineDecompose3d, float>(
      [](auto in) {
        vec4s translation;
        mat4s rotation;
        vec3s scale;
        glms_decompose(native(in.matrix), &translation, &rotation, &scale);
        return ops::AffineDecompose3d::Out<float>{
            {},
            ours(glms_vec3(translation)),
            ours(scale),
            PlumblineNative<Quat<float>>::to(glms_mat4_quat(rotation))};
      },
      "glm_decompose");

  s.bind<ops::Transform2d, float>(
      [](auto in) { return glms_mat3_mulv(native(in.matrix), native(in.v)); });
  s.bind<ops::Transform3d, float>(
      [](auto in) { return glms_mat4_mulv(native(in.matrix), native(in.v)); });
  s.bind<ops::MatrixInverse, float>([](const auto& in) {
    return in.matrix.size() == 3 ? inverted(in.matrix, glms_mat3_det, glms_mat3_inv)
                                 : inverted(in.matrix, glms_mat4_det, glms_mat4_inv);
  });
}

/// Rounding leaves two parallel unit vectors a cross product of less than this.
constexpr float parallel_sine = 4 * FLT_EPSILON;

mat4s view_of(const ops::LookAt::In<float>& in) {
  const vec3s forward = glms_vec3_normalize(glms_vec3_sub(native(in.target), native(in.eye)));
  if (glms_vec3_norm(glms_vec3_cross(forward, native(in.up))) < parallel_sine) {
    decline("up must not be parallel to the line of sight, as documented");
  }
  return glms_lookat(native(in.eye), native(in.target), native(in.up));
}

void bind_directions(Bindings& s) {
  s.bind<ops::Normalize3d, float>([](auto in) { return glms_vec3_normalize(native(in.v)); },
                                  "glm_vec3_normalize");
  s.bind<ops::AngleBetween3d, float>(
      [](auto in) { return glms_vec3_angle(native(in.a), native(in.b)); }, "glm_vec3_angle");

  // Its perpendicular has any length.
  s.bind<ops::Basis3d, float>(
      [](auto in) {
        const vec3s tangent = glms_vec3_normalize(glms_vec3_ortho(native(in.normal)));
        return ops::Basis3d::Out<float>{
            {}, ours(tangent), ours(glms_vec3_cross(native(in.normal), tangent))};
      },
      "glm_vec3_ortho");

  s.bind<ops::LookAt, float>(view_of, "glm_lookat");
  s.bind<ops::LookAt, float>(
      [](auto in) {
        const vec3s eye = native(in.eye);
        return glms_quat_look(eye, glms_quat_forp(eye, native(in.target), native(in.up)));
      },
      "glm_quat_forp");
}

PLUMBLINE_SUBJECT(cglm) {
  cglm.version(CGLM_VERSION_MAJOR, CGLM_VERSION_MINOR, CGLM_VERSION_PATCH);
  cglm.assume_unit();
  bind_rotations(cglm);
  bind_transforms(cglm);
  bind_directions(cglm);

  cglm.bind<ops::RayTriangle3d, float>(
      [](auto in) {
        float t = 0;
        return glm_ray_triangle(native(in.o).raw, native(in.d).raw, native(in.a).raw,
                                native(in.b).raw, native(in.c).raw, &t)
                   ? std::optional(t)
                   : std::nullopt;
      },
      "glm_ray_triangle");
  cglm.bind<ops::BezierCubic, float>([](auto in) {
    std::vector<float> point(in.p0.size());
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] = glm_bezier(in.t, in.p0[i], in.p1[i], in.p2[i], in.p3[i]);
    }
    return point;
  });
}
