#include "exact_run/learned/input_changes.hpp"

#include <algorithm>
#include <cmath>

namespace plumbline::exact_run {

using namespace check;

Number size_of(const Scene& scene) {
  Number size = scene.extent();
  for (const Group& group : scene.groups()) {
    size = group.quantity == Quantity::direction ? std::max(size, scene.largest(group)) : size;
  }
  return size;
}

std::array<Number, 3> to_origin(const Scene& scene, Type type) {
  std::array<Number, 3> offset{};
  Number count = 0;
  for (const Group& group : scene.groups()) {
    for (std::size_t i = 0; group.quantity == Quantity::position && i < group.members.size(); ++i) {
      offset[i] -= scene.record().numbers[group.members[i]];
      count += i == 0 ? 1 : 0;
    }
  }

  const Number ulp = ulp_of(type, scene.extent());
  for (Number& x : offset) {
    x = count == 0 ? 0 : std::rint(x / count / ulp) * ulp;
  }
  return offset;
}

Record changed(const Operation& op, Record in, const InputChange& change) {
  if (change.kind == InputChange::Kind::swapping) {
    const auto first = in.numbers.begin() + in.slots[change.first].offset;
    std::swap_ranges(first, first + in.slots[change.first].count,
                     in.numbers.begin() + in.slots[change.second].offset);
    return in;
  }

  Scene scene(op.inputs, std::move(in));
  change.kind == InputChange::Kind::scaling ? scene.scale(std::scalbn(1.0L, change.exponent))
                                            : scene.translate(change.offset);
  return scene.record();
}

std::vector<int> possible_rules(InputChange::Kind kind, const Field& output) {
  if (kind == InputChange::Kind::swapping) {
    return {1, -1};
  }
  if (kind == InputChange::Kind::moving) {
    return is_decision(output) ? std::vector{-1} : std::vector{-1, 0, 1, 2};
  }
  return is_decision(output) ? std::vector{0}
                             : std::vector{0, 2, 4, 6, 8, 10, 12, -2, -4, -6, -8, 1, 3, -1};
}

Number before_change(const InputChange& change, int rule, Type type, const Expected& after) {
  const Number x = after.nearest + after.remainder;

  // The largest value says "no hit".
  if (std::fabs(x) == largest_of(type)) {
    return x;
  }
  if (change.kind == InputChange::Kind::scaling) {
    const int twice = rule * change.exponent;
    return twice % 2 == 0 ? std::scalbn(x, -twice / 2) : x * std::exp2(-twice / 2.0L);
  }
  if (change.kind == InputChange::Kind::moving) {
    return rule < 0 ? x : x - change.offset[static_cast<std::size_t>(rule)];
  }
  return x * rule;
}

}  // namespace plumbline::exact_run
