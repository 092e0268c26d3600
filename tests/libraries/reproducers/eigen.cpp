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

  // Both lines pass through the first point, at a very small angle.
  using Line = Eigen::Hyperplane<float, 2>;
  const Eigen::Vector2f shared(-592.148071F, 448.536194F);
  const Line one = Line::Through(shared, {-590.705627F, 450.567139F});
  const Line two = Line::Through(shared, {-593.590454F, 446.505249F});
  for (const char* op : {"line_intersect_2d", "line_intersect_points_2d"}) {
    show(op, "the distance from the first line", one.absDistance(one.intersection(two)), 0, 1);
  }

  Eigen::Matrix3f nearly_singular;
  nearly_singular << -0.7F, 1, -0.1F, 1, 0, -1, 0.9F, -1, -0.1F;
  show("matrix_inverse", "an entry", nearly_singular.inverse()(0, 0),
       nearly_singular.cast<double>().inverse()(0, 0), 1e9);
}
