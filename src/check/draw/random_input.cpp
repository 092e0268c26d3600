#include "check/draw/random_input.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "check/model/roles.hpp"

namespace plumbline::check {
namespace {

using Coordinates = RandomInput::Coordinates;

Interval usual_range(Role role) {
  switch (role) {
    case Role::angle:
      return {-std::numbers::pi_v<Number>, std::numbers::pi_v<Number>};
    case Role::length:
    case Role::scale:
      return {0.25L, 2};
    case Role::integer:
      return {0, 8};
    case Role::sign:
      return {-1, 1};
    default:
      return {0, 1};
  }
}

Number random_number(const Field& field, Draw& draw) {
  // Half a step beyond each end makes the ends of a range of integers as likely as the rest.
  const Interval range = drawn_range(field);
  const Number beyond = is_integer(type_of(field, draw.type())) ? 0.5L : 0;
  const Number x = draw.real(range.low - beyond, range.high + beyond);
  return inside_range(field, draw.type(), std::clamp(x, range.low, range.high));
}

/// Its rows are the axes, turned by a random rotation.
void draw_rotation_matrix(std::span<Number> m, Draw& draw) {
  const Q q = draw.rotation();
  const V3 v{q.x, q.y, q.z};
  for (const V3 axis : {V3{1, 0, 0}, V3{0, 1, 0}, V3{0, 0, 1}}) {
    const V3 row = axis + cross(v, cross(v, axis) + axis * q.w) * 2;
    std::copy_n(std::array{row.x, row.y, row.z}.begin(), 3, m.begin());
    m = m.subspan(3);
  }
}

void draw_value(const Field& field, std::span<Number> value, Draw& draw, Coordinates coordinates) {
  for (Number& x : value) {
    if (rank_of(field.role) == 0 || field.role == Role::scale) {
      x = random_number(field, draw);
    } else {
      x = coordinates == Coordinates::lattice ? draw.lattice() : draw.coordinate();
    }
  }

  if (field.role == Role::rotation) {
    const Q q = draw.rotation();
    std::copy_n(std::array{q.x, q.y, q.z, q.w}.begin(), 4, value.begin());
  } else if (field.role == Role::rotation_matrix) {
    draw_rotation_matrix(value, draw);
  } else if (field.role == Role::tangent) {
    value.back() = draw.sign();
  } else if (field.role == Role::transform) {
    const std::span<Number> last_row = value.last(value.size() == 9 ? 3 : 4);
    std::fill(last_row.begin(), last_row.end(), 0);
    last_row.back() = 1;
  }
}

/// Where a field leaves the size of its values open, they have the case's `dimensions`.
Slot shape_of(const Field& field, std::uint32_t length, std::uint32_t dimensions) {
  const std::uint32_t side = rank_of(field.role) == 2 ? dimensions + 1 : dimensions;
  Slot slot{0, 1, {}, true};
  for (std::size_t level = 0; level < field.rank; ++level) {
    const bool list = level + rank_of(field.role) < field.rank;
    slot.sizes[level] =
        std::clamp(list ? length : side, field.sizes[level].min, field.sizes[level].max);
    slot.count *= slot.sizes[level];
  }
  return slot;
}

}  // namespace

RandomInput::RandomInput(std::span<const Field> fields, Draw& draw, ops::Sizes lengths,
                         Coordinates coordinates)
    : fields_(fields) {
  const auto any_length = [&] {
    return lengths.min + static_cast<std::uint32_t>(draw.index(lengths.max - lengths.min + 1));
  };

  // Lists often run in parallel, so most cases give them one length.
  const std::uint32_t shared = any_length();
  const bool apart = draw.one_in(4);
  const std::uint32_t dimensions = draw.pick({2U, 3U});
  for (std::size_t i = 0; i < fields.size(); ++i) {
    Slot& slot = in_.slots[i];
    if (!fields[i].optional || draw.one_in(2)) {
      slot = shape_of(fields[i], apart ? any_length() : shared, dimensions);
    }
    slot.offset = static_cast<std::uint32_t>(in_.numbers.size());
    in_.numbers.resize(slot.offset + slot.count);
  }

  for (const Value& value : values([](Role) { return true; })) {
    draw_value(*value.field, value.numbers, draw, coordinates);
  }
}

std::vector<RandomInput::Value> RandomInput::values(bool (*chosen)(Role)) {
  std::vector<Value> found;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Slot& slot = in_.slots[i];
    const std::size_t width = width_of(fields_[i], slot);
    for (std::size_t at = 0; at < slot.count && chosen(fields_[i].role); at += width) {
      found.push_back({&fields_[i], std::span(in_.numbers).subspan(slot.offset + at, width)});
    }
  }
  return found;
}

Interval drawn_range(const Field& field) {
  const Interval usual = usual_range(field.role);
  const Number span = usual.high - usual.low;
  Interval range = field.range;
  if (std::isinf(range.low)) {
    const Number least = field.role == Role::length ? 0 : range.high - span;
    range.low = usual.low < range.high ? usual.low : least;
  }
  if (std::isinf(range.high)) {
    range.high = std::max(usual.high, range.low + span);
  }
  return range;
}

Number inside_range(const Field& field, Type type, Number x) {
  const Type own = type_of(field, type);
  const Number value = round_to(own, std::clamp(x, field.range.low, field.range.high));
  if (value < field.range.low) {
    return round_to(own, value + ulp_of(own, value));
  }
  return value > field.range.high ? round_to(own, value - ulp_of(own, value)) : value;
}

}  // namespace plumbline::check
