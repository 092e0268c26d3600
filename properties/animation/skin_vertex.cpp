#include "properties/animation/skin_vertex.hpp"

namespace plumbline::properties::skin_vertex {
namespace {

using oracle::Matrix;

/// Below this, a sine or a relative volume puts an input in a "nearly" class.
constexpr Number nearly = 0x1p-9L;

V3 direction_of(Vec4<Number> tangent) { return {tangent.x, tangent.y, tangent.z}; }

/// The world matrix in homogeneous form: its last entry is the sum of the weights.
Matrix world_matrix(const Def::In& in) {
  Matrix blend(4, std::vector<Exact>(4));
  for (std::size_t k = 0; k < in.joints.size(); ++k) {
    const Exact weight = in.weights[k];
    for (std::size_t i = 0; i < 12; ++i) {
      Exact& sum = blend[i / 4][i % 4];
      sum = sum + weight * in.palette[in.joints[k]].rows[i / 4][i % 4];
    }
    blend[3][3] = blend[3][3] + weight;
  }

  Matrix placement = exact(in.object_to_world);
  placement[3] = {0.0L, 0.0L, 0.0L, 1.0L};
  return times(placement, blend);
}

Vector<3> applied(const Matrix& matrix, const Vector<3>& v) {
  return oracle::tabulate<3>([&](std::size_t i) {
    return dot(Vector<3>{matrix[i][0], matrix[i][1], matrix[i][2]}, v);
  });
}

Vec3<Expected> position_of(const Matrix& world, V3 bind, const Precision& precision) {
  const Vector<3> turned = applied(world, exact(bind));
  const auto coordinate = [&](std::size_t i) {
    const Ratio value(turned[i] + world[i][3], world[3][3]);
    return precision.within(value, {bounds::skin_position_ulps, std::fabs(value.approximate())});
  };
  return {coordinate(0), coordinate(1), coordinate(2)};
}

/// The transposed linear part, for which A^T x = n is the normal's equation.
Matrix transposed(const Matrix& world) {
  Matrix rows;
  for (std::size_t j = 0; j < 3; ++j) {
    rows.push_back({world[0][j], world[1][j], world[2][j]});
  }
  return rows;
}

/// Cramer's rule, without the division by the determinant.
Vector<3> numerators(const Matrix& system, const Vector<3>& right_side) {
  return oracle::tabulate<3>([&](std::size_t unknown) {
    Matrix replaced = system;
    for (std::size_t i = 0; i < 3; ++i) {
      replaced[i][unknown] = right_side[i];
    }
    return oracle::determinant(replaced);
  });
}

Vec3<Expected> unit_vector(const Vector<3>& direction, const Precision& precision) {
  // At degree 18 the length may be beyond the range of a ball's radius.
  const long binade = dot(direction, direction).binade() / 2;
  const Vector<3> v = direction * Exact(1).times_power_of_two(-binade);
  const Ball length = sqrt(precision.ball(dot(v, v)));
  const auto component = [&](std::size_t i) {
    return precision.within(precision.ball(v[i]) / length, frame_bound);
  };
  return {component(0), component(1), component(2)};
}

bool is_nearly_singular(const Matrix& system, const Exact& volume) {
  Exact square;
  for (const std::vector<Exact>& row : system) {
    square = square + row[0] * row[0] + row[1] * row[1] + row[2] * row[2];
  }
  return volume * volume < square * square * square * (nearly * nearly);
}

InputClass class_of_sound(const Exact& volume, const Exact& weight_sum) {
  if (volume.sign() < 0) {
    return mirrored_scale;
  }
  return abs(weight_sum - 1) > nearly ? loose_weights : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (const auto input = why_invalid(in)) {
    return {*input, {Kind::invalid}};
  }

  const Matrix world = world_matrix(in);
  const Vec3<Expected> position = position_of(world, in.position, precision);
  const auto collapsed = [&](InputClass input) {
    return Def::ExactAnswer{input, {Kind::collapsed, position}, Demand::any_answer};
  };

  const Matrix system = transposed(world);
  const Exact volume = oracle::determinant(system);
  if (volume.is_zero()) {
    return collapsed(singular_blend);
  }
  if (in.normal == V3{} || direction_of(in.tangent) == V3{}) {
    return collapsed(no_frame);
  }

  const Vector<3> normal = numerators(system, exact(in.normal)) * Exact(volume.sign());
  const Vector<3> moved = applied(world, exact(direction_of(in.tangent)));
  const Exact square = dot(normal, normal);
  const Exact along = dot(normal, moved);
  const Vector<3> tangent = moved * square - normal * along;
  if (is_zero(tangent)) {
    return collapsed(along_normal);
  }

  InputClass input = class_of_sound(volume, world[3][3]);
  if (is_nearly_singular(system, volume)) {
    input = nearly_singular_blend;
  } else if (along * along > square * dot(moved, moved) * (1 - nearly * nearly)) {
    input = nearly_along_normal;
  }
  const Exact side = in.tangent.w < 0 ? -volume.sign() : volume.sign();
  return {input,
          {Kind::ok, position, unit_vector(normal, precision), unit_vector(tangent, precision),
           unit_vector(cross(normal, tangent) * side, precision)}};
}

/// The blend's volume, and the area between the skinned normal and tangent.
std::vector<Number> collapse_measures(const Def::In& in) {
  if (why_invalid(in)) {
    return {0, 0};
  }

  const Matrix world = world_matrix(in);
  const Matrix system = transposed(world);
  const Vector<3> area =
      cross(numerators(system, exact(in.normal)), applied(world, exact(direction_of(in.tangent))));
  const Exact cube = world[3][3] * world[3][3] * world[3][3];
  return {Ratio(oracle::determinant(system), cube).approximate(),
          std::sqrt(Ratio(dot(area, area), cube * cube).approximate())};
}

Number stretch_of(const M4& matrix) {
  return size_of(column_of(matrix, 0)) + size_of(column_of(matrix, 1)) +
         size_of(column_of(matrix, 2));
}

/// The mean of `measure` over the bones, by their weights. For valid input.
template <class Measure>
Number over_bones(const Def::In& in, const Measure& measure) {
  Number sum = 0;
  Number total = 0;
  for (std::size_t k = 0; k < in.joints.size(); ++k) {
    sum += in.weights[k] * measure(in.palette[in.joints[k]]);
    total += in.weights[k];
  }
  return sum / total;
}

/// The size of the terms of the blend's linear part.
Number stretch_of(const Def::In& in) {
  return stretch_of(in.object_to_world) *
         over_bones(in, [](const M4& bone) { return stretch_of(bone); });
}

Measured at_blended_position(const Def::Seen& seen) {
  if (!seen.got.position || !seen.right.position) {
    return {};
  }
  return Residual{size_of(*seen.got.position - *seen.right.position), reach_of(seen.in), 2};
}

/// A unit vector whose components are each e off moves a dot product by at most sqrt(3) e.
Measured is_orthonormal(const Def::Seen& seen) {
  const std::array frame{seen.got.normal, seen.got.tangent, seen.got.bitangent};
  std::optional<Number> worst;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = i; j < 3 && frame[i]; ++j) {
      if (frame[j]) {
        const Number error = std::fabs(dot(*frame[i], *frame[j]) - (i == j ? 1 : 0));
        worst = std::max(worst.value_or(0), error);
      }
    }
  }

  return worst ? Measured({*worst, 1, 3.5L * frame_bound.ulps}) : std::nullopt;
}

std::optional<bool> is_right_handed(const Def::Out& out) {
  if (!out.normal || !out.tangent || !out.bitangent) {
    return std::nullopt;
  }
  return dot(cross(*out.normal, *out.tangent), *out.bitangent) > 0;
}

Measured keeps_handedness(const Def::Seen& seen) {
  const std::optional<bool> got = is_right_handed(seen.got);
  const std::optional<bool> right = is_right_handed(seen.right);
  return got && right ? Measured(exactly(*got == *right ? 0 : 2, 1)) : std::nullopt;
}

/// How far `v` is from the multiples of `direction` that are not negative.
Number distance_from_ray(const Vector<3>& v, V3 direction) {
  return dot(v, exact(direction)).sign() < 0
             ? norm(v)
             : norm(cross(v, exact(direction))) / length_of(direction);
}

/// The blend's transpose takes the normal back along the bind normal, and the blend takes the bind
/// tangent into the half plane of the normal and the tangent. Near a collapse, that is all there
/// is.
Measured follows_surface(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.right.normal || !seen.got.normal || seen.got.kind == Kind::collapsed) {
    return {};
  }

  const Matrix world = world_matrix(in);
  const Vector<3> normal = exact(*seen.got.normal);
  const Vector<3> back = applied(transposed(world), normal);
  Number error = distance_from_ray(back, in.normal);
  if (seen.got.tangent) {
    const V3 bind = direction_of(in.tangent);
    const Vector<3> moved = applied(world, exact(bind));
    const Vector<3> tangent = exact(*seen.got.tangent);
    const Number aside = std::fabs(dot(cross(normal, tangent), moved).approximate());
    error = std::max(error, std::max(aside, -dot(tangent, moved).approximate()) / length_of(bind));
  }

  // Only a blend that is nearly flat may turn the frame over.
  if (const Measured hand = keeps_handedness(seen); hand && hand->error != 0) {
    error = std::max(error, norm(back));
  }
  return Residual{error / world[3][3].approximate(), stretch_of(in), 4 * frame_bound.ulps};
}

}  // namespace

std::optional<InputClass> why_invalid(const Def::In& in) {
  if (std::any_of(in.joints.begin(), in.joints.end(), [&](int joint) {
        return joint < 0 || joint >= static_cast<int>(in.palette.size());
      })) {
    return bad_joint;
  }
  if (std::any_of(in.weights.begin(), in.weights.end(), [](Number w) { return w < 0; }) ||
      std::all_of(in.weights.begin(), in.weights.end(), [](Number w) { return w == 0; })) {
    return bad_weights;
  }
  return std::nullopt;
}

Number reach_of(const Def::In& in) {
  const auto moved = [](const M4& matrix, Number size) {
    return stretch_of(matrix) * size + size_of(column_of(matrix, 3));
  };
  return moved(in.object_to_world,
               over_bones(in, [&](const M4& bone) { return moved(bone, size_of(in.position)); }));
}

Operation define() {
  Def definition("A vertex and its frame under a weighted blend of bones.", answer);
  add_regimes(definition);
  add_relations(definition);
  return definition.bounded(bounds::skin_position_ulps, "each coordinate of the position")
      .bounded(frame_bound.ulps, "1 for the frame")
      .cost(30)
      .malformed([](const Def::In& in) -> std::string_view {
        return in.joints.size() == in.weights.size()
                   ? ""
                   : "joints and weights must have the same length";
      })
      .singularities(collapse_measures)
      .kinds({Kind::ok, Kind::collapsed})
      .margins([](const Def::In& in, Kind claimed) {
        const std::vector<Number> measures = collapse_measures(in);
        const bool collapse = claimed == Kind::collapsed || claimed == Kind::none;
        return collapse ? Margins{{measures[0]}, {measures[1]}} : Margins();
      })
      .equation("blended_position", "is not at the blended position", at_blended_position)
      .always("orthonormal", "gives a frame that is not orthonormal", is_orthonormal)
      .invariant("handedness", "gives a frame of the wrong hand", keeps_handedness)
      .equation("surface_frame", "gives a frame that does not follow the surface", follows_surface)
      .in_world_units({"blended_position"})
      .fix({"singular_blend", "non_finite/nearly_singular", "invariant/nearly_singular"},
           "Bones that twist half a turn apart blend to a singular matrix. Transform the "
           "normal by the cofactors, and fall back to the heaviest bone if it vanishes.")
      .fix({"along_normal", "nearly_along_normal"},
           "Nothing is left of a tangent along the normal once it is made perpendicular. "
           "Test its length, and fall back to any perpendicular vector.")
      .fix({"mirrored", "handedness"},
           "A mirror reverses the bitangent. Multiply the handedness by the sign of the "
           "blend's determinant.")
      .fix(
          "Divide the weights by their sum, transform the normal by the inverse transpose, and "
          "give the bitangent the sign of the blend's determinant.");
}

}  // namespace plumbline::properties::skin_vertex
