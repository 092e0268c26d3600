#include "check/draw/stresses.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

Number power(int exponent) { return oracle::scaled(1.0L, exponent); }

int top_exponent(const Draw& draw) {
  return draw.world().is_full() ? std::ilogb(largest_of(draw.type()) - 1) + 1
                                : std::ilogb(draw.world().max);
}

int bottom_exponent(const Draw& draw) {
  return std::ilogb(std::max(draw.world().min, smallest_of(draw.type()))) + 2;
}

/// An exponent between 0 and `end`: at the end itself, where squares leave the range, or anywhere.
int exponent_toward(Draw& draw, int end) {
  const int inward = end > 0 ? -draw.integer(0, 2) : draw.integer(0, 2);
  if (!draw.world().is_full() || is_integer(draw.type()) || draw.one_in(4)) {
    return end + inward;
  }
  return static_cast<int>(end * (draw.one_in(3) ? draw.real(0.45L, 0.55L) : draw.real(0.1L, 1)));
}

/// Takes the scene, the groups of free size, or both, to about 2^exponent.
void scale_to(Scene& scene, Draw& draw, int exponent, Number scene_size) {
  const int part = scene_size == 0 ? 2 : draw.integer(0, 2);
  if (part != 2 || is_integer(draw.type())) {
    scene.scale(factor_to(scene_size, exponent));
  }

  for (const Group& group : scene.groups()) {
    const bool too_large = scene.largest(group) >= power(top_exponent(draw));
    if (has_free_size(group.quantity) && (part != 0 || too_large)) {
      scene.resize(group, factor_to(scene.largest(group), exponent));
    }
  }
}

void tiny(Scene& scene, Draw& draw) {
  const int normal = draw.world().is_full() ? digits_of(draw.type()) : 0;
  scale_to(scene, draw, exponent_toward(draw, bottom_exponent(draw) + normal),
           scene.smallest_feature());
}

void huge(Scene& scene, Draw& draw) {
  scale_to(scene, draw, exponent_toward(draw, top_exponent(draw)), scene.extent());
}

void subnormal(Scene& scene, Draw& draw) {
  const int exponent = bottom_exponent(draw) + draw.integer(0, digits_of(draw.type()) - 3);
  scale_to(scene, draw, exponent, scene.extent());
}

void far(Scene& scene, Draw& draw) {
  const int size = std::ilogb(std::max(scene.extent(), smallest_of(draw.type())));
  const int exponent = is_integer(draw.type()) || !draw.world().is_full()
                           ? top_exponent(draw) - draw.integer(1, 6)
                           : size + draw.integer(4, digits_of(draw.type()) - 2);

  const auto offset = [&] { return draw.round(draw.real(-1, 1) * power(exponent)); };
  scene.translate({offset(), offset(), offset()});
}

/// Calls `change` on one to three numbers.
template <class Change>
void change_some(Scene& scene, Draw& draw, bool units_too, const Change& change) {
  std::vector<const Group*> groups;
  for (const Group& group : scene.groups()) {
    if (units_too || group.quantity != Quantity::unit) {
      groups.push_back(&group);
    }
  }

  for (int count = groups.empty() ? 0 : draw.integer(1, 3); count > 0; --count) {
    const Group& group = *groups[draw.index(groups.size())];
    Number& x = scene[group.members[draw.index(group.members.size())]];
    x = change(draw.round(x), group);
  }
}

void nudged(Scene& scene, Draw& draw) {
  change_some(scene, draw, true, [&](Number x, const Group& group) {
    // In a limited world a zero vector must not become a feature far below the smallest.
    const Number size = scene.largest(group);
    if (size == 0 && !draw.world().is_full() && group.quantity != Quantity::angle &&
        group.quantity != Quantity::parameter) {
      return x;
    }
    if (group.quantity == Quantity::unit) {
      return x + draw.sign() * ulp_of(draw.type(), size);
    }
    const bool by_group = size != 0 && (draw.one_in(2) || (x == 0 && !draw.world().is_full()));
    return by_group ? x + draw.factor() * ulp_of(draw.type(), size) : draw.nudged(x);
  });
}

void mixed_scales(Scene& scene, Draw& draw) {
  const int span =
      draw.pick({digits_of(draw.type()), top_exponent(draw) / 4, top_exponent(draw) - 16});
  const bool by_group = draw.one_in(2);

  for (const Group& group : scene.groups()) {
    const int shared = draw.integer(-span, span);
    for (const std::uint32_t member : group.members) {
      if (group.quantity != Quantity::unit) {
        scene[member] *= power(by_group ? shared : draw.integer(-span, span));
      }
    }
  }
}

void extreme(Scene& scene, Draw& draw) {
  const Type type = draw.type();
  const auto value = [&](Number, const Group&) {
    const Number largest = largest_of(type);
    const Number least_normal = is_integer(type) ? 2 : smallest_of(type) / epsilon_of(type);
    const Number size =
        draw.pick<Number>({0, 1, smallest_of(type), least_normal, largest / 2, largest,
                           largest - ulp_of(type, largest), -lowest_of(type)});
    return size * draw.sign();
  };

  for (int rounds = draw.pick({1, 3, 12}); rounds > 0; --rounds) {
    change_some(scene, draw, false, value);
  }
}

void not_finite(Scene& scene, Draw& draw) {
  using Limits = std::numeric_limits<Number>;
  change_some(scene, draw, true, [&](Number, const Group&) {
    return draw.pick({Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()});
  });
}

/// What an input must have for a stress to apply. A `loose_number` is not a corner of a polygon.
enum class Needs : std::uint8_t { nothing, size, position, loose_number };

struct StressRule {
  Stress stress;
  Needs needs;
  bool floats_only;
  bool full_world_only;
};

constexpr std::array<StressRule, 8> stress_rules{{
    {{"nudged", nudged}, Needs::nothing, false, false},
    {{"far", far}, Needs::position, false, false},
    {{"tiny", tiny}, Needs::size, true, false},
    {{"huge", huge}, Needs::size, false, false},
    {{"subnormal", subnormal}, Needs::size, true, true},
    {{"mixed_scales", mixed_scales}, Needs::size, true, true},
    {{"extreme", extreme}, Needs::size, false, true},
    {{"non_finite", not_finite}, Needs::loose_number, true, true},
}};

bool meets(const Operation& op, Needs needs) {
  return std::any_of(op.inputs.begin(), op.inputs.end(), [needs](const Field& field) {
    if (needs == Needs::loose_number) {
      return !field.polygon;
    }
    if (needs == Needs::position) {
      return field.role == Role::point || field.role == Role::plane ||
             field.role == Role::transform;
    }
    return needs == Needs::nothing ||
           (field.role != Role::rotation && field.role != Role::rotation_matrix &&
            field.role != Role::angle);
  });
}

}  // namespace

std::vector<Stress> stresses_for(const Operation& op, Type type, const World& world) {
  std::vector<Stress> stresses;
  for (const StressRule& rule : stress_rules) {
    if (meets(op, rule.needs) && !(rule.floats_only && is_integer(type)) &&
        !(rule.full_world_only && !world.is_full())) {
      stresses.push_back(rule.stress);
    }
  }
  return stresses;
}

}  // namespace plumbline::check
