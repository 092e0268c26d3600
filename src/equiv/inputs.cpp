#include "equiv/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "check/model/errors.hpp"
#include "check/model/roles.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// No list that `equiv` makes is longer, unless its field asks for that.
constexpr std::uint32_t longest_list = 100;

check::Interval range_of(const Field& field) {
  check::Interval range = field.range;
  if (field.role == Role::integer) {
    range = {std::max(range.low, lowest_of(Type::i32)),
             std::min(range.high, largest_of(Type::i32))};
  }
  range.low = field.role == Role::length ? std::max<Number>(range.low, 0) : range.low;
  return range;
}

Record shape_for(const Operation& op, std::size_t count) {
  Record in = blank_input(op, 0);
  for (std::uint32_t length = 1; in.numbers.size() < count && length <= longest_list; ++length) {
    in = blank_input(op, length);
  }
  return in;
}

}  // namespace

bool takes(const Operation& op) {
  const auto may_be_whole = [](const Field& field) {
    return field.role == Role::point || field.role == Role::vector ||
           field.role == Role::direction || field.role == Role::length ||
           field.role == Role::integer;
  };
  return op.has_type(Type::i32) || (op.defined_as && std::ranges::all_of(op.inputs, may_be_whole));
}

bool is_open_list(const Field& field) {
  return field.rank > rank_of(field.role) && field.sizes[0].min != field.sizes[0].max;
}

bool has_open_list(const Operation& op) { return std::ranges::any_of(op.inputs, is_open_list); }

Record blank_input(const Operation& op, std::span<const std::uint32_t> lengths) {
  Record in;
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Field& field = op.inputs[i];
    Slot& slot = in.slots[i];
    slot.offset = static_cast<std::uint32_t>(in.numbers.size());
    if (field.optional) {
      continue;
    }

    slot.present = true;
    slot.count = 1;
    for (std::size_t level = 0; level < field.rank; ++level) {
      const auto [min, max] = field.sizes[level];
      slot.sizes[level] = level == 0 ? std::clamp(lengths[i], min, max) : max;
      slot.count *= slot.sizes[level];
    }
    in.numbers.resize(in.numbers.size() + slot.count);
  }
  return in;
}

Record blank_input(const Operation& op, std::uint32_t length) {
  std::array<std::uint32_t, ops::max_fields> lengths{};
  lengths.fill(length);
  return blank_input(op, lengths);
}

std::size_t coordinates_of(const Operation& op) {
  const std::size_t count = blank_input(op, 4).numbers.size();
  return count <= 8 ? count : blank_input(op, 3).numbers.size();
}

Record input_of(const Operation& op, std::vector<Number> coordinates) {
  Record in = shape_for(op, coordinates.size());
  coordinates.resize(in.numbers.size());
  in.numbers = std::move(coordinates);
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    const Field& field = op.inputs[i];
    const check::Interval range = range_of(field);
    for (Number& x : std::span(in.numbers).subspan(in.slots[i].offset, in.slots[i].count)) {
      x = std::clamp(field.role == Role::integer ? std::floor(x) : x, range.low, range.high);
    }
  }
  return in;
}

bool has_plain_shape(const Operation& op, const Record& in) {
  return std::ranges::equal(shape_for(op, in.numbers.size()).slots, in.slots, {}, &Slot::count,
                            &Slot::count);
}

Number largest_allowed(const Operation& op) {
  Number largest = 0;
  for (const Field& field : op.inputs) {
    const check::Interval range = range_of(field);
    largest = std::max({largest, -range.low, range.high});
  }
  return largest;
}

std::vector<Record> all_shapes(const Operation& op, std::uint32_t longest) {
  constexpr std::size_t most_shapes = 64;
  std::vector<std::vector<std::uint32_t>> choices{{}};
  for (const Field& field : op.inputs) {
    const auto [min, max] = is_open_list(field) ? field.sizes[0] : ops::Sizes{0, 0};
    if (field.optional || max > longest || choices.size() * (max - min + 1) > most_shapes) {
      return {};
    }
    for (const std::vector<std::uint32_t>& earlier : std::exchange(choices, {})) {
      for (std::uint32_t length = min; length <= max; ++length) {
        choices.push_back(earlier);
        choices.back().push_back(length);
      }
    }
  }

  std::vector<Record> shapes(choices.size());
  std::ranges::transform(choices, shapes.begin(),
                         [&](auto& each) { return blank_input(op, each); });
  return shapes;
}

Number largest_coordinate(std::span<const Number> coordinates) {
  Number largest = 0;
  for (const Number x : coordinates) {
    largest = std::max(largest, std::fabs(x));
  }
  return largest;
}

StepRange steps_of(Type type, const Scale& scale) {
  __extension__ using Int128 = __int128;
  const auto steps = [&](Number end) {
    const Int128 toward_zero = static_cast<Int128>(end) / static_cast<Int128>(scale.step);
    return static_cast<Number>(toward_zero);
  };
  const Number limit = std::ldexp(Number{1}, digits_of(type));
  return {steps(-limit), steps(is_integer(type) ? limit - 1 : limit)};
}

void require_room(std::uint64_t steps, Type type, const Scale& scale) {
  if (steps_of(type, scale).high < steps) {
    throw InputError(
        fmt::format("--step is too large: {} times that does not fit {}", steps, name_of(type)));
  }
}

}  // namespace plumbline::equiv
