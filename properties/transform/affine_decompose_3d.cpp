#include "properties/transform/matrices.hpp"

namespace plumbline::properties::affine_decompose_3d {
namespace {

using Def = Definition<ops::AffineDecompose3d>;

constexpr Bound bound{bounds::affine_decompose_3d_ulps};

/// A column leans by up to half the cosine to each of two others, and the outputs add their errors.
constexpr Number recomposed_ulps = bounds::shear_ulps + 8 * bound.ulps;

constexpr InputClass sheared{"sheared", "a sheared matrix", false};
constexpr InputClass singular{"singular", "a singular matrix"};
constexpr InputClass projective{"projective", "a matrix that is not affine"};

V3 column_of(const Def::In& in, std::size_t j) {
  return {in.matrix.rows[0][j], in.matrix.rows[1][j], in.matrix.rows[2][j]};
}

Exact determinant_of(const Def::In& in) {
  oracle::Matrix rows;
  for (std::size_t i = 0; i < 3; ++i) {
    rows.emplace_back(in.matrix.rows[i], in.matrix.rows[i] + 3);
  }
  return oracle::determinant(rows);
}

bool is_sheared(const std::array<Vector<3>, 3>& columns, const Precision& precision) {
  const Exact cosine = bounds::shear_ulps * precision.epsilon();
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector<3>& a = columns[i];
    const Vector<3>& b = columns[(i + 1) % 3];
    if (Ratio(dot(a, b) * dot(a, b), dot(a, a) * dot(b, b)) > cosine * cosine) {
      return true;
    }
  }
  return false;
}

/// The midpoints are far nearer to the unit columns than a remainder resolves.
Quat<Expected> rotation_of(const std::array<Vector<3>, 3>& columns, const Precision& precision) {
  ExactRows rows;
  for (std::size_t j = 0; j < 3; ++j) {
    const Ball length = sqrt(precision.ball(dot(columns[j], columns[j])));
    for (std::size_t i = 0; i < 3; ++i) {
      rows[i][j] = (precision.ball(columns[j][i]) / length).midpoint();
    }
  }
  return nearest_rotation(rows, bound, precision);
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const auto& last = in.matrix.rows[3];
  if (V3{last[0], last[1], last[2]} != V3{} || last[3] != 1) {
    return {projective, {Kind::invalid}};
  }
  const int handedness = determinant_of(in).sign();
  if (handedness == 0) {
    return {singular, {Kind::singular}};
  }

  const std::array columns{exact(column_of(in, 0) * handedness), exact(column_of(in, 1)),
                           exact(column_of(in, 2))};
  const auto factor = [&](std::size_t j, Number sign) {
    Expected length = precision.rounded_root(dot(columns[j], columns[j]));
    length.ulps = bound.ulps;
    length.ulp = precision.ulp(length.nearest);
    length.nearest *= sign;
    length.remainder *= sign;
    return length;
  };
  const V3 offset = column_of(in, 3);
  const Vec3<Expected> translation{offset.x, offset.y, offset.z};
  const Vec3<Expected> scale{factor(0, handedness), factor(1, 1), factor(2, 1)};

  if (is_sheared(columns, precision)) {
    return {sheared, {Kind::sheared, translation, scale}, Demand::any_answer};
  }
  return {handedness < 0 ? mirrored_scale : ordinary,
          {Kind::ok, translation, scale, rotation_of(columns, precision)}};
}

/// Libraries differ in which axes carry a mirror. Where the rotation or the scale is left out, the
/// columns' lengths or directions are checked alone. No rotation fits a sheared matrix.
Measured recomposes(const Def::Seen& seen) {
  Def::Out got = seen.got;
  if (seen.right.kind == Kind::sheared || got.kind == Kind::sheared) {
    got.rotation.reset();
  }
  if ((!got.scale && !got.rotation) || (got.rotation && *got.rotation == Q{})) {
    return {};
  }

  const M3 turn = matrix_of(got.rotation.value_or(Q{0, 0, 0, 1}));
  Residual residual{0, 0, recomposed_ulps};
  for (std::size_t j = 0; j < 3; ++j) {
    const V3 column = column_of(seen.in, j);
    const V3 axis{turn.rows[0][j], turn.rows[1][j], turn.rows[2][j]};
    const Number factor = got.scale ? components(*got.scale)[j] : dot(axis, column);
    const Number error = got.rotation ? size_of(axis * factor - column)
                                      : std::fabs(std::fabs(factor) - length_of(column));
    residual.error = std::max(residual.error, error);
    residual.scale = std::max(residual.scale, length_of(column));
  }
  return residual;
}

Measured keeps_translation(const Def::Seen& seen) {
  const V3 offset = column_of(seen.in, 3);
  return seen.got.translation
             ? Measured(exactly(size_of(*seen.got.translation - offset), size_of(offset)))
             : std::nullopt;
}

/// What affine_compose_3d makes of the answer is never called sheared, unless it underflows.
Holds there_and_back(const Def::In&, const Def::Out& out, Caller& caller) {
  if (!out.translation || !out.scale || !out.rotation) {
    return {};
  }

  const Type type = caller.type();
  const V3 scale = *out.scale;
  const bool normal =
      std::min({std::fabs(scale.x), scale.y, scale.z}) >= smallest_of(type) / epsilon_of(type);
  const auto made = normal
                        ? caller.run<ops::AffineCompose3d>({*out.translation, scale, *out.rotation})
                        : std::nullopt;
  const auto again =
      made && made->matrix ? caller.run<ops::AffineDecompose3d>({*made->matrix}) : std::nullopt;
  if (!again) {
    return {};
  }

  const Number ulps = 2 * (bounds::affine_compose_3d_ulps + bound.ulps);
  return again->kind == Kind::ok && again->rotation &&
         rotation_gap(*again->rotation, *out.rotation) <= ulps * epsilon_of(type);
}

Def::In composed(Draw& draw, V3 scale, Q rotation) {
  const M3 turn = matrix_of(rotation);
  Def::In in{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      in.matrix.rows[i][j] = turn.rows[i][j] * components(scale)[j];
    }
    in.matrix.rows[i][3] = draw.coordinate();
  }
  in.matrix.rows[3][3] = 1;
  return in;
}

Def::In with_factors(Draw& draw, V3 factors) {
  std::array shuffled = components(factors);
  draw.shuffle(shuffled);
  const V3 scale = positive_scale(draw);
  return composed(draw, {scale.x * shuffled[0], scale.y * shuffled[1], scale.z * shuffled[2]},
                  any_rotation(draw));
}

/// Adds `amount` of one column to the next.
Def::In leaning(Draw& draw, Number amount) {
  Def::In in = composed(draw, V3{1, 1, 1} * draw.real(0.2L, 5), any_rotation(draw));
  const std::size_t j = draw.index(3);
  for (std::size_t i = 0; i < 3; ++i) {
    in.matrix.rows[i][(j + 1) % 3] += amount * in.matrix.rows[i][j];
  }
  return in;
}

}  // namespace

Operation define() {
  return Def("The translation, scale and rotation that make up a matrix.", answer)
      .bounded(bound.ulps, "each scale, and of 1 for the rotation")
      .cost(10)
      .not_unique({ordinary, mirrored_scale})
      .singularity([](const Def::In& in) { return determinant_of(in).approximate(); })
      .kinds({Kind::ok, Kind::sheared}, {Kind::singular})
      .margins([](const Def::In& in, Kind claimed) {
        return claimed == Kind::singular ? Margins{{determinant_of(in).approximate()}} : Margins();
      })
      .regime("random",
              [](Draw& draw) { return composed(draw, positive_scale(draw), draw.rotation()); })
      .regime("special_turns",
              [](Draw& draw) {
                return with_factors(draw, {1, 1, 1});
              })
      .regime(
          "grid",
          [](Draw& draw) {
            const Q turn = draw.pick({Q{0, 0, 0, 1}, Q{1, 0, 0, 0}, Q{0, 1, 0, 1}, Q{1, 1, 1, 1}});
            Def::In in = composed(draw, draw.small3(), turn);
            in.matrix.rows[0][3] = in.matrix.rows[1][3] = in.matrix.rows[2][3] = draw.small();
            return in;
          })
      .regime(mirrored_scale,
              [](Draw& draw) {
                return with_factors(draw, draw.pick<V3>({{-1, 1, 1}, {-1, -1, -1}}));
              })
      .regime(
          "small_scale",
          [](Draw& draw) {
            return composed(draw, V3{1, 1, 1} * std::exp2(draw.real(-12, -2)), any_rotation(draw));
          })
      .regime(singular,
              [](Draw& draw) {
                return with_factors(draw, {0, 1, draw.sign()});
              })
      .regime(sheared,
              [](Draw& draw) {
                return leaning(draw, draw.one_in(2) ? draw.real(-2, 2) : draw.slight());
              })
      .regime("barely_sheared",
              [](Draw& draw) {
                return leaning(draw,
                               (bounds::shear_ulps + draw.small() / 4) * epsilon_of(draw.type()));
              })
      .regime(projective,
              [](Draw& draw) {
                Def::In in = with_factors(draw, {1, 1, 1});
                in.matrix.rows[3][draw.index(4)] += draw.factor();
                return in;
              })
      .equation("recomposes", "gives parts that do not multiply back to the matrix", recomposes)
      .equation("keeps_translation", "changes the translation", keeps_translation)
      .always("unit_length", "gives a quaternion that is not of unit length",
              [](const Def::Seen& seen) { return has_unit_length(seen.got.rotation, bound.ulps); })
      .relation("there_and_back", "does not get its answer back from affine_compose_3d's matrix",
                there_and_back)
      .in_world_units({"keeps_translation"})
      .fix({"kind"},
           "A small scale has a tiny determinant and is not singular. Normalise the columns "
           "first, and compare with zero and not with an epsilon.")
      .fix({"mirrored"},
           "If the determinant is negative, negate one scale and its column before taking "
           "the rotation.")
      .fix(
          "Take each scale as its column's length, and the rotation from the normalised "
          "columns by Shepperd's method.");
}

}  // namespace plumbline::properties::affine_decompose_3d
