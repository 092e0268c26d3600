#include "properties/transform/matrices.hpp"

namespace plumbline::properties::affine_compose_2d {
namespace {

using Def = Definition<ops::AffineCompose2d>;

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Ball cosine = cos(precision.ball(in.angle));
  const Ball sine = sin(precision.ball(in.angle));
  const auto entry = [&](const Ball& turn, Number scale) {
    return precision.within(turn * precision.ball(scale),
                            {bounds::affine_compose_2d_ulps, std::fabs(scale)});
  };

  const Mat3<Expected> matrix{
      {{entry(cosine, in.scale.x), entry(-sine, in.scale.y), in.translation.x},
       {entry(sine, in.scale.x), entry(cosine, in.scale.y), in.translation.y},
       {0, 0, 1}}};
  return {class_of_scale({in.scale.x, in.scale.y}), {matrix}};
}

/// Scaling after the turn would stretch the rows instead.
Measured scale_first(const Def::Seen& seen) {
  if (!seen.got.matrix) {
    return {};
  }

  const auto& m = seen.got.matrix->rows;
  const V2 lengths{length_of(V2{m[0][0], m[1][0]}), length_of(V2{m[0][1], m[1][1]})};
  const V2 scale{std::fabs(seen.in.scale.x), std::fabs(seen.in.scale.y)};
  return Residual{size_of(lengths - scale), size_of(scale), 2 * bounds::affine_compose_2d_ulps};
}

Holds origin_to_translation(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto moved =
      out.matrix ? caller.run<ops::Transform2d>({*out.matrix, {0, 0, 1}}) : std::nullopt;
  return moved ? Holds(agree(moved->v, {V3{in.translation.x, in.translation.y, 1}})) : Holds();
}

Def::In with_angle(Draw& draw, Number angle, V2 signs = {1, 1}) {
  const V3 scale = positive_scale(draw);
  return {draw.point2(), {scale.x * signs.x, scale.y * signs.y}, angle};
}

}  // namespace

Operation define() {
  return Def("The matrix that scales, then turns, then translates in the plane.", answer)
      .bounded(bounds::affine_compose_2d_ulps, "the column's scale")
      .cost(2)
      .regime("random", [](Draw& draw) { return with_angle(draw, draw.real(-7, 7)); })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small2(), draw.small2(), draw.small()};
              })
      .regime("quarter_turns", [](Draw& draw) { return with_angle(draw, draw.special_angle()); })
      .regime("small_angle", [](Draw& draw) { return with_angle(draw, draw.slight()); })
      .regime("huge_angle", [](Draw& draw) { return with_angle(draw, draw.huge_angle()); })
      .regime(mirrored_scale,
              [](Draw& draw) {
                return with_angle(draw, draw.real(-7, 7), V2{1, -1} * draw.sign());
              })
      .regime(zero_scale,
              [](Draw& draw) {
                return with_angle(draw, draw.real(-7, 7), draw.pick<V2>({{0, 1}, {1, 0}, {0, 0}}));
              })
      .invariant("scale_first", "does not scale before it turns", scale_first)
      .relation("translate_last", "does not move the origin by the translation",
                origin_to_translation)
      .fix(
          "Multiply T R S, so that the scale applies to the rotation's columns and the "
          "translation is left as it is.");
}

}  // namespace plumbline::properties::affine_compose_2d
