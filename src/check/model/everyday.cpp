#include "check/model/everyday.hpp"

#include <algorithm>
#include <cmath>

namespace plumbline::check {
namespace {

/// Of the linear part of a matrix, which is 2x2 or 3x3.
std::size_t zero_rows(const Group& linear, const Record& in) {
  const std::size_t width = linear.members.size() == 4 ? 2 : 3;
  std::size_t count = 0;
  for (std::size_t first = 0; first + width <= linear.members.size(); first += width) {
    const auto row = std::span(linear.members.data() + first, width);
    count += std::ranges::all_of(row, [&](std::uint32_t i) { return in.numbers[i] == 0; }) ? 1 : 0;
  }
  return count;
}

}  // namespace

Number span_of(const Scene& scene) {
  const std::vector<Number>& numbers = scene.record().numbers;
  const Group* first = nullptr;
  Number span = 0;
  for (const Group& group : scene.groups()) {
    if (group.quantity == Quantity::offset) {
      return scene.extent();
    }
    if (group.quantity == Quantity::length) {
      span = std::max(span, scene.largest(group));
    } else if (group.quantity == Quantity::position) {
      first = first == nullptr ? &group : first;
      for (std::size_t i = 0; i < std::min(group.members.size(), first->members.size()); ++i) {
        span = std::max(span, std::fabs(numbers[group.members[i]] - numbers[first->members[i]]));
      }
    }
  }
  return span > 0 ? span : scene.extent();
}

Number extremeness_of(const Operation& op, const Record& in) {
  if (!all_finite(in.numbers)) {
    return std::numeric_limits<Number>::infinity();
  }

  Number extremeness = 1;
  const auto weigh = [&](Number size) {
    if (size > 0) {
      extremeness =
          std::max({extremeness, least_everyday_size / size, size / largest_everyday_size});
    }
  };

  const Scene scene(op.inputs, in);
  weigh(scene.extent());
  weigh(span_of(scene));
  for (const Group& group : scene.groups()) {
    // An angle or a parameter that is nearly zero is a near degeneracy, and no odd size.
    const bool pure = group.quantity == Quantity::angle || group.quantity == Quantity::parameter;
    if (has_free_size(group.quantity) || (pure && scene.largest(group) > 1)) {
      weigh(scene.largest(group));
    }
  }
  return extremeness;
}

std::size_t collapsed_parts(const Operation& op, const Record& in) {
  if (!all_finite(in.numbers)) {
    return 0;
  }

  std::size_t count = 0;
  std::vector<std::array<Number, 3>> points;
  for (const Group& group : groups_of(op.inputs, in)) {
    const Role role = op.inputs[group.field].role;
    const bool is_place =
        group.quantity == Quantity::offset || role == Role::transform || role == Role::matrix;
    if (group.quantity == Quantity::position) {
      std::array<Number, 3>& point = points.emplace_back();
      for (std::size_t i = 0; i < std::min(group.members.size(), point.size()); ++i) {
        point[i] = in.numbers[group.members[i]];
      }
    } else if (is_place && group.quantity == Quantity::factor) {
      count += zero_rows(group, in);
    } else if (!is_place && group.largest(in.numbers) == 0) {
      ++count;
    }
  }
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const bool is_count = op.inputs[field].role == Role::integer && op.inputs[field].rank == 0;
    count += is_count && in.slots[field].present && numbers_of(in, field).front() == 0 ? 1 : 0;
  }

  std::sort(points.begin(), points.end());
  const auto repeats = std::unique(points.begin(), points.end());
  count += static_cast<std::size_t>(points.end() - repeats);

  // A segment with equal ends is worse than two segments that share one.
  const std::vector<Number> features = op.features(in);
  return count + static_cast<std::size_t>(std::count(features.begin(), features.end(), 0));
}

}  // namespace plumbline::check
