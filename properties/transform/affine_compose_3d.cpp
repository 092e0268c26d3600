#include "properties/rotations/relations.hpp"
#include "properties/transform/matrices.hpp"

namespace plumbline::properties::affine_compose_3d {
namespace {

using Def = Definition<ops::AffineCompose3d>;

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (ulps_off_unit(in.rotation, precision) > bounds::unit_input_ulps) {
    return {not_unit, {}, Demand::nothing};
  }
  if (precision.overflows(size_of(in.scale))) {
    return {result_overflows, {}, Demand::nothing};
  }

  const Vector<4> q = exact(in.rotation);
  const Exact square = dot(q, q);
  const std::array scale{in.scale.x, in.scale.y, in.scale.z};
  const std::array translation{in.translation.x, in.translation.y, in.translation.z};

  // Each column is where the transform takes an axis.
  Mat4<Expected> matrix;
  for (std::size_t j = 0; j < 3; ++j) {
    Vector<3> axis;
    axis[j] = scale[j];
    const Vector<3> column = conjugated(q, axis);
    for (std::size_t i = 0; i < 3; ++i) {
      matrix.rows[i][j] = precision.within({column[i], square},
                                           {bounds::affine_compose_3d_ulps, std::fabs(scale[j])});
    }
    matrix.rows[j][3] = translation[j];
  }
  matrix.rows[3][3] = 1;
  return {class_of_scale({scale[0], scale[1], scale[2]}), {matrix}};
}

Def::In with_one_factor(Draw& draw, Number factor) {
  Def::In in{draw.point3(), positive_scale(draw), any_rotation(draw)};
  *draw.pick({&in.scale.x, &in.scale.y, &in.scale.z}) *= factor;
  return in;
}

}  // namespace

Operation define() {
  return Def("The matrix that scales, then rotates, then translates in space.", answer)
      .bounded(bounds::affine_compose_3d_ulps, "the column's scale")
      .cost(3)
      .regime("random",
              [](Draw& draw) {
                return Def::In{draw.point3(), positive_scale(draw), draw.rotation()};
              })
      .regime("special_turns", [](Draw& draw) { return with_one_factor(draw, 1); })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), draw.small3(), any_rotation(draw)};
              })
      .regime(mirrored_scale, [](Draw& draw) { return with_one_factor(draw, -1); })
      .regime(zero_scale, [](Draw& draw) { return with_one_factor(draw, 0); })
      .relation("in_order", "does not scale, then rotate, then translate", composes_in_order)
      .fix(
          "Multiply T R S, so that the scale applies to the rotation's columns and the "
          "translation is left as it is.");
}

}  // namespace plumbline::properties::affine_compose_3d
