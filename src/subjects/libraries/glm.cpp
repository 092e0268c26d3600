// Binds GLM, in float and double. Its matrices are indexed by column first.
//
// An answer that goes through a matrix, as that of extractEulerAngleZYX does, uses GLM's own
// conversions. An inverse is declined where GLM's determinant is zero. intersectRayPlane is left
// out, since it needs a point of the plane, which the binding would have to compute.

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtx/closest_point.hpp>
#include <glm/gtx/euler_angles.hpp>
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/matrix_decompose.hpp>
#include <glm/gtx/matrix_interpolation.hpp>
#include <glm/gtx/matrix_transform_2d.hpp>
#include <glm/gtx/normal.hpp>
#include <glm/gtx/quaternion.hpp>
#include <glm/gtx/vector_angle.hpp>
#include <plumbline/sdk.hpp>

#include "conversions.hpp"

using namespace plumbline;

PLUMBLINE_CONVERT(Vec2<float>, glm::vec2, x, y);
PLUMBLINE_CONVERT(Vec3<float>, glm::vec3, x, y, z);
PLUMBLINE_CONVERT(Vec4<float>, glm::vec4, x, y, z, w);
PLUMBLINE_CONVERT(Quat<float>, glm::quat, x, y, z, w);
PLUMBLINE_CONVERT(Vec2<double>, glm::dvec2, x, y);
PLUMBLINE_CONVERT(Vec3<double>, glm::dvec3, x, y, z);
PLUMBLINE_CONVERT(Vec4<double>, glm::dvec4, x, y, z, w);
PLUMBLINE_CONVERT(Quat<double>, glm::dquat, x, y, z, w);
PLUMBLINE_CONVERT(Mat3<float>, glm::mat3, by_columns);
PLUMBLINE_CONVERT(Mat4<float>, glm::mat4, by_columns);
PLUMBLINE_CONVERT(Mat3<double>, glm::dmat3, by_columns);
PLUMBLINE_CONVERT(Mat4<double>, glm::dmat4, by_columns);

template <class T>
Vec3<T> ours(glm::vec<3, T> v) {
  return {v.x, v.y, v.z};
}

template <int N, class T>
ops::Rows<T> inverted(ops::Rows<T> rows, bool as_affine) {
  glm::mat<N, N, T> matrix;
  copy_transposed(matrix, rows, N);
  if (glm::determinant(matrix) == 0) {
    decline("its own determinant is zero, and the inverse is then undefined");
  } else if (as_affine && glm::transpose(matrix)[N - 1] != glm::mat<N, N, T>(1)[N - 1]) {
    decline("the matrix is not affine");
  }
  copy_transposed(rows, as_affine ? glm::affineInverse(matrix) : glm::inverse(matrix), N);
  return rows;
}

template <class T>
void bind_rotations(Bindings& s) {
  using Q = glm::qua<T>;
  s.bind<ops::QuatFromAxisAngle, T>(
      [](auto in) { return glm::angleAxis(in.angle, native(in.axis)); });
  s.bind<ops::QuatNormalize, T>([](auto in) { return glm::normalize(native(in.q)); });
  s.bind<ops::QuatMultiply, T>([](auto in) { return native(in.a) * native(in.b); });
  s.bind<ops::QuatRotate, T>([](auto in) { return native(in.q) * native(in.v); });
  s.bind<ops::QuatSlerp, T>([](auto in) { return glm::slerp(native(in.a), native(in.b), in.t); },
                            "slerp");
  s.bind<ops::QuatSlerp, T>([](auto in) { return glm::shortMix(native(in.a), native(in.b), in.t); },
                            "shortMix");
  s.bind<ops::QuatBetween, T>(
      [](auto in) { return glm::rotation(native(in.source), native(in.target)); }, "rotation");
  s.bind<ops::QuatBetween, T>([](auto in) { return Q(native(in.source), native(in.target)); },
                              "constructor");
  s.bind<ops::QuatToMatrix, T>([](auto in) { return glm::mat3_cast(native(in.q)); });
  s.bind<ops::QuatFromMatrix, T>([](auto in) { return glm::quat_cast(native(in.matrix)); });
}

template <class T>
void bind_angles(Bindings& s) {
  using AxisAngle = ops::QuatToAxisAngle::Out<T>;
  s.bind<ops::QuatToAxisAngle, T>(
      [](auto in) {
        return AxisAngle{{}, ours(glm::axis(native(in.q))), glm::angle(native(in.q))};
      },
      "axis+angle");
  s.bind<ops::QuatToAxisAngle, T>(
      [](auto in) {
        glm::vec<3, T> axis;
        T angle;
        glm::axisAngle(glm::mat4_cast(native(in.q)), axis, angle);
        return AxisAngle{{}, ours(axis), angle};
      },
      "axisAngle");

  s.bind<ops::QuatFromEuler, T>([](auto in) { return glm::qua<T>(native(in.angles)); },
                                "constructor");
  s.bind<ops::QuatFromEuler, T>(
      [](auto in) {
        return glm::quat_cast(glm::eulerAngleZYX(in.angles.z, in.angles.y, in.angles.x));
      },
      "eulerAngleZYX");
  s.bind<ops::QuatToEuler, T>([](auto in) { return glm::eulerAngles(native(in.q)); },
                              "eulerAngles");
  s.bind<ops::QuatToEuler, T>(
      [](auto in) {
        Vec3<T> angles{};
        glm::extractEulerAngleZYX(glm::mat4_cast(native(in.q)), angles.z, angles.y, angles.x);
        return angles;
      },
      "extractEulerAngleZYX");
}

template <class T>
void bind_transforms(Bindings& s) {
  s.bind<ops::AffineCompose2d, T>([](auto in) {
    const auto moved = glm::translate(glm::mat<3, 3, T>(1), native(in.translation));
    return glm::scale(glm::rotate(moved, in.angle), native(in.scale));
  });
  s.bind<ops::AffineCompose3d, T>([](auto in) {
    const auto moved = glm::translate(glm::mat<4, 4, T>(1), native(in.translation));
    return glm::scale(moved * glm::mat4_cast(native(in.rotation)), native(in.scale));
  });
  s.bind<ops::AffineDecompose3d, T>(
      [](auto in) -> ops::AffineDecompose3d::Out<T> {
        glm::vec<3, T> scale, translation, skew;
        glm::vec<4, T> perspective;
        glm::qua<T> q;
        if (!glm::decompose(native(in.matrix), scale, q, translation, skew, perspective)) {
          return {Kind::singular};
        }
        return {Kind::ok, ours(translation), ours(scale), Quat<T>{q.x, q.y, q.z, q.w}};
      },
      "decompose");

  s.bind<ops::Transform2d, T>([](auto in) { return native(in.matrix) * native(in.v); });
  s.bind<ops::Transform3d, T>([](auto in) { return native(in.matrix) * native(in.v); });
  for (const bool affine : {false, true}) {
    s.bind<ops::MatrixInverse, T>(
        [affine](const auto& in) {
          return in.matrix.size() == 3 ? inverted<3>(in.matrix, affine)
                                       : inverted<4>(in.matrix, affine);
        },
        affine ? "affineInverse" : "inverse");
  }
}

template <class T>
void bind_rays(Bindings& s) {
  s.bind<ops::RayTriangle3d, T>(
      [](auto in) -> ops::RayTriangle3d::Out<T> {
        glm::vec<2, T> at;
        T t;
        if (!glm::intersectRayTriangle(native(in.o), native(in.d), native(in.a), native(in.b),
                                       native(in.c), at, t)) {
          return {Kind::none};
        }
        return {Kind::point, t, at.x, at.y};
      },
      "intersectRayTriangle");
  s.bind<ops::RaySphere3d, T>(
      [](auto in) -> ops::RaySphere3d::Out<T> {
        const glm::vec<3, T> o = native(in.o), d = native(in.d), center = native(in.center);
        glm::vec<3, T> point, normal;
        T t;
        if (!glm::intersectRaySphere(o, d, center, in.radius * in.radius, t) ||
            !glm::intersectRaySphere(o, d, center, in.radius, point, normal)) {
          return {Kind::none};
        }
        return {Kind::hit, t, ours(normal)};
      },
      "intersectRaySphere");
}

template <class T>
void bind_directions(Bindings& s) {
  s.bind<ops::Normalize3d, T>([](auto in) { return glm::normalize(native(in.v)); }, "normalize");
  s.bind<ops::AngleBetween3d, T>([](auto in) { return glm::angle(native(in.a), native(in.b)); },
                                 "angle");
  s.bind<ops::TriangleNormal3d, T>(
      [](auto in) { return glm::triangleNormal(native(in.a), native(in.b), native(in.c)); },
      "triangleNormal");
  s.bind<ops::LookAt, T>(
      [](auto in) { return glm::lookAtRH(native(in.eye), native(in.target), native(in.up)); },
      "lookAt");
  s.bind<ops::LookAt, T>(
      [](auto in) {
        const auto forward = glm::normalize(native(in.target) - native(in.eye));
        const auto camera = glm::mat4_cast(glm::quatLookAtRH(forward, native(in.up)));
        return glm::translate(glm::transpose(camera), -native(in.eye));
      },
      "quatLookAt");
}

template <class T>
void bind_all(Bindings& s) {
  bind_rotations<T>(s);
  bind_angles<T>(s);
  bind_transforms<T>(s);
  bind_rays<T>(s);
  bind_directions<T>(s);
  s.bind<ops::ClosestPointSegment3d, T>(
      [](auto in) { return glm::closestPointOnLine(native(in.p), native(in.a), native(in.b)); },
      "closestPointOnLine");
}

PLUMBLINE_SUBJECT(glm) {
#if GLM_VERSION_MAJOR >= 1
  glm.version(GLM_VERSION_MAJOR, GLM_VERSION_MINOR, GLM_VERSION_PATCH);
#else
  glm.version(GLM_VERSION_MAJOR, GLM_VERSION_MINOR, GLM_VERSION_PATCH, GLM_VERSION_REVISION);
#endif
  glm.assume_unit();
  bind_all<float>(glm);
  bind_all<double>(glm);
}
