#include "check/draw/generate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "check/draw/default_regimes.hpp"
#include "check/draw/world.hpp"
#include "check/model/polygon.hpp"
#include "check/model/whole_numbers.hpp"
#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

/// One case in this many of an exact degeneracy is in small whole numbers, where no rounding can
/// excuse a wrong decision.
constexpr int whole_share = 4;

/// The draws that a case may take to come out whole, or to fit into the world.
constexpr std::uint64_t most_draws = 16;

/// Where those leave no polygon simple, the first regime has the rest of these.
constexpr std::uint64_t most_polygon_draws = 256;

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

/// `loose_number` is one that is no corner of a polygon.
enum class Needs : std::uint8_t { nothing, size, position, loose_number };

struct Stress {
  std::string_view name;
  void (*apply)(Scene&, Draw&);
  Needs needs;
  bool floats_only;
  bool full_world_only;
};

constexpr std::array<Stress, 8> stresses{{
    {"nudged", nudged, Needs::nothing, false, false},
    {"far", far, Needs::position, false, false},
    {"tiny", tiny, Needs::size, true, false},
    {"huge", huge, Needs::size, false, false},
    {"subnormal", subnormal, Needs::size, true, true},
    {"mixed_scales", mixed_scales, Needs::size, true, true},
    {"extreme", extreme, Needs::size, false, true},
    {"non_finite", not_finite, Needs::loose_number, true, true},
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

bool is_from_roles(const Regime& regime) { return !regime.from_code; }

/// Those that come from the code are last.
std::vector<Regime> regimes_for(const Operation& op) {
  std::vector<Regime> regimes;
  std::copy_if(op.regimes.begin(), op.regimes.end(), std::back_inserter(regimes), is_from_roles);
  if (regimes.empty()) {
    regimes = default_regimes(op.inputs);
  }
  std::remove_copy_if(op.regimes.begin(), op.regimes.end(), std::back_inserter(regimes),
                      is_from_roles);
  return regimes;
}

}  // namespace

Generator::Generator(const Operation& op, Type type, World world)
    : op_(op),
      type_(type),
      world_(world),
      regimes_(regimes_for(op)),
      bases_(static_cast<std::size_t>(
          std::count_if(regimes_.begin(), regimes_.end(), is_from_roles))) {
  for (const Regime& regime : regimes_) {
    names_.push_back(regime.name);
  }

  for (std::size_t i = 0; i < stresses.size(); ++i) {
    const Stress& stress = stresses[i];
    if (meets(op, stress.needs) && !(stress.floats_only && is_integer(type)) &&
        !(stress.full_world_only && !world.is_full())) {
      names_.push_back(stress.name);
      stresses_.push_back(i);
    }
  }
}

std::optional<Record> Generator::in_whole_numbers(const Regime& regime,
                                                  std::uint64_t stream) const {
  Draw draw(type_, world_, ~stream);
  const bool wanted = regime.reaches && &regime != &regimes_.front() && !is_integer(type_) &&
                      is_decision(op_.outputs.front()) && draw.one_in(whole_share);
  if (!wanted) {
    return std::nullopt;
  }

  // Elimination divides, and is exact only on the very smallest numbers.
  draw.use_whole_numbers(draw.pick({1, 4}));
  for (std::uint64_t tries = 0; tries < most_draws; ++tries) {
    Record in = regime.build(draw);
    if (as_small_integers(op_.inputs, in) && op_.truth(type_, in).input.id == regime.reaches->id) {
      return in;
    }
  }
  return std::nullopt;
}

Record Generator::draw(std::size_t regime, std::uint64_t seed, std::uint64_t index) const {
  const std::uint64_t name = stable_hash(op_.name) + static_cast<std::uint64_t>(type_);
  const std::uint64_t stream =
      (name + seed * 0xd1342543de82ef95) * 0xaf251af3b0f025b5 + index * 0xda942042e4dd58b5;

  // In a very narrow world, some regimes never fit.
  Record in;
  for (std::uint64_t i = 0; i < most_polygon_draws; ++i) {
    in = attempt(i < most_draws ? regime : 0, stream ^ i << 56);
    if ((i + 1 >= most_draws || rules_broken(op_, type_, world_, in) == 0) &&
        has_simple_polygons(op_.inputs, in)) {
      break;
    }
  }
  return in;
}

Record Generator::attempt(std::size_t regime, std::uint64_t stream) const {
  Draw draw(type_, world_, stream);
  const std::size_t own = regimes_.size();
  const Regime& base = regimes_[regime < own ? regime : draw.index(bases_)];
  if (base.from_code) {
    return Scene(op_.inputs, base.build(draw)).rounded(type_);
  }
  std::optional<Record> whole = regime < own ? in_whole_numbers(base, stream) : std::nullopt;
  Scene scene(op_.inputs, whole ? *whole : base.build(draw));

  // The grids stay in small integers, which are the easiest to read.
  if (!is_integer(type_) && (whole || !small_integers(scene.record())) && draw.one_in(2)) {
    scene.scale(power(draw.integer(-6, 10)));
  }
  if (regime >= own) {
    stresses[stresses_[regime - own]].apply(scene, draw);
  }
  if (!world_.is_full()) {
    fit_into_world(op_, type_, world_, scene);
  }

  // Scaling must not overflow by accident; infinities are the business of one regime.
  const Number lowest = lowest_of(type_);
  const Number largest = largest_of(type_);
  for (std::size_t i = 0; i < scene.record().numbers.size(); ++i) {
    if ((scene[i] < lowest || scene[i] > largest) && std::isfinite(scene[i])) {
      scene[i] = std::clamp(scene[i], lowest, largest);
    }
  }
  return std::move(scene).rounded(type_);
}

}  // namespace plumbline::check
