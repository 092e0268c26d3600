// Libraries whose vector code the exact run must follow.
#include <ImathQuat.h>
#include <cglm/cglm.h>

#include <Eigen/Geometry>

#include "residuals.hpp"

#ifdef __x86_64__
#if !defined(EIGEN_VECTORIZE_SSE2) || !defined(CGLM_SSE_FP)
#error "the libraries should use SSE"
#endif
#endif

FUNCTION(eigen_inverse) {
  Eigen::Matrix4f m;
  m << a, b, 1, 2, 0, 3, b, 1, 0, 0, a / 7, b, 0, 0, 0, 5;
  return (m * m.inverse() - Eigen::Matrix4f::Identity()).cwiseAbs().sum();
}

FUNCTION(eigen_rotation) {
  const Eigen::Quaternionf q = Eigen::Quaternionf(a, b, 1, 2).normalized();
  const Eigen::Vector3f v(a, b, 3);
  return ((q * q).conjugate() * (q * (q * v)) - v).cwiseAbs().maxCoeff();
}

FUNCTION(eigen_bounds) {
  const Eigen::Vector4f p(a / 3, b, a / 7, 1);
  const Eigen::Vector4f q(b / 3, a / 5, b, a);
  const Eigen::Vector4f low = p.cwiseMin(q);
  const Eigen::Vector4f high = p.cwiseMax(q);
  return (low + high - p - q).norm() + (high - low - (p - q).cwiseAbs()).norm();
}

FUNCTION(eigen_solve) {
  const Eigen::Matrix2d m{{a, b}, {-b, 3}};
  const Eigen::Vector2d v(1, a);
  return (m * m.partialPivLu().solve(v) - v).norm();
}

FUNCTION(cglm_inverse) {
  mat4 m{{a, b, 1, 2}, {0, 3, b, 1}, {0, 0, a / 7, b}, {0, 0, 0, 5}};
  mat4 inverse, product;
  glm_mat4_inv(m, inverse);
  glm_mat4_mul(m, inverse, product);
  return glm_mat4_trace(product) - 4.0 + product[0][3];
}

FUNCTION(cglm_rotation) {
  versor q{a, b, 1, 2}, product;
  glm_quat_normalize(q);
  glm_quat_mul(q, q, product);
  return glm_quat_norm(product) - 1.0;
}

FUNCTION(imath_rotation) {
  const Imath::V3f from(a, b, 1), to(2, a, b);
  const Imath::Quatf q = Imath::Quatf().setRotation(from, to);
  return (q.rotateVector(from.normalized()) - to.normalized()).length();
}
