#include <Eigen/Geometry>

#include "shown.hpp"

using Eigen::Vector3f;

int main() {
  const Vector3f source(1, 0, 0), target(-0.999991477F, -0.001F, 0.004F);
  const Vector3f turned = Eigen::Quaternionf::FromTwoVectors(source, target) * source;
  show("quat_between/FromTwoVectors",
       text("From {} to {}, z of the turned vector", xyz(source), xyz(target)), turned.z(),
       target.z(), 0.007);

#if EIGEN_MAJOR_VERSION >= 5
  const Eigen::Quaternionf start(1, 0, 0, 0), end(-0.99985F, 0.01F, 0.01F, 0.01F);
  const float t = 0;
  show("quat_slerp",
       text("At t = {} from {} to {}, the quaternion's w", t, xyzw(start.coeffs()),
            xyzw(end.coeffs())),
       start.slerp(t, end).w(), start.w(), 3e-5);
#endif

  // The line starts on the plane, and is within rounding of lying in it.
  const Eigen::ParametrizedLine<float, 3> line(Vector3f::Zero(),
                                               Vector3f(0.367999494F, 0.896876872F, 0.245333001F));
  const Eigen::Hyperplane<float, 3> plane(Vector3f(-0.554700196F, 0, 0.832050323F), 0);
  show("line_plane_3d", "t", line.intersectionParameter(plane), 0, 1);

  Eigen::Matrix3f nearly_singular;
  nearly_singular << -0.7F, 1, -0.1F, 1, 0, -1, 0.9F, -1, -0.1F;
  show("matrix_inverse", "an entry", nearly_singular.inverse()(0, 0),
       nearly_singular.cast<double>().inverse()(0, 0), 1e9);
}
