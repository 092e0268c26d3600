#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties::plane_point {
namespace {

using Def = Definition<ops::PlanePoint>;

constexpr InputClass unit_normal{"unit_normal", "a unit normal"};
constexpr InputClass long_normal{"other_length", "a normal that is not of unit length"};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Vector<3> normal = exact(in.plane.normal);
  if (is_zero(normal)) {
    return {zero_vector, {Kind::degenerate}};
  }

  const Exact square = dot(normal, normal);
  const bool unit = abs(square - 1) <= bounds::unit_input_ulps * precision.epsilon();
  return {unit ? unit_normal : long_normal,
          {Kind::point, precision.rounded(point_at(Vector<3>{}, normal, {-in.plane.d, square}))}};
}

Measured on_the_plane(const Def::Seen& seen) {
  Fit fit(seen.precision);
  if (seen.got.point) {
    on_plane(fit, exact(seen.in.plane), *seen.got.point);
  }
  return fit.residual();
}

}  // namespace

Operation define() {
  return Def("The point of a plane that is nearest the origin.", answer)
      .regime(unit_normal,
              [](Draw& draw) {
                return Def::In{{draw.unit3(), draw.coordinate()}};
              })
      .regime(long_normal,
              [](Draw& draw) {
                return Def::In{{draw.point3(), draw.coordinate()}};
              })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{{draw.small3(), draw.small()}};
              })
      .regime("axis_aligned",
              [](Draw& draw) {
                return Def::In{{draw.axis() * draw.factor(), draw.coordinate()}};
              })
      .regime("through_origin",
              [](Draw& draw) {
                return Def::In{{draw.point3(), 0}};
              })
      .regime(zero_vector,
              [](Draw& draw) {
                return Def::In{{{}, draw.small()}};
              })
      .equation("on_plane", "gives a point that is not on the plane", on_the_plane)
      .in_world_units({"on_plane"})
      .fix({"other_length"},
           "The point -d n needs a unit normal. For any other, divide it by dot(n, n).")
      .fix("Use -d n / dot(n, n), after scaling the plane by the normal's largest component.");
}

}  // namespace plumbline::properties::plane_point
