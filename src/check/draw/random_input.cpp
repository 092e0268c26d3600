#include "check/draw/random_input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "check/draw/polygons.hpp"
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

void draw_value(const Field& field, std::span<Number> value, Draw& draw, Coordinates coordinates) {
  for (Number& x : value) {
    if (rank_of(field.role) == 0 || field.role == Role::scale) {
      x = random_number(field, draw);
    } else {
      x = coordinates == Coordinates::lattice ? draw.lattice() : draw.coordinate();
    }
  }

  if (field.role == Role::rotation || field.role == Role::rotation_matrix) {
    write_rotation({&field, value}, draw.rotation());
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
    // Rings are optional, and only an operation's own regimes know where they may lie.
    const bool is_of_rings = fields[i].rings || fields[i].role == Role::ring_sizes;
    if (!is_of_rings && (!fields[i].optional || draw.one_in(2))) {
      slot = shape_of(fields[i], apart ? any_length() : shared, dimensions);
    }
    slot.offset = static_cast<std::uint32_t>(in_.numbers.size());
    in_.numbers.resize(slot.offset + slot.count);
  }

  for (const Value& value : values([](const Field& field) { return !field.polygon; })) {
    draw_value(*value.field, value.numbers, draw, coordinates);
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].polygon) {
      draw_polygon(std::span(in_.numbers).subspan(in_.slots[i].offset, in_.slots[i].count), draw,
                   coordinates == Coordinates::lattice);
    }
  }
}

std::vector<RandomInput::Value> RandomInput::values(bool (*chosen)(const Field&)) {
  std::vector<Value> found;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Slot& slot = in_.slots[i];
    const std::size_t width = width_of(fields_[i], slot);
    for (std::size_t at = 0; at < slot.count && chosen(fields_[i]); at += width) {
      found.push_back({&fields_[i], std::span(in_.numbers).subspan(slot.offset + at, width)});
    }
  }
  return found;
}

std::size_t most_values(std::span<const Field> fields, bool (*chosen)(const Field&)) {
  std::size_t count = 0;
  for (const Field& field : fields) {
    if (chosen(field)) {
      count += field.rank > rank_of(field.role) ? field.sizes[0].max : 1;
    }
  }
  return count;
}

LinearPart linear_part_of(const RandomInput::Value& matrix) {
  const std::size_t stride = matrix.numbers.size() == 9 ? 3 : 4;
  return {matrix.field->role == Role::transform ? stride - 1 : 3, stride};
}

Q composed(Q second, Q first) {
  const V3 a{second.x, second.y, second.z};
  const V3 b{first.x, first.y, first.z};
  const V3 v = b * second.w + a * first.w + cross(a, b);
  return {v.x, v.y, v.z, second.w * first.w - dot(a, b)};
}

V3 turned(V3 v, Q unit) {
  const V3 axis{unit.x, unit.y, unit.z};
  return v + cross(axis, cross(axis, v) + v * unit.w) * 2;
}

V3 read_vector(const RandomInput::Value& value) {
  return {value.numbers[0], value.numbers[1], value.numbers.size() > 2 ? value.numbers[2] : 0};
}

void write_vector(const RandomInput::Value& value, V3 v) {
  std::copy_n(std::array{v.x, v.y, v.z}.begin(), std::min<std::size_t>(value.numbers.size(), 3),
              value.numbers.begin());
}

void write_scalar(const RandomInput::Value& value, const Draw& draw, Number x) {
  const Field& field = *value.field;
  value.numbers[0] =
      inside_range(field, draw.type(), field.role == Role::length ? std::max(x, 0.0L) : x);
}

void write_rotation(const RandomInput::Value& value, Q unit) {
  if (rank_of(value.field->role) == 1) {
    std::copy_n(std::array{unit.x, unit.y, unit.z, unit.w}.begin(), 4, value.numbers.begin());
    return;
  }

  const auto [size, stride] = linear_part_of(value);
  if (size == 2) {
    unit = unit.z == 0 && unit.w == 0 ? Q{0, 0, 1, 0} : unit_of(Q{0, 0, unit.z, unit.w});
  }
  for (std::size_t i = 0; i < size; ++i) {
    const V3 row = turned(std::array<V3, 3>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}[i], unit);
    for (std::size_t k = 0; k < size; ++k) {
      // What is left of a zero by the rounding of a root is a zero.
      const Number x = std::array{row.x, row.y, row.z}[k];
      value.numbers[i * stride + k] = std::fabs(x) < 0x1p-60L ? 0 : x;
    }
  }
}

int widest_ratio(const Draw& draw) {
  // A drawn scene already has sizes from 1/4 to 4.
  const World& world = draw.world();
  const int digits = digits_of(draw.type());
  return std::max(
      0, std::min(digits, world.is_full() ? digits : std::ilogb(world.max / world.min)) - 4);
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
