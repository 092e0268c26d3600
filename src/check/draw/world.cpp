#include "check/draw/world.hpp"

#include <algorithm>
#include <cmath>

namespace plumbline::check {
namespace {

/// A shape of fewer ulps of the scene than this is a point that rounding has smeared, and no
/// feature.
constexpr Number smeared_ulps = 16;

/// The smallest feature, of the scene or of one of the operation's shapes; 0 if there is none.
Number smallest_size(const Operation& op, Type type, const Scene& scene) {
  const Number smeared = is_integer(type) ? 0 : smeared_ulps * ulp_of(type, scene.extent());
  std::vector<Number> features = op.features(scene.record());
  features.push_back(scene.smallest_feature());

  Number smallest = std::max(scene.extent(), features.back());
  for (const Number feature : features) {
    smallest = feature > smeared ? std::min(smallest, feature) : smallest;
  }
  return smallest;
}

/// The planes' normals are one group, but each is a direction of its own.
Number shortest_direction(const Scene& scene, const Group& group) {
  Number shortest = scene.largest(group);
  if (group.quantity == Quantity::pure_direction && group.members.size() % 3 == 0) {
    for (auto first = group.members.begin(); first != group.members.end(); first += 3) {
      const Number size = scene.largest({group.field, group.quantity, {first, first + 3}});
      shortest = size == 0 ? shortest : std::min(shortest, size);
    }
  }
  return shortest;
}

bool is_below(const World& world, Number size) { return size != 0 && size < world.min; }

/// A pure number, such as a w or an angle, has no limit in world units. But one far below the
/// rounding of 1 only makes quotients overflow.
bool is_vanishing(Type type, const Scene& scene, const Group& group) {
  const bool pure = group.quantity == Quantity::parameter || group.quantity == Quantity::angle ||
                    group.quantity == Quantity::inverse_length;
  const Number size = scene.largest(group);
  return pure && size != 0 && size < epsilon_of(type) * epsilon_of(type);
}

bool fits_world(const World& world, const Scene& scene, const Group& group) {
  const Number most = group.quantity == Quantity::inverse_length ? 1 / world.min : world.max;
  return (group.quantity == Quantity::offset || scene.largest(group) <= most) &&
         !(has_free_size(group.quantity) && is_below(world, shortest_direction(scene, group)));
}

}  // namespace

void fit_into_world(const Operation& op, Type type, const World& world, Scene& scene) {
  const auto fit = [&](Number smallest, Number largest) {
    const Number up =
        is_below(world, smallest) ? factor_to(smallest, std::ilogb(world.min) + 2) : 1;
    return largest * up > world.max ? factor_to(largest, std::ilogb(world.max)) : up;
  };

  scene.scale(fit(smallest_size(op, type, scene), scene.extent()));
  for (const Group& group : scene.groups()) {
    if (has_free_size(group.quantity)) {
      scene.resize(group, fit(shortest_direction(scene, group), scene.largest(group)));
    }
  }
}

int rules_broken(const Operation& op, Type type, const World& world, const Record& in) {
  if (world.is_full()) {
    return 0;
  }

  const Scene scene(op.inputs, in);
  int count = (scene.extent() > world.max ? 1 : 0) +
              (is_below(world, smallest_size(op, type, scene)) ? 1 : 0);
  for (const Group& group : scene.groups()) {
    count += fits_world(world, scene, group) && !is_vanishing(type, scene, group) ? 0 : 1;
  }
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const Interval range = op.inputs[field].range;
    for (const Number x : numbers_of(in, field)) {
      count += x < range.low || x > range.high ? 1 : 0;
    }
  }
  return count;
}

}  // namespace plumbline::check
