#include "properties/rotations/relations.hpp"

namespace plumbline::properties {
namespace {

constexpr int chain_length = 32;

constexpr Number rotate_ulps =
    bounds::quat_rotate_ulps + bounds::quat_rotate_length_factor * bounds::unit_input_ulps;

}  // namespace

Holds quaternion_survives_matrix(const ops::RotationIn<Number>& in,
                                 const ops::RotationMatrixOut<Number>& out, Caller& caller) {
  const auto back = out.matrix ? caller.run<ops::QuatFromMatrix>({*out.matrix}) : std::nullopt;
  if (!back || !back->q) {
    return {};
  }

  // Nine entries that are each off by e move the nearest quaternion by about e.
  const Number ulps = 2 * (bounds::quat_to_matrix_ulps + bounds::quat_from_matrix_ulps);
  return rotation_gap(*back->q, unit_of(in.q)) <= ulps * epsilon_of(caller.type());
}

Holds matrix_survives_quaternion(const ops::RotationMatrixIn<Number>& in,
                                 const ops::QuatOut<Number>& out, Caller& caller) {
  const Number epsilon = epsilon_of(caller.type());
  const Number drift = distance_from_orthonormal(in.matrix);
  const bool rotation = out.q && drift <= bounds::unit_input_ulps * epsilon;
  const auto back = rotation ? caller.run<ops::QuatToMatrix>({*out.q}) : std::nullopt;
  if (!back || !back->matrix) {
    return {};
  }

  Number gap = 0;
  for (std::size_t i = 0; i < 9; ++i) {
    gap = std::max(gap, std::fabs(back->matrix->rows[i / 3][i % 3] - in.matrix.rows[i / 3][i % 3]));
  }
  return gap <= drift + (bounds::quat_to_matrix_ulps + 4 * bounds::quat_from_matrix_ulps) * epsilon;
}

Holds matrix_turns_like_quaternion(const ops::RotationIn<Number>& in,
                                   const ops::RotationMatrixOut<Number>& out, Caller& caller) {
  const V3 v{2, -3, 6};
  const auto turned = caller.run<ops::QuatRotate>({in.q, v});
  if (!turned || !turned->v || !out.matrix) {
    return {};
  }

  const auto row = [&](std::size_t i) {
    return dot(V3{out.matrix->rows[i][0], out.matrix->rows[i][1], out.matrix->rows[i][2]}, v);
  };
  const Number ulps = rotate_ulps + 2 * bounds::quat_to_matrix_ulps;
  return size_of(V3{row(0), row(1), row(2)} - *turned->v) <=
         ulps * length_of(v) * epsilon_of(caller.type());
}

Holds chain_stays_unit(const ops::ProductIn<Number>& in, const ops::ProductOut<Number>&,
                       Caller& caller) {
  const Precision precision(caller.type(), 0);
  if (ulps_off_unit(in.b, precision) > bounds::unit_input_ulps) {
    return {};
  }

  Q q{0, 0, 0, 1};
  for (int step = 0; step < chain_length; ++step) {
    const auto product = caller.run<ops::QuatMultiply>({q, in.b});
    const auto unit =
        product && product->q ? caller.run<ops::QuatNormalize>({*product->q}) : std::nullopt;
    if (!unit || !unit->q) {
      return {};
    }
    q = *unit->q;
  }

  // The length must not drift at all. The turn may, by each step's own error.
  const V3 axis{in.b.x, in.b.y, in.b.z};
  const Q power = axis == V3{}
                      ? in.b
                      : turn_about(axis, 2 * chain_length * std::atan2(length_of(axis), in.b.w));
  const Number step_ulps = 2 * (bounds::quat_multiply_ulps + bounds::quat_normalize_ulps);
  return std::fabs(length_of(q) - 1) <= 2 * bounds::quat_normalize_ulps * precision.epsilon() &&
         rotation_gap(q, power) <= chain_length * step_ulps * precision.epsilon();
}

Holds composes_in_order(const ops::Compose3dIn<Number>& in, const ops::Transform3dOut<Number>& out,
                        Caller& caller) {
  const auto turned =
      caller.run<ops::QuatRotate>({in.rotation, {in.scale.x, -in.scale.y, 2 * in.scale.z}});
  const auto moved =
      out.matrix ? caller.run<ops::Transform3d>({*out.matrix, {1, -1, 2, 1}}) : std::nullopt;
  if (!turned || !turned->v || !moved || !moved->v) {
    return {};
  }

  const V3 gap = V3{moved->v->x, moved->v->y, moved->v->z} - (*turned->v + in.translation);
  const Number ulps = rotate_ulps + bounds::affine_compose_3d_ulps + bounds::transform_ulps;
  return size_of(gap) <=
         ulps * Precision(caller.type(), 0).ulp(4 * size_of(in.scale) + size_of(in.translation));
}

}  // namespace plumbline::properties
