#include "fuzz/world.hpp"

#include <cmath>

#include "check/draw/generate.hpp"
#include "check/draw/world.hpp"
#include "check/model/scene.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

bool has_size(Quantity quantity) { return is_spatial(quantity) || has_free_size(quantity); }

/// The planes' normals are one group, but each is a direction of its own.
bool has_short_direction(const Scene& scene, const Group& group, const World& world) {
  if (group.quantity != Quantity::bearing || group.members.size() % 3 != 0) {
    return false;
  }
  for (auto first = group.members.begin(); first != group.members.end(); first += 3) {
    const Number size = scene.largest({group.field, group.quantity, {first, first + 3}});
    if (size != 0 && size < world.min) {
      return true;
    }
  }
  return false;
}

bool fits(const Scene& scene, const Group& group, const World& world) {
  const Number most = group.quantity == Quantity::inverse_length ? 1 / world.min : world.max;
  return (group.quantity == Quantity::offset || scene.largest(group) <= most) &&
         !has_short_direction(scene, group, world);
}

}  // namespace

std::optional<Record> admitted(const Target& target, const World& world, Record in) {
  if (world.is_full()) {
    return in;
  }
  if (!all_finite(in.numbers)) {
    return std::nullopt;
  }

  Scene scene(target.op->inputs, std::move(in));
  fit_into_world(scene, world, target.op->feature(scene.record()));

  for (const Group& group : scene.groups()) {
    if (!fits(scene, group, world)) {
      return std::nullopt;
    }
    // Below an ulp of the group, a number is rounding noise at most.
    const Number noise = std::max(world.min, scene.largest(group)) * epsilon_of(target.type) / 2;
    for (const std::uint32_t member : group.members) {
      if (has_size(group.quantity) && std::fabs(scene[member]) < noise) {
        scene[member] = 0;
      }
    }
  }

  Record inside = scene.rounded(target.type);
  return trespasses(*target.op, inside, world) == 0 ? std::optional(std::move(inside))
                                                    : std::nullopt;
}

}  // namespace plumbline::fuzz
