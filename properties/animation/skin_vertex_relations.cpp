#include "properties/animation/skin_vertex.hpp"

namespace plumbline::properties::skin_vertex {
namespace {

/// For what a relation recomputes from rounded numbers.
constexpr Number loose_ulps = 64;

bool near(const std::optional<V3>& a, const std::optional<V3>& b, Number tolerance) {
  return !a || !b || size_of(*a - *b) <= tolerance;
}

/// Whether `changed`, which has the same exact answer, gets the same reply within the bounds.
Holds gives_the_same(const Def::In& changed, const Def::Out& out, Caller& caller) {
  const auto other = out.position ? caller.run<ops::SkinVertex>(changed) : std::nullopt;
  if (!other) {
    return {};
  }

  const Precision precision(caller.type(), 0);
  const Number apart = 2 * bounds::skin_position_ulps * precision.ulp(size_of(*out.position));
  const Number turned = 2 * frame_bound.ulps * precision.ulp(1);
  return agree(out.kind, other->kind) && near(out.position, other->position, apart) &&
         (out.kind == Kind::collapsed ||
          (near(out.normal, other->normal, turned) && near(out.tangent, other->tangent, turned) &&
           near(out.bitangent, other->bitangent, turned)));
}

Holds ignores_order(const Def::In& in, const Def::Out& out, Caller& caller) {
  Def::In changed = in;
  std::reverse(changed.joints.begin(), changed.joints.end());
  std::reverse(changed.weights.begin(), changed.weights.end());
  return in.joints.size() < 2 ? Holds() : gives_the_same(changed, out, caller);
}

Holds ignores_weight_scale(const Def::In& in, const Def::Out& out, Caller& caller) {
  const bool triples_exactly = std::all_of(in.weights.begin(), in.weights.end(), [&](Number w) {
    return round_to(caller.type(), 3 * w) == 3 * w;
  });

  Def::In changed = in;
  for (Number& weight : changed.weights) {
    weight *= triples_exactly ? 3 : 0.25L;
  }
  return gives_the_same(changed, out, caller);
}

Holds bind_pose_is_identity(const Def::In& in, const Def::Out&, Caller& caller) {
  if (why_invalid(in) || in.normal == V3{}) {
    return {};
  }

  Def::In bound = in;
  std::fill(bound.palette.begin(), bound.palette.end(), no_motion);
  bound.object_to_world = no_motion;
  const auto out = caller.run<ops::SkinVertex>(bound);
  if (!out) {
    return {};
  }

  const Precision precision(caller.type(), 0);
  return near(out->position, in.position, precision.ulp(size_of(in.position))) &&
         (out->kind == Kind::collapsed ||
          near(out->normal, unit_of(in.normal), frame_bound.ulps * precision.ulp(1)));
}

bool is_rigid(const M4& matrix, const Precision& precision) {
  M3 linear{};
  for (std::size_t i = 0; i < 3; ++i) {
    std::copy_n(matrix.rows[i], 3, linear.rows[i]);
  }
  return distance_from_orthonormal(linear) <= 4 * precision.epsilon();
}

/// The vertex keeps its distance from the bone's origin, and the normal only turns.
Holds moves_rigidly(const Def::In& in, const Def::Out& out, Caller& caller) {
  const Precision precision(caller.type(), 0);
  if (in.joints.size() != 1 || why_invalid(in) || !out.position || out.kind == Kind::collapsed ||
      !is_rigid(in.palette[in.joints[0]], precision) || !is_rigid(in.object_to_world, precision)) {
    return {};
  }

  Def::In at_origin = in;
  at_origin.position = {};
  const auto origin = caller.run<ops::SkinVertex>(at_origin);
  if (!origin || !origin->position) {
    return {};
  }

  const Number stretch = length_of(*out.position - *origin->position) - length_of(in.position);
  const V3 turned =
      linear_part_times(in.object_to_world, linear_part_times(in.palette[in.joints[0]], in.normal));
  return std::fabs(stretch) <= loose_ulps * precision.ulp(reach_of(in)) &&
         near(out.normal, unit_of(turned), loose_ulps * precision.ulp(1));
}

}  // namespace

void add_relations(Def& definition) {
  definition.relation("influence_order", "depends on the order of the influences", ignores_order)
      .relation("weight_scale", "depends on the scale of the weights", ignores_weight_scale)
      .relation("bind_pose", "moves a vertex in the bind pose", bind_pose_is_identity)
      .relation("rigid", "does not move a vertex rigidly with one rigid bone", moves_rigidly);
}

}  // namespace plumbline::properties::skin_vertex
