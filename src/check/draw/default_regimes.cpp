#include "check/draw/default_regimes.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/degeneracies.hpp"
#include "check/draw/random_input.hpp"
#include "check/model/roles.hpp"
#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

constexpr ops::Sizes short_lengths{0, 3};
constexpr ops::Sizes long_lengths{9, 48};

Record on_grid(std::span<const Field> fields, Draw& draw) {
  Draw whole(draw.type(), draw.world(), draw.index(SIZE_MAX));
  whole.use_whole_numbers(draw.pick({1, 4}));
  return RandomInput(fields, whole, usual_lengths, RandomInput::Coordinates::lattice).record();
}

bool has_own_size(const Field& field) {
  return !is_decision(field) && !field.polygon && field.role != Role::rotation &&
         field.role != Role::rotation_matrix && field.role != Role::tangent;
}

/// Every order of magnitude in the field's range is as likely, down to the rounding of 1. A number
/// with no range goes as far as a coordinate does.
Number of_any_magnitude(const Field& field, Draw& draw) {
  auto [low, high] = drawn_range(field);
  if (field.role == Role::parameter) {
    const Number reach = std::min(draw.world().max, 1e5L);
    low = std::isinf(field.range.low) ? std::min(low, -reach) : low;
    high = std::isinf(field.range.high) ? std::max(high, reach) : high;
  }
  const Number sign = low >= 0 ? 1 : high <= 0 ? -1 : draw.sign();
  const Number most = std::min(sign > 0 ? high : -low, largest_of(draw.type()));
  const Number least =
      std::max(sign > 0 ? low : -high, std::min(most, 1.0L) * epsilon_of(draw.type()));
  if (least <= 0 || least >= most) {
    return inside_range(field, draw.type(), sign * most);
  }
  const int exponent = draw.integer(std::ilogb(least), std::ilogb(most));
  return inside_range(field, draw.type(), sign * oracle::scaled(draw.real(1, 2), exponent));
}

/// A matrix is stretched by rows or by columns, each by its own factor.
void enlarge(const RandomInput::Value& value, Draw& draw, int most) {
  const auto factor = [&] { return oracle::scaled(1.0L, draw.integer(0, most)); };
  if (rank_of(value.field->role) < 2) {
    const Number shared = factor();
    std::for_each(value.numbers.begin(), value.numbers.end(), [&](Number& x) { x *= shared; });
    return;
  }

  const auto [size, stride] = linear_part_of(value);
  const bool rows = draw.one_in(2);
  for (std::size_t line = 0; line < (rows ? size : stride); ++line) {
    const Number shared = factor();
    for (std::size_t i = 0; i < size; ++i) {
      value.numbers[rows ? line * stride + i : i * stride + line] *= shared;
    }
  }
}

/// One value or all of them get a size of their own: a far point, or a length that is tiny beside
/// the rest.
Record mixed_sizes(std::span<const Field> fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  std::vector<RandomInput::Value> values = in.values(has_own_size);
  if (values.size() > 1 && draw.one_in(3)) {
    values = {values[draw.index(values.size())]};
  }

  const int most = draw.one_in(2) ? widest_ratio(draw) : widest_ratio(draw) / 2;
  for (const RandomInput::Value& value : values) {
    const Field& field = *value.field;
    if (rank_of(field.role) == 0 &&
        (field.role != Role::length || std::isfinite(field.range.high))) {
      value.numbers[0] = of_any_magnitude(field, draw);
    } else {
      enlarge(value, draw, most);
    }
  }
  return in.record();
}

Number largest_in(std::span<const Number> numbers) {
  Number largest = 0;
  for (const Number x : numbers) {
    largest = std::max(largest, std::fabs(x));
  }
  return largest;
}

/// Each row is turned by the same small rotation.
void disturb_rotation_matrix(const RandomInput::Value& value, Number share, Draw& draw) {
  const V3 v = draw.unit3() * share;
  const Q q = unit_of(Q{v.x, v.y, v.z, 1});
  for (std::size_t first = 0; first < value.numbers.size(); first += 3) {
    const RandomInput::Value row{value.field, value.numbers.subspan(first, 3)};
    write_vector(row, turned(read_vector(row), q));
  }
}

void disturb_value(const RandomInput::Value& value, Number share, Draw& draw) {
  const Role role = value.field->role;
  if (role == Role::rotation_matrix) {
    return disturb_rotation_matrix(value, share, draw);
  }

  // A handedness and an affine last row stay as they are.
  const std::size_t fixed = role == Role::transform ? linear_part_of(value).stride
                            : role == Role::tangent ? 1
                                                    : 0;
  const std::span<Number> numbers = value.numbers.first(value.numbers.size() - fixed);
  const Number largest = largest_in(numbers);
  const Number step =
      share * (largest == 0 || role == Role::point ? std::max(largest, 1.0L) : largest);
  for (Number& x : numbers) {
    x += step * draw.real(-1, 1);
  }

  if (role == Role::rotation) {
    write_rotation(value, unit_of(Q{numbers[0], numbers[1], numbers[2], numbers[3]}));
  } else if (rank_of(role) == 0) {
    // What would leave its range moves the other way.
    const Interval range = value.field->range;
    const Number low = role == Role::length ? std::max(range.low, 0.0L) : range.low;
    const Number x = numbers[0];
    write_scalar(value, draw, x < low ? 2 * low - x : x > range.high ? 2 * range.high - x : x);
  }
}

/// Moves one value or all of them, by a share of their size from 1/4 down to an ulp.
void disturb(RandomInput& in, Draw& draw) {
  const Number share = std::fabs(draw.slight());
  const std::vector<RandomInput::Value> values =
      in.values([](const Field& field) { return !is_decision(field) && !field.polygon; });
  if (!values.empty() && draw.one_in(4)) {
    return disturb_value(values[draw.index(values.size())], share, draw);
  }
  const bool alike = !draw.one_in(3);
  for (const RandomInput::Value& value : values) {
    disturb_value(value, alike ? share : std::fabs(draw.slight()), draw);
  }
}

/// Whether some list of no fixed length can have one of `lengths`.
bool has_list_for(std::span<const Field> fields, ops::Sizes lengths) {
  return std::any_of(fields.begin(), fields.end(), [&](const Field& field) {
    const ops::Sizes sizes = field.sizes[0];
    return field.rank > rank_of(field.role) && sizes.min < sizes.max && sizes.min <= lengths.max &&
           lengths.min <= sizes.max;
  });
}

}  // namespace

std::vector<Regime> default_regimes(std::span<const Field> inputs) {
  std::vector<Regime> regimes;
  const auto add = [&](std::string_view name, bool allowed, auto build, auto... details) {
    if (allowed) {
      regimes.push_back(
          {name, std::nullopt, [=](Draw& draw) { return build(inputs, draw, details...); }});
    }
  };
  const auto random = [](std::span<const Field> fields, Draw& draw, ops::Sizes lengths) {
    return RandomInput(fields, draw, lengths).record();
  };
  const auto degenerate = [](std::span<const Field> fields, Draw& draw, Degeneracy degeneracy,
                             bool disturbed) {
    RandomInput in = degeneracy.build(fields, draw);
    if (disturbed) {
      disturb(in, draw);
    }
    return in.record();
  };

  add("random", true, random, usual_lengths);
  add("grid", true, on_grid);
  for (const Degeneracy& degeneracy : degeneracies_of(inputs)) {
    add(degeneracy.name, true, degenerate, degeneracy, false);
    add(degeneracy.near_name, true, degenerate, degeneracy, true);
  }
  add("mixed_sizes", most_values(inputs, has_own_size) != 0, mixed_sizes);
  add("short_lists", has_list_for(inputs, short_lengths), random, short_lengths);
  add("long_lists", has_list_for(inputs, long_lengths), random, long_lengths);
  return regimes;
}

}  // namespace plumbline::check
