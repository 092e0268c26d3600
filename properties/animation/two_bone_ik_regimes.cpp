#include "properties/animation/two_bone_ik.hpp"

namespace plumbline::properties::two_bone_ik {
namespace {

/// The bones alone, which are often of equal length.
Def::In bones(Draw& draw) {
  const Number length = draw.round(draw.real(0.25L, 1.5L));
  return {draw.one_in(3) ? V3{} : draw.point3(),
          length,
          draw.one_in(3) ? length : draw.round(draw.real(0.25L, 1.5L)),
          {},
          draw.point3()};
}

/// `share` is 0 where the limb is folded flat, and 1 at full reach.
Def::In aimed(Draw& draw, Def::In in, Number share) {
  const Number least = std::fabs(in.length1 - in.length2);
  const Number distance = least + share * (in.length1 + in.length2 - least);
  in.target = draw.round(in.root + directions::any_unit(draw) * distance);
  return in;
}

Def::In bent(Draw& draw) { return aimed(draw, bones(draw), draw.real(0.05L, 0.95L)); }

/// A target at exactly the distance `length1`, with the pole anywhere.
Def::In at_whole_distance(Draw& draw) {
  using Quadruple = std::array<Number, 4>;
  const auto [x, y, z, distance] =
      draw.pick<Quadruple>({{0, 0, 2, 2}, {0, 3, 4, 5}, {1, 2, 2, 3}, {2, 3, 6, 7}});
  std::array aim{x * draw.sign(), y * draw.sign(), z * draw.sign()};
  draw.shuffle(aim);

  const Number step = size_of(draw.step3());
  const V3 root = draw.lattice3();
  return {root, distance * step, step, root + vector_of(aim) * step, draw.lattice3()};
}

Def::In in_either_order(Draw& draw, Def::In in) {
  if (draw.one_in(2)) {
    std::swap(in.length1, in.length2);
  }
  return in;
}

/// `sense` is 1 for a straight limb, and -1 for one that is folded flat.
Def::In at_a_limit(Draw& draw, Number sense) {
  Def::In in = at_whole_distance(draw);
  in.length1 -= sense * in.length2;
  return in_either_order(draw, in);
}

Def::In inside_fold(Draw& draw) {
  Def::In in = bones(draw);
  in.length1 += in.length2;
  const Number distance = (in.length1 - in.length2) * draw.real(0.05L, 0.95L);
  in.target = in.root + directions::any_unit(draw) * distance;
  return in_either_order(draw, in);
}

Def::In with_zero_bone(Draw& draw) {
  Def::In in = draw.one_in(2) ? at_whole_distance(draw) : bent(draw);
  in.length1 = draw.one_in(4) ? 0 : in.length1;
  in.length2 = 0;
  return in_either_order(draw, in);
}

Def::In with_short_bone(Draw& draw) {
  Def::In in = bones(draw);
  in.length2 = draw.round(std::fabs(draw.slight()));
  return in_either_order(draw, aimed(draw, in, draw.real(0, 1)));
}

Def::In near_the_root(Draw& draw, Number distance) {
  Def::In in = bones(draw);
  in.length2 = draw.one_in(2) ? in.length1 : in.length2;
  in.target = in.root + directions::any_unit(draw) * distance;
  in.pole = draw.one_in(4) ? in.root : in.pole;
  return in;
}

/// The pole may be on the root or the target.
Def::In with_pole_on_line(Draw& draw) {
  const V3 root = draw.lattice3();
  const V3 aim = draw.one_in(2) ? draw.axis() : draw.step3();
  const Number length = size_of(aim);
  return {root, length, length * draw.pick({1.0L, 1.5L}), root + aim,
          root + aim * draw.integer(-2, 3)};
}

Def::In with_pole_near_line(Draw& draw) {
  Def::In in = bent(draw);
  const V3 aim = in.target - in.root;
  const V3 offset = aim == V3{} ? aim : directions::tilted(draw, aim, draw.slight());
  in.pole = in.root + offset * (draw.sign() * draw.real(0.25L, 3));
  return in;
}

}  // namespace

void add_regimes(Def& definition) {
  definition.regime(within_reach, bent)
      .regime("grid",
              [](Draw& draw) {
                return Def::In{draw.small3(), std::fabs(draw.factor()), std::fabs(draw.factor()),
                               draw.small3(), draw.small3()};
              })
      .regime(full_reach, [](Draw& draw) { return at_a_limit(draw, 1); })
      .regime("near_full_reach",
              [](Draw& draw) { return aimed(draw, bones(draw), 1 + draw.slight()); })
      .regime(folded, [](Draw& draw) { return at_a_limit(draw, -1); })
      .regime("near_fold", [](Draw& draw) { return aimed(draw, bones(draw), draw.slight()); })
      .regime(too_far,
              [](Draw& draw) {
                return aimed(draw, bones(draw), draw.pick({1.25L, 2.0L, 100.0L}));
              })
      .regime(too_close, inside_fold)
      .regime(zero_length_bone, with_zero_bone)
      .regime("short_bone", with_short_bone)
      .regime(target_on_root, [](Draw& draw) { return near_the_root(draw, 0); })
      .regime("near_root", [](Draw& draw) { return near_the_root(draw, draw.slight()); })
      .regime(pole_on_line, with_pole_on_line)
      .regime(pole_near_line, with_pole_near_line)
      .regime(negative_length, [](Draw& draw) {
        Def::In in = bent(draw);
        in.length1 = -in.length1;
        return in_either_order(draw, in);
      });
}

}  // namespace plumbline::properties::two_bone_ik
