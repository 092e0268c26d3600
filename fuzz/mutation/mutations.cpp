// The mutations that copy, scale, round or shift a case's numbers, and the table of all mutations.

#include "fuzz/mutation/mutations.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "check/model/roles.hpp"
#include "fuzz/mutation/degeneracies.hpp"
#include "fuzz/mutation/picking.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// A power of two: mostly near 1, and sometimes across the type's whole range.
Number any_power(EditedCase& edit) {
  const Type type = edit.target.type;
  const int span = edit.draw.pick({1, 4, digits_of(type), std::ilogb(largest_of(type))});
  return std::scalbn(1.0L, edit.draw.integer(-span, span));
}

void copy_number(EditedCase& edit) {
  const Number x = any_number(edit);
  any_number(edit) = edit.draw.one_in(4) ? -x : x;
}

void copy_tuple(EditedCase& edit) {
  const std::array tuples = some_tuples(edit);
  const Number factor = edit.draw.one_in(2) ? 1 : edit.draw.factor();
  for (std::size_t i = 0; i < tuples[0].numbers.size(); ++i) {
    tuples[0].numbers[i] = tuples[1].numbers[i] * factor;
  }
}

void swap_tuples(EditedCase& edit) {
  const std::array tuples = some_tuples(edit);
  for (std::size_t i = 0; i < tuples[0].numbers.size(); ++i) {
    std::swap(tuples[0].numbers[i], tuples[1].numbers[i]);
  }
}

void scale_part(EditedCase& edit, Number factor) {
  if (edit.draw.one_in(3)) {
    any_number(edit) *= factor;
  } else if (edit.draw.one_in(2)) {
    edit.scene.resize(any_group(edit), factor);
  } else {
    const Tuple tuple = some_tuples(edit)[0];
    for (Number& x : tuple.numbers) {
      x *= factor;
    }
  }
}

void negate(EditedCase& edit) { scale_part(edit, -1); }
void rescale_part(EditedCase& edit) { scale_part(edit, any_power(edit)); }
void rescale_scene(EditedCase& edit) { edit.scene.scale(any_power(edit)); }

/// The exponent at which a product of a few numbers begins to underflow or overflow. For floats it
/// is sometimes that of a long product in double, which a careful formula would use.
int exponent_at_edge(Draw& draw) {
  const bool widened = draw.type() == Type::f32 && draw.one_in(3);
  const Type type = widened ? Type::f64 : draw.type();
  const int factors = widened ? draw.integer(8, 12) : draw.pick({1, 2, 2, 3, 3, 4, 6});
  const Number edge =
      is_integer(type) || draw.one_in(3) ? largest_of(type) : smallest_of(type) / epsilon_of(type);
  return std::ilogb(edge) / factors + draw.integer(-4, 2);
}

/// A guard that is a little off fails only within a few powers of two of such a size.
void rescale_to_edge(EditedCase& edit) {
  const int exponent = exponent_at_edge(edit.draw);
  const auto factor_for = [&](Number size) {
    return size > 0 && std::isfinite(size) ? std::scalbn(1.0L, exponent - std::ilogb(size)) : 1;
  };

  edit.scene.scale(factor_for(edit.scene.extent()));
  if (edit.draw.one_in(2)) {
    return;
  }
  for (const Group& group : edit.scene.groups()) {
    const Quantity quantity = group.quantity;
    if (quantity != Quantity::length && quantity != Quantity::unit && quantity != Quantity::angle) {
      edit.scene.scale(group, factor_for(edit.scene.largest(group)));
    }
  }
}

void nudge(EditedCase& edit) {
  Number& x = any_number(edit);
  x = edit.draw.nudged(x);
}

/// Moves one number by anything from an ulp of its group to the group's whole size.
void displace(EditedCase& edit) {
  const Group& group = any_group(edit);
  const Number ulp = ulp_of(edit.target.type, edit.scene.largest(group));
  const int bits = edit.draw.integer(0, digits_of(edit.target.type));
  any_member(edit, group) += ulp * std::rint(std::scalbn(edit.draw.real(-2, 2), bits));
}

/// Rounds to fewer bits. Short numbers have exact products, and so make zeros and ties.
void shorten(EditedCase& edit) {
  const int bits = edit.draw.integer(1, digits_of(edit.target.type) - 1);
  const Group* only = edit.draw.one_in(2) ? &any_group(edit) : nullptr;
  for (const Group& group : edit.scene.groups()) {
    const Number size = edit.scene.largest(group);
    if (size == 0 || !std::isfinite(size) || (only != nullptr && only != &group)) {
      continue;
    }
    const Number unit = std::scalbn(1.0L, std::ilogb(size) - bits);
    for (const std::uint32_t member : group.members) {
      edit.scene[member] = std::rint(edit.scene[member] / unit) * unit;
    }
  }
}

void set_special(EditedCase& edit) {
  using Limits = std::numeric_limits<Number>;
  Draw& draw = edit.draw;
  const Type type = edit.target.type;
  const Group& group = any_group(edit);

  Number& x = any_member(edit, group);
  if (group.quantity == Quantity::angle) {
    x = draw.special_angle();
  } else if (draw.one_in(4)) {
    const Number least_normal = is_integer(type) ? 2 : smallest_of(type) / epsilon_of(type);
    x = draw.sign() * draw.pick<Number>({smallest_of(type), least_normal, largest_of(type),
                                         lowest_of(type), Limits::infinity(), Limits::quiet_NaN()});
  } else {
    x = draw.sign() * draw.pick<Number>({0, 0, 1, 0.5L, draw.small(), draw.coordinate()});
  }
}

/// Moves the scene far away, or so that a tuple lies at the origin.
void translate(EditedCase& edit) {
  const std::span<const Number> anchor = some_tuples(edit)[0].numbers;
  const Number factor = edit.draw.one_in(2) ? -1 : any_power(edit);
  std::array<Number, 3> offset{};
  for (std::size_t i = 0; i < std::min(anchor.size(), offset.size()); ++i) {
    offset[i] = anchor[i] * factor;
  }
  edit.scene.translate(offset);
}

/// Changes an index, a count or a flag. The sizes of rings follow their corners.
void change_integer(EditedCase& edit) {
  const std::vector<Field>& fields = edit.target.op->inputs;
  const std::size_t first = edit.draw.index(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::size_t field = (first + i) % fields.size();
    const check::Slot& slot = edit.scene.record().slots[field];
    if (is_decision(fields[field]) && fields[field].role != Role::ring_sizes && slot.count != 0) {
      Number& x = edit.scene[slot.offset + edit.draw.index(slot.count)];
      x = fields[field].role == Role::flag ? 1 - x : x + edit.draw.factor();
      return;
    }
  }
}

}  // namespace

std::span<const Mutation> mutations() {
  static constexpr auto all = std::to_array<Mutation>({
      {"copy_number", 3, copy_number},
      {"copy_tuple", 3, copy_tuple},
      {"swap_tuples", 1, swap_tuples},
      {"negate", 2, negate},
      {"rescale_part", 3, rescale_part},
      {"rescale_scene", 3, rescale_scene},
      {"rescale_to_edge", 4, rescale_to_edge},
      {"nudge", 6, nudge},
      {"displace", 5, displace},
      {"shorten", 2, shorten},
      {"set_special", 3, set_special},
      {"translate", 2, translate},
      {"put_on_line", 3, put_on_line},
      {"put_in_plane", 2, put_in_plane},
      {"make_perpendicular", 1, make_perpendicular},
      {"lay_plane_through_point", 1, lay_plane_through_point},
      {"cancel", 3, cancel},
      {"use_answer", 2, use_answer},
      {"change_integer", 2, change_integer},
  });
  return all;
}

}  // namespace plumbline::fuzz
