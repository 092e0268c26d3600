#include "fuzz/moves.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "check/judge/contract.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/polygon.hpp"
#include "check/model/roles.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// The innermost array of a field: a point, a direction, a plane, or a row of a matrix.
struct Tuple {
  Role role;
  std::span<Number> numbers;
};

std::vector<Tuple> tuples_of(Workpiece& piece) {
  std::vector<Tuple> tuples;
  const std::vector<Field>& fields = piece.target.op->inputs;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const check::Slot& slot = piece.scene.record().slots[i];
    const std::uint32_t width = fields[i].rank == 0 ? 1 : slot.sizes[fields[i].rank - 1];
    for (std::uint32_t at = 0; at < slot.count && !is_decision(fields[i]); at += width) {
      tuples.push_back({fields[i].role, {&piece.scene[slot.offset + at], width}});
    }
  }
  return tuples;
}

/// Any tuple, and three more of its width. They are other ones, as far as there are any.
std::array<Tuple, 4> some_tuples(Workpiece& piece) {
  std::vector<Tuple> tuples = tuples_of(piece);
  piece.draw.shuffle(tuples);
  const std::size_t width = tuples.front().numbers.size();
  std::erase_if(tuples, [&](const Tuple& tuple) { return tuple.numbers.size() != width; });
  return {tuples[0], tuples[1 % tuples.size()], tuples[2 % tuples.size()],
          tuples[3 % tuples.size()]};
}

const Group& any_group(Workpiece& piece) {
  return piece.scene.groups()[piece.draw.index(piece.scene.groups().size())];
}

Number& any_member(Workpiece& piece, const Group& group) {
  return piece.scene[group.members[piece.draw.index(group.members.size())]];
}

Number& any_number(Workpiece& piece) { return any_member(piece, any_group(piece)); }

/// Mostly near 1, and sometimes across the type's whole range.
Number any_power(Workpiece& piece) {
  const Type type = piece.target.type;
  const int span = piece.draw.pick({1, 4, digits_of(type), std::ilogb(largest_of(type))});
  return std::scalbn(1.0L, piece.draw.integer(-span, span));
}

/// Mostly one that keeps a sum of short numbers exact.
Number any_parameter(Draw& draw) {
  return draw.one_in(3) ? draw.real(-1, 2) : draw.integer(-4, 8) / 4.0L;
}

void copy_number(Workpiece& piece) {
  const Number x = any_number(piece);
  any_number(piece) = piece.draw.one_in(4) ? -x : x;
}

void copy_tuple(Workpiece& piece) {
  const std::array tuples = some_tuples(piece);
  const Number factor = piece.draw.one_in(2) ? 1 : piece.draw.factor();
  for (std::size_t i = 0; i < tuples[0].numbers.size(); ++i) {
    tuples[0].numbers[i] = tuples[1].numbers[i] * factor;
  }
}

void swap_tuples(Workpiece& piece) {
  const std::array tuples = some_tuples(piece);
  for (std::size_t i = 0; i < tuples[0].numbers.size(); ++i) {
    std::swap(tuples[0].numbers[i], tuples[1].numbers[i]);
  }
}

void scale_part(Workpiece& piece, Number factor) {
  if (piece.draw.one_in(3)) {
    any_number(piece) *= factor;
  } else if (piece.draw.one_in(2)) {
    piece.scene.resize(any_group(piece), factor);
  } else {
    const Tuple tuple = some_tuples(piece)[0];
    for (Number& x : tuple.numbers) {
      x *= factor;
    }
  }
}

void negate(Workpiece& piece) { scale_part(piece, -1); }
void rescale_part(Workpiece& piece) { scale_part(piece, any_power(piece)); }
void rescale_scene(Workpiece& piece) { piece.scene.scale(any_power(piece)); }

/// Of numbers whose products begin to underflow or overflow: in their own type, or for floats in
/// the doubles that a long formula would use.
int exponent_at_edge(Draw& draw) {
  const bool widened = draw.type() == Type::f32 && draw.one_in(3);
  const Type type = widened ? Type::f64 : draw.type();
  const int factors = widened ? draw.integer(8, 12) : draw.pick({1, 2, 2, 3, 3, 4, 6});
  const Number edge =
      is_integer(type) || draw.one_in(3) ? largest_of(type) : smallest_of(type) / epsilon_of(type);
  return std::ilogb(edge) / factors + draw.integer(-4, 2);
}

/// A guard that is a little off fails only within a few powers of two of such a size.
void rescale_to_edge(Workpiece& piece) {
  const int exponent = exponent_at_edge(piece.draw);
  const auto factor_for = [&](Number size) {
    return size > 0 && std::isfinite(size) ? std::scalbn(1.0L, exponent - std::ilogb(size)) : 1;
  };

  piece.scene.scale(factor_for(piece.scene.extent()));
  if (piece.draw.one_in(2)) {
    return;
  }
  for (const Group& group : piece.scene.groups()) {
    const Quantity quantity = group.quantity;
    if (quantity != Quantity::length && quantity != Quantity::unit && quantity != Quantity::angle) {
      piece.scene.scale(group, factor_for(piece.scene.largest(group)));
    }
  }
}

void nudge(Workpiece& piece) {
  Number& x = any_number(piece);
  x = piece.draw.nudged(x);
}

/// By anything from an ulp of its group to the group's whole size.
void displace(Workpiece& piece) {
  const Group& group = any_group(piece);
  const Number ulp = ulp_of(piece.target.type, piece.scene.largest(group));
  const int bits = piece.draw.integer(0, digits_of(piece.target.type));
  any_member(piece, group) += ulp * std::rint(std::scalbn(piece.draw.real(-2, 2), bits));
}

/// Short numbers have exact products, and so make zeros and ties.
void shorten(Workpiece& piece) {
  const int bits = piece.draw.integer(1, digits_of(piece.target.type) - 1);
  const Group* only = piece.draw.one_in(2) ? &any_group(piece) : nullptr;
  for (const Group& group : piece.scene.groups()) {
    const Number size = piece.scene.largest(group);
    if (size == 0 || !std::isfinite(size) || (only != nullptr && only != &group)) {
      continue;
    }
    const Number unit = std::scalbn(1.0L, std::ilogb(size) - bits);
    for (const std::uint32_t member : group.members) {
      piece.scene[member] = std::rint(piece.scene[member] / unit) * unit;
    }
  }
}

void set_special(Workpiece& piece) {
  using Limits = std::numeric_limits<Number>;
  Draw& draw = piece.draw;
  const Type type = piece.target.type;
  const Group& group = any_group(piece);

  Number& x = any_member(piece, group);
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

/// Far away, or so that a tuple lies at the origin.
void translate(Workpiece& piece) {
  const std::span<const Number> anchor = some_tuples(piece)[0].numbers;
  const Number factor = piece.draw.one_in(2) ? -1 : any_power(piece);
  std::array<Number, 3> offset{};
  for (std::size_t i = 0; i < std::min(anchor.size(), offset.size()); ++i) {
    offset[i] = anchor[i] * factor;
  }
  piece.scene.translate(offset);
}

/// The way from `origin` to a point, or else the tuple itself.
Number step_to(const Tuple& tuple, const Tuple& origin, std::size_t i) {
  return tuple.numbers[i] - (tuple.role == Role::point ? origin.numbers[i] : 0);
}

/// A point goes on the line or plane of others; a direction, a plane or a row into their span.
void combine(Workpiece& piece, Number s, Number t) {
  const auto [to, origin, first, second] = some_tuples(piece);
  const bool from_origin = to.role == Role::point || origin.role != Role::point;
  for (std::size_t i = 0; i < to.numbers.size(); ++i) {
    to.numbers[i] = (from_origin ? origin.numbers[i] : 0) + s * step_to(first, origin, i) +
                    t * step_to(second, origin, i);
  }
}

void put_on_line(Workpiece& piece) { combine(piece, any_parameter(piece.draw), 0); }

void put_in_plane(Workpiece& piece) {
  const Number s = any_parameter(piece.draw);
  combine(piece, s, any_parameter(piece.draw));
}

void make_perpendicular(Workpiece& piece) {
  const std::array tuples = some_tuples(piece);
  const std::span<Number> to = tuples[0].numbers;
  const std::size_t width = tuples[0].role == Role::plane ? 3 : to.size();

  const std::size_t i = piece.draw.index(width);
  const std::size_t j = (i + 1) % width;
  const std::array turned{-tuples[1].numbers[j], tuples[1].numbers[i]};
  std::fill_n(to.begin(), width, 0);
  to[i] = turned[0];
  to[j] = turned[1];
}

/// Moves a plane's offset, so that a point lies on it.
void lay_plane_through_point(Workpiece& piece) {
  std::vector<Tuple> tuples = tuples_of(piece);
  piece.draw.shuffle(tuples);
  const auto first_of = [&](Role role) {
    return std::find_if(tuples.begin(), tuples.end(),
                        [role](const Tuple& tuple) { return tuple.role == role; });
  };

  const auto plane = first_of(Role::plane);
  const auto point = first_of(Role::point);
  if (plane != tuples.end() && point != tuples.end()) {
    const std::span<Number> n = plane->numbers;
    n[3] = -(n[0] * point->numbers[0] + n[1] * point->numbers[1] + n[2] * point->numbers[2]);
  }
}

/// The oracle's answer, if the input is one of which its other functions may be asked too.
std::optional<Record> usual_answer(Workpiece& piece) {
  const Operation& op = *piece.target.op;
  const Truth truth = op.truth(piece.target.type, piece.scene.rounded(piece.target.type));
  return is_usual_input(op, truth) ? std::optional(truth.nearest()) : std::nullopt;
}

/// One step of the secant method on a determinant or a margin. Most are linear in each number, so
/// it lands on the zero, to rounding.
void cancel(Workpiece& piece) {
  const Type type = piece.target.type;
  const std::optional<Record> answer = usual_answer(piece);
  const auto measure = [&] { return piece.target.op->borders(piece.scene.rounded(type)); };
  const std::vector<Number> before = answer ? measure() : std::vector<Number>();
  if (before.empty()) {
    return;
  }

  const Group& group = any_group(piece);
  Number& x = any_member(piece, group);
  const Number start = x = round_to(type, x);
  x = round_to(type, start - std::copysign(piece.scene.largest(group) / 16, start));

  const std::vector<Number> after = measure();
  const std::size_t i = piece.draw.index(before.size());
  const Number step = i < after.size() ? (x - start) * before[i] / (before[i] - after[i]) : 0;
  x = std::isfinite(step) ? start + step : start;
}

/// Puts the answer's point at the origin, where its digits cancel, or an input point on it.
void use_answer(Workpiece& piece) {
  const std::vector<Field>& outputs = piece.target.op->outputs;
  const std::size_t field = piece.draw.index(outputs.size());
  const std::optional<Record> answer =
      outputs[field].role == Role::point ? usual_answer(piece) : std::nullopt;
  if (!answer) {
    return;
  }

  const std::span<const Number> point = numbers_of(*answer, field);
  const Tuple to = some_tuples(piece)[0];
  const bool replace = to.role == Role::point && piece.draw.one_in(2);
  std::array<Number, 3> offset{};
  for (std::size_t i = 0; i < std::min(point.size(), offset.size()); ++i) {
    if (!replace) {
      offset[i] = -point[i];
    } else if (i < to.numbers.size()) {
      to.numbers[i] = point[i];
    }
  }
  piece.scene.translate(offset);
}

/// An index, a count or a flag. The sizes of rings follow their corners.
void change_integer(Workpiece& piece) {
  const std::vector<Field>& fields = piece.target.op->inputs;
  const std::size_t first = piece.draw.index(fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::size_t field = (first + i) % fields.size();
    const check::Slot& slot = piece.scene.record().slots[field];
    if (is_decision(fields[field]) && fields[field].role != Role::ring_sizes && slot.count != 0) {
      Number& x = piece.scene[slot.offset + piece.draw.index(slot.count)];
      x = fields[field].role == Role::flag ? 1 - x : x + piece.draw.factor();
      return;
    }
  }
}

void append_field(Record& to, std::size_t field, const Record& from) {
  to.slots[field] = from.slots[field];
  to.slots[field].offset = static_cast<std::uint32_t>(to.numbers.size());
  const std::span<const Number> numbers = numbers_of(from, field);
  to.numbers.insert(to.numbers.end(), numbers.begin(), numbers.end());
}

/// The last field of `record` holds the sizes of rings. Their corners have gained one at the end,
/// or lost the one at `item`.
void follow_corners(Record& record, check::Slot& slot, bool gained, std::size_t item) {
  if (gained) {
    ++record.numbers.back();
    return;
  }
  const std::vector<Number> sizes =
      ring_sizes_without(std::span(record.numbers).last(slot.count), static_cast<Number>(item), 1);
  record.numbers.resize(slot.offset);
  record.numbers.insert(record.numbers.end(), sizes.begin(), sizes.end());
  slot.count = slot.sizes[0] = static_cast<std::uint32_t>(sizes.size());
}

}  // namespace

std::span<const Move> moves() {
  static constexpr auto all = std::to_array<Move>({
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

Record with_other_length(const Target& target, const Record& in, Draw& draw) {
  const std::vector<Field>& fields = target.op->inputs;
  const std::uint32_t length = in.slots[draw.index(fields.size())].sizes[0];
  if (length == 0) {
    return in;
  }
  const std::size_t item = draw.index(length);
  const std::uint32_t wanted = draw.one_in(2) ? length + 1 : length - 1;

  Record changed;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    append_field(changed, field, in);
    check::Slot& slot = changed.slots[field];
    if (fields[field].role == Role::ring_sizes) {
      if (changed.slots[field - 1].count != in.slots[field - 1].count) {
        follow_corners(changed, slot, wanted > length, item);
      }
      continue;
    }

    const ops::Sizes allowed = fields[field].sizes[0];
    const bool list = fields[field].rank > rank_of(fields[field].role);
    if (!list || slot.sizes[0] != length || wanted < allowed.min || wanted > allowed.max) {
      continue;
    }

    const std::uint32_t width = slot.count / length;
    if (wanted > length && fields[field].polygon) {
      // A repeated corner would not be simple, so the last edge is halved.
      const auto corners = numbers_of(in, field);
      changed.numbers.insert(changed.numbers.end(), {(corners[0] + corners[slot.count - 2]) / 2,
                                                     (corners[1] + corners[slot.count - 1]) / 2});
    } else if (wanted > length) {
      const auto numbers = numbers_of(in, field).subspan(item * width, width);
      changed.numbers.insert(changed.numbers.end(), numbers.begin(), numbers.end());
    } else {
      const auto first = changed.numbers.begin() + slot.offset + std::ptrdiff_t(item * width);
      changed.numbers.erase(first, first + width);
    }
    slot.sizes[0] = wanted;
    slot.count = wanted * width;
  }
  return changed;
}

Record spliced(const Target& target, const Record& in, const Record& other, Draw& draw) {
  const std::vector<Field>& fields = target.op->inputs;
  const std::size_t taken = draw.index(fields.size());
  Record changed;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    // The sizes of rings go with their corners.
    const std::size_t owner = fields[field].role == Role::ring_sizes ? field - 1 : field;
    append_field(changed, field, owner == taken ? other : in);
  }
  return changed;
}

}  // namespace plumbline::fuzz
