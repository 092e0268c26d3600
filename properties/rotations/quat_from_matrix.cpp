#include "properties/rotations/relations.hpp"
#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_from_matrix {
namespace {

using Def = Definition<ops::QuatFromMatrix>;

constexpr Bound bound{bounds::quat_from_matrix_ulps};
constexpr InputClass mirrored{"mirrored", "a mirrored or singular matrix"};
constexpr InputClass distorted{"distorted", "a matrix that is not a rotation", false};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const auto row = [&](std::size_t i) {
    return Vector<3>{in.matrix.rows[i][0], in.matrix.rows[i][1], in.matrix.rows[i][2]};
  };
  const ExactRows rows{row(0), row(1), row(2)};
  if (dot(rows[0], cross(rows[1], rows[2])).sign() <= 0) {
    return {mirrored, {Kind::degenerate}};
  }
  if (distance_from_orthonormal(in.matrix) > bounds::unit_input_ulps * precision.epsilon()) {
    return {distorted, {Kind::ok}, Demand::any_answer};
  }

  const Quat<Expected> q = nearest_rotation(rows, bound, precision);
  const Q nearest{q.x.nearest, q.y.nearest, q.z.nearest, q.w.nearest};
  return {class_of_turn(nearest), {Kind::ok, q}};
}

Def::In with_scaled_column(Draw& draw, Number factor) {
  M3 matrix = matrix_of(any_rotation(draw));
  const std::size_t column = draw.index(3);
  for (auto& row : matrix.rows) {
    row[column] *= factor;
  }
  return {matrix};
}

}  // namespace

Operation define() {
  Def definition("The quaternion of a rotation matrix.", answer);
  add_families(definition, rotation_families(), [](Q q) { return Def::In{matrix_of(q)}; });
  return definition.bounded(bound.ulps, "1")
      .cost(5)
      .regime(mirrored,
              [](Draw& draw) {
                return with_scaled_column(draw, draw.pick({-1, -1, 0}));
              })
      .regime(distorted, [](Draw& draw) { return with_scaled_column(draw, draw.real(0.1L, 3)); })
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) { return has_unit_length(seen.got.q, bound.ulps); })
      .relation("there_and_back", "does not get the matrix back from its quaternion",
                matrix_survives_quaternion)
      .fix(
          "Start from the largest of the trace and the three diagonal entries, as "
          "Shepperd's method does, and normalise the result.");
}

}  // namespace plumbline::properties::quat_from_matrix
