#include "properties/relations/rotations.hpp"
#include "properties/transform/rotations.hpp"

namespace plumbline::properties {
namespace {

using Def = Definition<ops::QuatFromMatrix>;

constexpr Bound bound{bounds::quat_from_matrix_ulps};
constexpr InputClass mirrored{"mirrored", "a mirrored or singular matrix"};
constexpr InputClass distorted{"distorted", "a matrix that is not a rotation", false};

using Rows = std::array<Vector<3>, 3>;

/// One Newton-Schulz step, R (3 I - R^T R) / 2, which squares the distance to the nearest rotation.
Rows toward_rotation(const Rows& r) {
  const auto row = [&](std::size_t i) {
    const Vector<3> pull = r[0] * dot(r[i], r[0]) + r[1] * dot(r[i], r[1]) + r[2] * dot(r[i], r[2]);
    return r[i] * Exact(1.5L) - pull * Exact(0.5L);
  };
  return {row(0), row(1), row(2)};
}

/// A rotation's axis is along any column of R + R^T + (1 - trace) I, and its sine is in R - R^T.
Vector<4> quaternion_multiple(const Rows& r) {
  const Exact trace = r[0][0] + r[1][1] + r[2][2];
  const Vector<3> twist{r[2][1] - r[1][2], r[0][2] - r[2][0], r[1][0] - r[0][1]};
  if (trace.sign() > 0) {
    return {twist[0], twist[1], twist[2], 1 + trace};
  }

  std::size_t k = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    k = r[i][i] > r[k][k] ? i : k;
  }
  const auto axis = [&](std::size_t i) {
    return r[i][k] + r[k][i] + (i == k ? 1 - trace : Exact());
  };
  return {axis(0), axis(1), axis(2), twist[k]};
}

Def::Exactly answer(const Def::In& in, const Precision& precision) {
  const auto row = [&](std::size_t i) {
    return Vector<3>{in.matrix.rows[i][0], in.matrix.rows[i][1], in.matrix.rows[i][2]};
  };
  const Rows rows{row(0), row(1), row(2)};
  if (dot(rows[0], cross(rows[1], rows[2])).sign() <= 0) {
    return {mirrored, {Kind::degenerate}};
  }
  if (distance_from_orthonormal(in.matrix) > bounds::unit_input_ulps * precision.epsilon()) {
    return {distorted, {Kind::ok}, Demand::any_answer};
  }

  // From 48 epsilon in norm, two steps leave under 2^-40 epsilon, below what a remainder resolves.
  const Vector<4> multiple = quaternion_multiple(toward_rotation(toward_rotation(rows)));
  const Quat<Expected> q = unit_quaternion(balls_of(multiple, precision), bound, precision);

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

Operation define_quat_from_matrix() {
  Def definition("The quaternion of a rotation matrix.", answer);
  add_families(definition, rotation_families(), [](Q q) { return Def::In{matrix_of(q)}; });
  return definition.bounded(bound.ulps, "1")
      .cost(5)
      .regime(mirrored,
              [](Draw& draw) {
                return with_scaled_column(draw, draw.pick({-1, -1, 0}));
              })
      .regime(distorted, [](Draw& draw) { return with_scaled_column(draw, draw.real(0.1L, 3)); })
      .equation("unit_length", "gives a quaternion that is not of unit length",
                [](const Def::Seen& seen) { return has_unit_length(seen.got.q, bound.ulps); })
      .relation("there_and_back", "does not get the matrix back from its quaternion",
                matrix_survives_quaternion);
}

}  // namespace plumbline::properties
