#include "fuzz/mutation/world.hpp"

#include <cmath>

#include "check/draw/world.hpp"
#include "check/model/polygon.hpp"
#include "check/model/scene.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

bool has_size(Quantity quantity) {
  return is_spatial(quantity) || has_free_size(quantity) || quantity == Quantity::inverse_length;
}

}  // namespace

std::optional<Record> admitted(const Target& target, const World& world, Record in) {
  const std::span<const Field> fields = target.op->inputs;
  if (world.is_full()) {
    return has_simple_polygons(fields, in) ? std::optional(std::move(in)) : std::nullopt;
  }
  if (!all_finite(in.numbers)) {
    return std::nullopt;
  }

  Scene scene(fields, std::move(in));
  fit_into_world(*target.op, target.type, world, scene);

  for (const Group& group : scene.groups()) {
    // Below an ulp of the group, a number is rounding noise at most.
    const Number noise = std::max(world.min, scene.largest(group)) * epsilon_of(target.type) / 2;
    for (const std::uint32_t member : group.members) {
      if (has_size(group.quantity) && std::fabs(scene[member]) < noise) {
        scene[member] = 0;
      }
    }
  }

  Record inside = scene.rounded(target.type);
  return rules_broken(*target.op, target.type, world, inside) == 0 &&
                 has_simple_polygons(fields, inside)
             ? std::optional(std::move(inside))
             : std::nullopt;
}

}  // namespace plumbline::fuzz
