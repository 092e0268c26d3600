#include "properties/animation/chain.hpp"

namespace plumbline::properties::fabrik {
namespace {

using Def = Definition<ops::Fabrik>;

/// A pass visits every joint. A subject in the tool's own process has no timeout, and this many
/// visits take it about a second.
constexpr std::int64_t most_visits = 10'000'000;

std::string_view malformed(const Chain& in) {
  if (in.joints ? in.root || in.lengths : !in.root || !in.lengths) {
    return "joints: give either joints, or root and lengths";
  }
  const std::int64_t joints = in.joints ? std::ssize(*in.joints) : std::ssize(*in.lengths) + 1;
  if (in.iterations * joints > most_visits) {
    return "iterations: times the number of joints, it is more than the limit of 10,000,000";
  }

  const Coordinates& sample = in.root              ? *in.root
                              : in.joints->empty() ? in.target
                                                   : in.joints->front();
  return sample.size() == in.target.size() ? ""
                                           : "target: must have as many coordinates as the chain";
}

bool is_valid(const Chain& in) {
  const bool chain = in.joints ? !in.joints->empty()
                               : std::all_of(in.lengths->begin(), in.lengths->end(),
                                             [](Number x) { return x >= 0; });
  return chain && in.iterations >= 0 && in.tolerance >= 0;
}

/// Whether the caller allows all that it takes to reach any reachable target.
bool must_arrive(const Chain& in) {
  return in.iterations >= bounds::fabrik_passes && in.closed_form.value_or(true);
}

/// Whether some pose, or its distance from the target, could be too large for the type.
bool may_overflow(const Reach& reach, const Precision& precision) {
  return precision.overflows(std::max(reach.size, reach.distance + reach.total));
}

bool is_straight(const Chain& in) {
  const auto from_root = [&](const Coordinates& point) {
    return exact(in_space(point)) - exact(in_space(in.joints->front()));
  };
  return !in.joints ||
         std::all_of(in.joints->begin(), in.joints->end(), [&](const Coordinates& joint) {
           return is_zero(cross(from_root(joint), from_root(in.target)));
         });
}

InputClass class_of(const Chain& in, const Reach& reach) {
  if (reach.gap() > 0) {
    return reach.distance > reach.total ? too_far : too_close;
  }
  if (std::find(reach.lengths.begin(), reach.lengths.end(), 0) != reach.lengths.end()) {
    return zero_length_bone;
  }
  if (in.joints && std::find(in.joints->begin(), in.joints->end(), in.target) != in.joints->end()) {
    return target_on_joint;
  }
  if (reach.distance > 0.999L * reach.total) {
    return nearly_full_reach;
  }
  return is_straight(in) ? straight_chain : within_reach;
}

/// The class `straight` has every chain on the line to its target, whichever way its bones point.
std::string_view phrase(const Chain& in, InputClass input) {
  if (input.id != straight_chain.id || !in.joints) {
    return {};
  }

  const V3 aim = in_space(in.target) - in_space(in.joints->front());
  bool forward = false;
  bool back = false;
  for (std::size_t joint = 1; joint < in.joints->size(); ++joint) {
    const Number along =
        dot(aim, in_space((*in.joints)[joint]) - in_space((*in.joints)[joint - 1]));
    forward = forward || along > 0;
    back = back || along < 0;
  }
  if (!back) {
    return {};
  }
  return forward ? "a chain folded along the line to its target"
                 : "a straight chain that points away from its target";
}

/// The one pose that is nearest a target too far.
ops::Rows<Expected> stretched(const Chain& in, const Reach& reach, const Precision& precision) {
  ops::Rows<Expected> joints;
  Exact along;
  for (std::size_t joint = 0; joint <= reach.lengths.size(); ++joint) {
    along = joint == 0 ? along : along + reach.lengths[joint - 1];
    std::vector<Expected>& point = joints.emplace_back();
    for (std::size_t axis = 0; axis < in.target.size(); ++axis) {
      const Ratio offset(along * (Exact(in.target[axis]) - reach.root[axis]), reach.distance);
      point.push_back(
          precision.within(offset + reach.root[axis], {bounds::fabrik_reach_ulps, reach.size}));
      point.back().radius = 0x1p-61L * along.approximate();
    }
  }
  return joints;
}

/// The kind is left open within rounding of a limit, where the invariants hold it to the pose.
Def::ExactAnswer answer(const Chain& in, const Precision& precision) {
  if (!is_valid(in)) {
    return {bad_argument, {Kind::invalid}};
  }

  const Reach reach(in);
  Def::ExactAnswer result{class_of(in, reach), {}, Demand::any_answer};
  if (may_overflow(reach, precision)) {
    return result;
  }

  const Number slack = bounds::fabrik_reach_ulps * precision.ulp(reach.size);
  const Number reporting = bounds::fabrik_error_ulps * precision.ulp(reach.gap());
  if (reach.gap() > in.tolerance + slack + reporting) {
    const bool far = reach.distance > reach.total;
    result.out.kind = far ? Kind::too_far : Kind::too_close;
    result.out.joints = far ? std::optional(stretched(in, reach, precision)) : std::nullopt;
  } else if (must_arrive(in) &&
             reach.gap() + slack + (reach.gap() > 0 ? reporting : 0) <= in.tolerance) {
    result.out.kind = Kind::reached;
  }
  return result;
}

const ops::Rows<Number>* pose_of(const Def::Seen& seen) {
  return seen.got.joints && !seen.got.joints->empty() ? &*seen.got.joints : nullptr;
}

Measured same_joints(const Def::Seen& seen) {
  if (!seen.got.joints) {
    return {};
  }
  const bool same = seen.got.joints->size() == Reach(seen.in).lengths.size() + 1 &&
                    seen.got.joints->front().size() == seen.in.target.size();
  return exactly(same ? 0 : 1, 1);
}

Measured keeps_root(const Def::Seen& seen) {
  const Reach reach(seen.in);
  const auto* pose = pose_of(seen);
  return pose != nullptr
             ? Measured(exactly(distance_between(pose->front(), reach.root), reach.size))
             : std::nullopt;
}

Measured keeps_lengths(const Def::Seen& seen) {
  const Reach reach(seen.in);
  const auto* pose = pose_of(seen);
  if (pose == nullptr || pose->size() != reach.lengths.size() + 1) {
    return {};
  }

  Number error = 0;
  for (std::size_t bone = 0; bone < reach.lengths.size(); ++bone) {
    error = std::max(
        error, std::fabs(distance_between((*pose)[bone], (*pose)[bone + 1]) - reach.lengths[bone]));
  }
  return Residual{error, reach.size, bounds::fabrik_length_ulps};
}

Measured comes_nearest(const Def::Seen& seen) {
  const Reach reach(seen.in);
  const auto* pose = pose_of(seen);
  if (pose == nullptr || !must_arrive(seen.in)) {
    return {};
  }

  // A far target's distance is itself known to 2^-61, which is 2^-9 of an ulp of a double.
  const Number allowed = std::max(reach.gap(), seen.in.tolerance) * (1 + 0x1p-60L);
  const Number excess = distance_between(pose->back(), seen.in.target) - allowed;
  const Number reporting = seen.in.tolerance > reach.gap() ? seen.in.tolerance : 0;
  return Residual{std::max(0.0L, excess), reach.size + reporting, bounds::fabrik_reach_ulps};
}

Measured true_error(const Def::Seen& seen) {
  const auto* pose = pose_of(seen);
  if (pose == nullptr || !seen.got.error) {
    return {};
  }
  const Number distance = distance_between(pose->back(), seen.in.target);
  return Residual{std::fabs(*seen.got.error - distance), distance, bounds::fabrik_error_ulps,
                  Reach(seen.in).size};
}

/// For a reply that does not say its error. The subject has measured it with some rounding.
bool tip_is_within_tolerance(const Def::Seen& seen, const Reach& reach) {
  constexpr Number measuring_ulps = 64;
  const auto* pose = pose_of(seen);
  const Number tolerance = seen.in.tolerance;
  return pose == nullptr ||
         distance_between(pose->back(), seen.in.target) <=
             tolerance + measuring_ulps * seen.precision.ulp(reach.size + tolerance);
}

bool kind_fits(const Def::Seen& seen, Kind kind) {
  const Reach reach(seen.in);
  const Number slack = bounds::fabrik_reach_ulps * seen.precision.ulp(reach.size);
  const bool within = seen.got.error && *seen.got.error <= seen.in.tolerance;

  switch (kind) {
    case Kind::out_of_range:
      return may_overflow(reach, seen.precision);
    case Kind::reached:
      return seen.got.error ? within : tip_is_within_tolerance(seen, reach);
    case Kind::too_far:
      return !within && reach.distance > reach.total - slack;
    case Kind::too_close:
      return !within && reach.distance < reach.inner + slack;
    default:
      return kind == Kind::not_converged && !within && reach.gap() <= slack;
  }
}

Measured true_kind(const Def::Seen& seen) {
  return seen.got.kind ? Measured(exactly(kind_fits(seen, *seen.got.kind) ? 0 : 1, 1))
                       : std::nullopt;
}

Measured pass_count(const Def::Seen& seen) {
  const int passes = seen.got.iterations.value_or(0);
  return seen.got.iterations
             ? Measured(exactly(passes - std::clamp(passes, 0, seen.in.iterations), 1))
             : std::nullopt;
}

}  // namespace

Operation define() {
  Def definition("A chain of bones posed so that its tip reaches a target, in 2D or 3D.", answer);
  add_chain_regimes(definition);
  return definition.bounded(bounds::fabrik_length_ulps, "the chain's size in a bone's length")
      .bounded(bounds::fabrik_reach_ulps, "that size in the distance to the target")
      .cost(20)
      .malformed(malformed)
      .kinds({Kind::reached, Kind::too_far, Kind::too_close, Kind::not_converged})
      .equation("same_joints", "gives another number of joints or coordinates", same_joints)
      .equation("keeps_root", "moves the root", keeps_root)
      .equation("keeps_lengths", "stretches a bone", keeps_lengths)
      .equation("comes_nearest", "leaves the tip short of the target", comes_nearest)
      .invariant("true_error", "reports another error than the tip's distance", true_error)
      .invariant("true_kind", "reports a kind that does not fit the pose", true_kind)
      .invariant("pass_count", "makes more passes than it may", pass_count)
      .phrase(phrase)
      .in_world_units({"keeps_root", "keeps_lengths", "comes_nearest", "true_error"})
      .fix({"non_finite", "zero_length_bone", "target_on_joint"},
           "Two joints at one place give 0/0. Keep the bone's last direction when the "
           "distance is zero, and skip bones of zero length.")
      .fix({"straight", "too_close", "too_far"},
           "No pass can bend a chain that lies along the line to its target. Move a joint "
           "off that line first, and pose the chain directly for a target out of reach.")
      .fix(
          "If the passes converge slowly, as they do near full reach, finish in closed form: from "
          "root to tip, turn each bone just enough that the rest can reach.");
}

}  // namespace plumbline::properties::fabrik
