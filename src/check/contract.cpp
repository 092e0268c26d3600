#include "check/contract.hpp"

#include <cmath>

#include "check/scene.hpp"

namespace plumbline::check {
namespace {

/// Divides `count` numbers by the length of the first `measured`, unless that is 1 to rounding.
void to_unit_length(Type type, Number* first, std::size_t measured, std::size_t count) {
  Number square = 0;
  for (std::size_t i = 0; i < measured; ++i) {
    square += first[i] * first[i];
  }

  const Number length = std::sqrt(square);
  if (length > 0 && std::isfinite(length) && std::fabs(length - 1) > epsilon_of(type)) {
    std::transform(first, first + count, first,
                   [&](Number x) { return round_to(type, x / length); });
  }
}

void to_unit_sum(Type type, std::span<Number> weights) {
  Number sum = 0;
  for (const Number weight : weights) {
    sum += weight;
  }
  if (sum > 0 && std::isfinite(sum) && std::fabs(sum - 1) > epsilon_of(type)) {
    std::transform(weights.begin(), weights.end(), weights.begin(),
                   [&](Number x) { return round_to(type, x / sum); });
  }
}

}  // namespace

Names standard_names() {
  static constexpr std::array<std::string_view, 2> names{"exact", "stable"};
  return names;
}

World Contract::world() const {
  return chosen_world.value_or(standard == Standard::stable ? default_stable_world : World{});
}

Contract Contract::for_type(Type type) const {
  Contract contract = *this;
  contract.standard = is_integer(type) && !chosen ? Standard::exact : standard;
  return contract;
}

Record with_usual_preconditions(const Operation& op, Type type, Record in, bool all_directions) {
  for (std::size_t field = 0; field < op.inputs.size() && !op.normalises; ++field) {
    const Role role = op.inputs[field].role;
    const Slot& slot = in.slots[field];
    const auto numbers = std::span(in.numbers).subspan(slot.offset, slot.count);

    if (role == Role::weight) {
      to_unit_sum(type, numbers);
    } else if (role == Role::quaternion || role == Role::axis || role == Role::tangent ||
               (all_directions && (role == Role::direction || role == Role::plane))) {
      const std::size_t width = slot.sizes[op.inputs[field].rank - 1];
      const std::size_t measured = role == Role::plane || role == Role::tangent ? 3 : width;
      for (std::size_t first = 0; first < numbers.size(); first += width) {
        to_unit_length(type, &numbers[first], measured, role == Role::tangent ? 3 : width);
      }
    }
  }
  return in;
}

bool is_usual_input(const Operation& op, const Truth& truth) {
  if (truth.demand == Demand::nothing || !truth.input.usual) {
    return false;
  }
  if (!op.has_kind() || !truth.out.slots[0].present) {
    return true;
  }

  const auto kind = static_cast<Kind>(static_cast<int>(truth.out.numbers[0].nearest));
  return kind != Kind::invalid && kind != Kind::degenerate && kind != Kind::bad_hierarchy;
}

}  // namespace plumbline::check
