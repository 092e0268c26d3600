#include "properties/rotations/relations.hpp"
#include "properties/rotations/rotations.hpp"

namespace plumbline::properties::quat_to_matrix {
namespace {

using Def = Definition<ops::QuatToMatrix>;

constexpr Bound bound{bounds::quat_to_matrix_ulps};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (ulps_off_unit(in.q, precision) > bounds::unit_input_ulps) {
    return {not_unit, {}, Demand::nothing};
  }

  const Vector<4> q = exact(in.q);
  const Exact square = dot(q, q);
  Mat3<Expected> matrix;
  for (std::size_t j = 0; j < 3; ++j) {
    Vector<3> axis;
    axis[j] = 1;
    const Vector<3> column = conjugated(q, axis);
    for (std::size_t i = 0; i < 3; ++i) {
      matrix.rows[i][j] = precision.within({column[i], square}, bound);
    }
  }
  return {class_of_turn(in.q), {matrix}};
}

/// A column is sqrt(3) times an entry's error off, and a dot product of two twice that.
Measured orthonormal(const Def::Seen& seen) {
  return seen.got.matrix
             ? Measured({distance_from_orthonormal(*seen.got.matrix), 1, 4 * bound.ulps})
             : std::nullopt;
}

Holds negated(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::QuatToMatrix>({in.q * -1});
  return other ? Holds(pack(*other).numbers == pack(out).numbers) : Holds();
}

}  // namespace

Operation define() {
  Def definition("The rotation matrix of a unit quaternion.", answer);
  add_families(definition, rotation_families(), [](Q q) { return Def::In{q}; });
  return definition.bounded(bound.ulps, "1")
      .cost(3)
      .always("orthonormal", "gives a matrix that is not orthonormal", orthonormal)
      .relation("negated", "gives different matrices for q and -q", negated)
      .relation("there_and_back", "does not get the quaternion back from its matrix",
                quaternion_survives_matrix)
      .relation("same_as_rotate", "gives a matrix that turns otherwise than quat_rotate",
                matrix_turns_like_quaternion)
      .fix(
          "Use the terms 1 - 2 (y y + z z) and 2 (x y - z w) of a unit quaternion, for "
          "column vectors.");
}

}  // namespace plumbline::properties::quat_to_matrix
