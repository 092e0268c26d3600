#include "properties/animation/two_bone_ik.hpp"

namespace plumbline::properties::two_bone_ik {
namespace {

constexpr Number ulps = bounds::two_bone_ik_ulps;

/// The middle joint is on the circle where two spheres meet: one about the root, and one about the
/// target.
struct Limb {
  explicit Limb(const Def::In& in)
      : aim(exact(in.target) - exact(in.root)),
        square(dot(aim, aim)),
        first(Exact(in.length1) * in.length1),
        plane(square + first - Exact(in.length2) * in.length2),
        circle(4 * square * first - plane * plane),
        distance(std::sqrt(square.approximate())) {}

  Vector<3> aim;
  Exact square, first;

  /// The circle's plane is `plane / (2 square)` of the way to the target.
  Exact plane;

  /// The circle's squared radius, times 4 square. It is negative where the spheres do not meet.
  Exact circle;

  Number distance;
};

Kind kind_of_limb(const Def::In& in, const Limb& limb) {
  if (limb.circle.sign() >= 0) {
    return Kind::reached;
  }
  const Exact longer = std::max(in.length1, in.length2);
  return limb.square > longer * longer ? Kind::too_far : Kind::too_close;
}

bool is_valid(const Def::In& in) { return in.length1 >= 0 && in.length2 >= 0; }
Kind kind_of(const Def::In& in) { return kind_of_limb(in, Limb(in)); }

Number size_of_limb(const Def::In& in) { return in.length1 + in.length2 + size_of(in.root); }
Number size_of_scene(const Def::In& in) {
  return std::max({size_of_limb(in), size_of(in.target), size_of(in.pole)});
}

Vector<3> to_pole(const Def::In& in) { return exact(in.pole) - exact(in.root); }

/// How far the target is beyond full reach, and how far inside the folded limb's.
std::array<Number, 2> gaps_of(const Def::In& in) {
  const Number distance = length_of(in.target - in.root);
  return {distance - (in.length1 + in.length2), std::fabs(in.length1 - in.length2) - distance};
}

InputClass class_of_reached(const Def::In& in, const Limb& limb, const Vector<3>& bend) {
  const bool stretched = limb.distance > std::max(in.length1, in.length2);
  if (limb.circle.is_zero()) {
    return stretched ? full_reach : folded;
  }

  const Number off_line = norm(bend) / limb.square.approximate();
  if (off_line <= directions::small_sine * length_of(in.pole - in.root)) {
    return off_line == 0 ? pole_on_line : pole_near_line;
  }

  // The triangle's area is sqrt(circle) / 4, which gives the sine at the middle joint.
  const Number sine = std::sqrt(limb.circle.approximate()) / (2 * in.length1 * in.length2);
  if (sine < 4 * directions::small_sine) {
    return stretched ? nearly_full_reach : nearly_folded;
  }
  return within_reach;
}

InputClass class_of(const Def::In& in, const Limb& limb, Kind kind, const Vector<3>& bend) {
  if (limb.square.is_zero()) {
    return target_on_root;
  }
  if (in.length1 == 0 || in.length2 == 0) {
    return zero_length_bone;
  }
  if (kind == Kind::reached) {
    return class_of_reached(in, limb, bend);
  }
  return kind == Kind::too_far ? too_far : too_close;
}

struct Pose {
  V3 middle, tip;
};

/// Empty where many poses are right.
std::optional<Pose> pose_of(const Def::In& in, const Limb& limb, Kind kind, const Vector<3>& bend) {
  if (limb.square.is_zero() || (limb.circle.sign() > 0 && is_zero(bend))) {
    return std::nullopt;
  }

  if (kind != Kind::reached) {
    const V3 forward = directions::unit_along(limb.aim);
    const Number first =
        kind == Kind::too_close && in.length1 < in.length2 ? -in.length1 : in.length1;
    const Number second = kind == Kind::too_close && first > in.length2 ? -in.length2 : in.length2;
    return Pose{in.root + forward * first, in.root + forward * (first + second)};
  }

  const auto centre = point_at(exact(in.root), limb.aim, Ratio(limb.plane, 2 * limb.square));
  V3 middle{centre[0].approximate(), centre[1].approximate(), centre[2].approximate()};
  if (!limb.circle.is_zero()) {
    const Ratio factor(limb.circle, 4 * limb.square * dot(bend, bend));
    middle = middle + approximate(bend) * std::sqrt(factor.approximate());
  }
  return Pose{middle, in.target};
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  if (!is_valid(in)) {
    return {negative_length, {Kind::invalid}};
  }

  const Limb limb(in);
  const Kind kind = kind_of_limb(in, limb);
  const Vector<3> bend = directions::rejection(to_pole(in), limb.aim);
  const InputClass input = class_of(in, limb, kind, bend);
  const Bound bound{ulps, size_of_limb(in)};
  const Def::ExactAnswer left_open{directions::may_overflow, {}, Demand::any_answer};

  const std::optional<Pose> pose = pose_of(in, limb, kind, bend);
  if (!pose) {
    return precision.overflows(bound.scale) ? left_open
                                            : Def::ExactAnswer{input, {kind}, Demand::any_answer};
  }

  const Number excess =
      std::max(size_of(pose->middle), size_of(pose->tip)) - largest_of(precision.type());
  if (excess > 0) {
    return excess > 2 * ulps * precision.ulp(bound.scale)
               ? Def::ExactAnswer{result_overflows, {Kind::out_of_range}}
               : left_open;
  }

  const Bound of_tip{kind == Kind::reached ? 0 : ulps, kind == Kind::reached ? 0 : bound.scale};
  return {input,
          {kind, directions::close_to(pose->middle, bound, precision),
           directions::close_to(pose->tip, of_tip, precision)}};
}

/// The pole matters only within reach.
std::vector<Number> singularities(const Def::In& in) {
  const auto [beyond, inside] = gaps_of(in);
  const Vector<3> aim = exact(in.target) - exact(in.root);
  const Number out_of_reach = std::max(beyond, inside) * size_of_scene(in);
  return {beyond, inside, norm(aim), std::max(norm(cross(aim, to_pole(in))), out_of_reach)};
}

Margins margins(const Def::In& in, Kind claimed) {
  const auto [beyond, inside] = gaps_of(in);
  switch (claimed) {
    case Kind::reached:
      return {{std::max({0.0L, beyond, inside})}};
    case Kind::too_far:
      return {{beyond}};
    case Kind::too_close:
      return {{inside}};
    default:
      return {};
  }
}

Measured keeps_lengths(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.middle) {
    return {};
  }

  const V3 middle = *seen.got.middle;
  const Number first = length_of(middle - in.root) - in.length1;
  const Number second = seen.got.tip ? length_of(*seen.got.tip - middle) - in.length2 : 0;
  return Residual{std::max(std::fabs(first), std::fabs(second)), size_of_limb(in), 2 * ulps,
                  size_of(in.target)};
}

/// With no tip in the reply, the second bone points at the target.
Measured comes_nearest(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.middle && !seen.got.tip) {
    return {};
  }

  const Number miss = seen.got.tip
                          ? length_of(in.target - *seen.got.tip)
                          : std::fabs(length_of(in.target - *seen.got.middle) - in.length2);
  const auto [beyond, inside] = gaps_of(in);
  const Number least = std::max({0.0L, beyond, inside});
  return Residual{std::fabs(miss - least), size_of_limb(in) + least, 2 * ulps, size_of(in.target)};
}

/// The middle joint's distance from the half plane that the line to the target bounds, and that
/// holds the pole. An ulp in a point tilts that half plane as much as the pole is near the line.
Measured bends_to_pole(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  const Vector<3> exact_aim = exact(in.target) - exact(in.root);
  const V3 normal = approximate(cross(exact_aim, to_pole(in)));
  if (!seen.got.middle || normal == V3{}) {
    return {};
  }

  const V3 aim = in.target - in.root;
  const V3 bone = *seen.got.middle - in.root;
  const Number aside = dot(bone, unit_of(normal));
  const Number behind = std::min(0.0L, dot(bone, unit_of(cross(normal, aim))));
  const Number levers = length_of(cross(bone, aim)) + length_of(cross(bone, in.pole - in.root));
  return Residual{std::hypot(aside, behind), size_of_limb(in), 2 * ulps,
                  size_of_scene(in) * (1 + levers / length_of(normal))};
}

/// Solved from the target back to the root, a limb that reaches has the same middle joint.
Holds is_reversible(const Def::In& in, const Def::Out& out, Caller& caller) {
  const Def::In back{in.target, in.length2, in.length1, in.root, in.pole};
  const auto other = out.middle ? caller.run<ops::TwoBoneIk>(back) : std::nullopt;
  if (!other || !other->middle) {
    return {};
  }

  const bool unique =
      out.kind == Kind::reached && !is_zero(cross(exact(in.target) - exact(in.root), to_pole(in)));
  const Number allowed =
      2 * ulps * Precision(caller.type(), 0).ulp(std::max(size_of_limb(in), size_of_limb(back)));
  return agree(other->kind, out.kind) &&
         (!unique || length_of(*other->middle - *out.middle) <= allowed);
}

}  // namespace

Operation define() {
  Def definition("The pose of a limb of two bones that reaches for a target, bent towards a pole.",
                 answer);
  add_regimes(definition);
  return definition.kinds({Kind::reached, Kind::too_far, Kind::too_close})
      .bounded(ulps, "the limb's size")
      .cost(6)
      .features([](const Def::In& in) {
        return std::vector{in.length1, in.length2};
      })
      .singularities(singularities)
      .margins(margins)
      .equation("keeps_lengths", "stretches a bone", keeps_lengths)
      .equation("comes_nearest", "leaves the tip farther from the target than it need be",
                comes_nearest)
      .equation("bends_to_pole", "does not bend towards the pole", bends_to_pole)
      .invariant(
          "true_kind", "reports a kind that does not fit the limb",
          [](const Def::Seen& seen) { return directions::is_kind_or_overflow(seen, kind_of); })
      .relation("reversible", "gives another pose from the target back to the root", is_reversible)
      .in_world_units({"keeps_lengths", "comes_nearest", "bends_to_pole"})
      .fix({"pole_on_line", "nearly_on_line"},
           "Take the bend's direction as cross(cross(aim, pole - root), aim), which stays "
           "perpendicular to the aim however short it is. Only if it is zero, take any "
           "perpendicular direction.")
      .fix({"target_on_root", "zero_length_bone"},
           "A target on the root, or a bone of zero length, gives 0/0 in the law of cosines. Aim "
           "anywhere for such a target, and pose the limb along the aim before dividing by a "
           "length.")
      .fix({"too_far", "too_close"},
           "Pose the limb along the line to a target that is out of reach: straight if it is "
           "beyond l1 + l2, and folded if it is within |l1 - l2|. Clamping the distance short of "
           "those limits leaves a visible bend.")
      .fix(
          "Place the middle joint without acos. At the distance d, it is (d^2 + (l1 - l2)(l1 + "
          "l2)) / 2d along the aim, and sqrt(((l1 + l2)^2 - d^2)(d^2 - (l1 - l2)^2)) / 2d towards "
          "the pole. Take the limb as straight or folded if a factor is negative.");
}

}  // namespace plumbline::properties::two_bone_ik
