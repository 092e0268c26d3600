#include "check/judge/sensitivity.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"

namespace plumbline::check {
namespace {

constexpr int decision_ulps = 4;

bool is_overlap(const Operation& op, const Truth& truth) {
  return op.has_kind() && truth.out.slots[0].present &&
         truth.out.numbers[0].nearest == static_cast<int>(Kind::overlap);
}

bool same_form(const Operation& op, const Truth& a, const Truth& b) {
  const auto same_size = [](const Slot& x, const Slot& y) { return x.count == y.count; };
  return std::equal(a.out.slots.begin(), a.out.slots.end(), b.out.slots.begin(), same_size) &&
         is_overlap(op, a) == is_overlap(op, b);
}

/// The largest change in the group. A rotation that only changes its sign has not moved.
Number change_in(const Operation& op, const Group& group, const Truth& before, const Truth& after) {
  const auto largest = [&](Number sign) {
    Number change = 0;
    for (const std::uint32_t member : group.members) {
      const Expected& a = before.out.numbers[member];
      const Expected& b = after.out.numbers[member];
      change = std::max(
          change, std::fabs((a.nearest - sign * b.nearest) + (a.remainder - sign * b.remainder)));
    }
    return change;
  };
  return op.outputs[group.field].role == Role::rotation ? std::min(largest(1), largest(-1))
                                                        : largest(1);
}

}  // namespace

std::vector<Group> output_groups(const Operation& op, const Record& right) {
  std::vector<Group> groups;
  Group places{0, Quantity::position, {}};
  std::vector<bool> grouped(right.numbers.size());

  for (Group& group : groups_of(op.outputs, right)) {
    for (const std::uint32_t member : group.members) {
      grouped[member] = true;
    }
    if (group.quantity == Quantity::position || op.outputs[group.field].role == Role::length) {
      places.field = places.members.empty() ? group.field : places.field;
      places.members.insert(places.members.end(), group.members.begin(), group.members.end());
    } else {
      groups.push_back(std::move(group));
    }
  }
  if (!places.members.empty()) {
    groups.insert(groups.begin(), std::move(places));
  }

  // An affine last row never moves as an input, but as an output it still has to be right.
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    Group rest{field, Quantity::parameter, {}};
    const Slot& slot = right.slots[field];
    for (std::uint32_t i = slot.offset; i < slot.offset + slot.count; ++i) {
      if (!grouped[i] && !is_decision(op.outputs[field])) {
        rest.members.push_back(i);
      }
    }
    if (!rest.members.empty()) {
      groups.push_back(std::move(rest));
    }
  }
  return groups;
}

template <class Visit>
bool Sensitivity::for_each_move(int ulps, const Visit& visit) const {
  Record down = in_;
  Record up = in_;
  for (const Group& group : groups_of(op_.inputs, in_)) {
    const Number size = group.largest(in_.numbers);
    for (std::size_t i = 0; size != 0 && i < group.members.size(); ++i) {
      const std::uint32_t member = group.members[i];
      down.numbers[member] -= ulps * ulp_of(type_, size);
      up.numbers[member] += ulps * ulp_of(type_, size);
      if (visit(down, up)) {
        return true;
      }
      down.numbers[member] = up.numbers[member] = in_.numbers[member];
    }
  }
  return false;
}

Sensitivity::Changes Sensitivity::changes(const std::vector<Group>& outputs) const {
  Changes changes{std::vector<Number>(outputs.size())};
  for_each_move(1, [&](const Record& down, const Record& up) {
    std::vector<Number> larger(outputs.size());
    for (const Record* moved : {&down, &up}) {
      const Truth after = op_.truth(type_, *moved);
      const bool comparable = same_form(op_, truth_, after);
      changes.answer_removed = changes.answer_removed || !comparable;
      for (std::size_t i = 0; comparable && i < outputs.size(); ++i) {
        larger[i] = std::max(larger[i], change_in(op_, outputs[i], truth_, after));
      }
    }
    std::transform(larger.begin(), larger.end(), changes.sums.begin(), changes.sums.begin(),
                   std::plus());
    return false;
  });
  return changes;
}

bool Sensitivity::decision_is_fragile(std::size_t field) const {
  const auto changed = [&](const Record& moved) {
    const Truth after = op_.truth(type_, moved);
    return after.demand != Demand::nothing &&
           (!after.out.slots[field].present || numbers_of(after.out, field).front().nearest !=
                                                   numbers_of(truth_.out, field).front().nearest);
  };
  return for_each_move(decision_ulps, [&](const Record& down, const Record& up) {
    return changed(down) || changed(up);
  });
}

bool Sensitivity::nearly_vanishes(
    const std::function<std::vector<Number>(const Record&)>& quantities) const {
  const std::vector<Number> values = quantities(in_);
  std::vector<Number> sums(values.size());

  return !values.empty() && for_each_move(1, [&](const Record& down, const Record& up) {
    const std::vector<Number> below = quantities(down);
    const std::vector<Number> above = quantities(up);
    for (std::size_t i = 0; i < values.size(); ++i) {
      sums[i] += std::max(std::fabs(below[i] - values[i]), std::fabs(above[i] - values[i]));
      if (std::fabs(values[i]) <= decision_ulps * sums[i]) {
        return true;
      }
    }
    return false;
  });
}

}  // namespace plumbline::check
