#include "scan/recognition/mapping.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"

namespace plumbline::scan {
namespace {

using check::Field;
using check::Number;
using check::Operation;
using check::Record;
using check::Role;

Sort sort_of_role(Role role, std::size_t count) {
  switch (role) {
    case Role::quaternion:
    case Role::rotation:
      return Sort::quaternion;
    case Role::plane:
      return Sort::plane;
    case Role::transform:
    case Role::matrix:
    case Role::rotation_matrix:
      return Sort::matrix;
    case Role::flag:
      return Sort::flag;
    case Role::sign:
      return Sort::integer;
    default:
      return count == 1 ? Sort::scalar : Sort::vector;
  }
}

std::size_t size_at(const Field& field, std::size_t level, std::size_t size) {
  const ops::Sizes sizes = field.sizes[level];
  return level >= field.rank ? 1 : sizes.min == sizes.max ? sizes.min : size;
}

bool has_role(std::span<const Field> fields, Role role) {
  return std::ranges::any_of(fields, [role](const Field& f) { return f.role == role; });
}

bool is_three_angles(const Field& field) { return field.role == Role::angle && field.rank == 1; }

bool is_w_first(const Part& part, unsigned differences) {
  return part.w_first.value_or((differences & w_comes_first) != 0);
}

/// Adds the conversions that apply to inputs and, inverted and in reverse order, to outputs.
void add_shared_steps(const Field& field, const Part& part, unsigned differences, bool is_input,
                      Steps& steps) {
  namespace by = conversions;
  const auto add_if = [&](bool condition, const Conversion& step) {
    if (condition) {
      steps.insert(is_input ? steps.end() : steps.begin(), &step);
    }
  };

  add_if(is_three_angles(field) && (differences & other_euler_order) != 0, by::negated);
  add_if(field.role == Role::angle && (differences & in_degrees) != 0,
         is_input ? by::to_degrees : by::to_radians);
  add_if(field.role == Role::length && (differences & squared_lengths) != 0,
         is_input ? by::squared : by::root);
  add_if(part.sort == Sort::plane && (differences & plane_at_d) != 0, by::other_side);
  add_if(part.sort == Sort::matrix && part.count == 16 && field.role != Role::transform &&
             field.role != Role::matrix,
         is_input ? by::embedded : by::upper_left);
  add_if(part.sort == Sort::matrix && (differences & transposed_matrices) != 0, by::transposed);
  add_if(part.sort == Sort::quaternion && is_w_first(part, differences),
         is_input ? by::w_first : by::w_last);
}

bool fits_slice(const Field& field, const Slice& slice, const Part& part) {
  if (field.rings || part.is_rings) {
    return field.rings && part.is_rings;
  }
  if (slice.sort == Sort::list) {
    return part.sort == Sort::list && part.width == (field.role == Role::integer ? 0 : slice.count);
  }
  return part.sort == slice.sort &&
         (part.count == slice.count || (field.role == Role::rotation_matrix && part.count == 16));
}

bool is_reversed(const Operation& op, const Slice& slice, unsigned differences) {
  return slice.sort == Sort::quaternion && (differences & other_euler_order) != 0 &&
         has_euler_angles(op);
}

bool is_refused(const Mapping& mapping, const Record& in, const Numbers& answer) {
  if (mapping.refusal == Refusal::by_flag || mapping.refusal == Refusal::never) {
    return mapping.refusal == Refusal::by_flag && answer[mapping.flag->at] == 0;
  }
  const Pairing& t = mapping.outputs.front();
  const Number value = output_of(t, in, answer).front();
  return mapping.refusal == Refusal::by_negative ? value < 0
                                                 : value >= check::largest_of(t.part->real);
}

void append_field(const Field& field, std::size_t size, const Numbers& numbers, check::Slot& slot,
                  Record& out) {
  slot.count += static_cast<std::uint32_t>(numbers.size());
  slot.present = true;
  for (std::size_t level = 0; level < field.rank; ++level) {
    slot.sizes[level] = static_cast<std::uint32_t>(size_at(field, level, size));
  }
  if (is_list(field)) {
    slot.sizes[0] = static_cast<std::uint32_t>(numbers.size() / size_at(field, 1, size));
  }
  out.numbers.insert(out.numbers.end(), numbers.begin(), numbers.end());
}

/// `numbered` has each corner and its ring's number. binding.cpp does the same with `rings_of`.
void append_rings(const Operation& op, std::size_t field, const Numbers& numbered, Record& out) {
  Numbers corners, sizes;
  for (std::size_t i = 0; i < numbered.size(); i += 3) {
    corners.insert(corners.end(), {numbered[i], numbered[i + 1]});
    if (i == 0 || numbered[i + 2] != numbered[i - 1]) {
      sizes.push_back(0);
    }
    ++sizes.back();
  }
  append_field(op.outputs[field], 0, corners, out.slots[field], out);
  out.slots[field + 1].offset = static_cast<std::uint32_t>(out.numbers.size());
  append_field(op.outputs[field + 1], 0, sizes, out.slots[field + 1], out);
}

/// Empty if the function gives a count that stands for no kind.
std::optional<Kind> counted_kind(const Mapping& mapping, const Record& in, const Numbers& answer) {
  const Number status = mapping.flag == nullptr ? 0 : answer[mapping.flag->at];
  if (mapping.outputs.empty()) {
    return mapping.hints->kinds[status != 0 ? 1 : 0];
  }
  const Pairing& list = mapping.outputs.front();
  const std::size_t count = output_of(list, in, answer).size() / list.slice.count;
  return status < 0 || count >= mapping.hints->kinds.size() ? std::nullopt
                                                            : mapping.hints->kinds[count];
}

/// Several parameters, such as barycentric coordinates, often come as one vector.
std::vector<Pairing> component_pairings(const Slice& slice, const Part& part) {
  std::vector<Pairing> pairings;
  for (std::size_t i = 0; i < std::min<std::size_t>(part.count, 3); ++i) {
    pairings.push_back({slice, &part, {&conversions::components[i]}, false, true});
  }
  return pairings;
}

}  // namespace

bool is_list(const Field& field) {
  return field.rank > check::rank_of(field.role) && field.sizes[0].min != field.sizes[0].max;
}

bool has_euler_angles(const Operation& op) {
  return std::ranges::any_of(op.inputs, is_three_angles) ||
         std::ranges::any_of(op.outputs, is_three_angles);
}

bool casts_a_ray(const Operation& op) {
  return op.main_output && op.outputs[op.main_output->field].role == Role::parameter &&
         op.inputs.size() > 1 && op.inputs[1].role == Role::direction;
}

std::optional<Kind> Mapping::kind_of_an_answer() const {
  if (refusal == Refusal::never || !op->main_output) {
    return std::nullopt;
  }
  return op->main_output->kind;
}

bool Mapping::can_miss() const {
  const std::vector<Kind>& kinds = op->kinds_without_numbers;
  return op->has_kind() &&
         std::ranges::any_of(kinds, [](Kind kind) { return kind != Kind::degenerate; });
}

std::vector<Slice> slices_of(std::span<const Field> fields, std::size_t size, bool split) {
  std::vector<Slice> slices;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    if (field.role == Role::ring_sizes) {
      continue;
    }
    if (is_list(field)) {
      slices.push_back({i, Sort::list, 0, size_at(field, 1, size)});
      continue;
    }

    const std::size_t count = size_at(field, 0, size) * size_at(field, 1, size);
    const bool has_rows = field.rank == 2 && sort_of_role(field.role, count) != Sort::matrix;
    const std::size_t pieces =
        has_rows || (split && field.role == Role::angle) ? size_at(field, 0, size) : 1;
    for (std::size_t k = 0; k < pieces && field.role != Role::kind; ++k) {
      const std::size_t width = count / pieces;
      slices.push_back({i, sort_of_role(field.role, width), k * width, width, pieces > 1});
    }
  }
  return slices;
}

std::optional<Steps> input_steps(const Operation& op, const Slice& slice, const Part& part,
                                 unsigned differences) {
  const Field& field = op.inputs[slice.field];
  Steps steps;
  if (is_reversed(op, slice, differences)) {
    steps.push_back(&conversions::reversed);
  }

  // Many libraries take the angles of a rotation only from its matrix.
  if (slice.sort == Sort::quaternion && part.sort == Sort::matrix &&
      has_role(op.outputs, Role::angle)) {
    steps.push_back(&conversions::matrix_of);
  } else if (!fits_slice(field, slice, part)) {
    return std::nullopt;
  }
  add_shared_steps(field, part, differences, true, steps);
  return steps;
}

std::vector<Pairing> output_pairings(const Operation& op, const Slice& slice, const Part& part,
                                     unsigned differences) {
  const Field& field = op.outputs[slice.field];
  const bool is_t_of_a_ray = casts_a_ray(op) && slice.field == op.main_output->field;
  if (is_t_of_a_ray && part.sort == Sort::vector && part.count == 3) {
    return {{slice, &part, {}, true}};
  }
  if (!op.main_output && field.role == Role::parameter && part.sort == Sort::vector &&
      !has_role(op.outputs, Role::point)) {
    return component_pairings(slice, part);
  }
  if (!fits_slice(field, slice, part) &&
      !(slice.sort == Sort::flag && part.sort == Sort::integer)) {
    return {};
  }

  Steps steps;
  if (is_reversed(op, slice, differences)) {
    steps.push_back(&conversions::reversed);
  }
  if (slice.sort == Sort::list && field.role != Role::point) {
    steps.push_back(field.role == Role::integer ? &conversions::triples : &conversions::ascending);
  } else if (slice.sort == Sort::list && field.sizes[0].max == 2) {
    steps.push_back(&conversions::distinct);
  }
  add_shared_steps(field, part, differences, false, steps);
  return {{slice, &part, steps}};
}

Numbers input_for(const Mapping& mapping, const Function& function, const Record& in) {
  Numbers all(function.number_count);
  for (const Pairing& pairing : mapping.inputs) {
    const Slice& slice = pairing.slice;
    const auto numbers = numbers_in(slice, check::numbers_of(in, slice.field));
    set_numbers(*pairing.part,
                converted(slice.derived ? slice.derived->of(in, slice.field)
                                        : Numbers(numbers.begin(), numbers.end()),
                          pairing.steps),
                all);
  }
  return all;
}

Numbers output_of(const Pairing& pairing, const Record& in, const Numbers& answer) {
  Numbers numbers = converted(numbers_of(*pairing.part, answer), pairing.steps);
  if (pairing.is_along) {
    Number along = 0, squares = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const Number d = check::numbers_of(in, 1)[i];
      along += d * (numbers[i] - check::numbers_of(in, 0)[i]);
      squares += d * d;
    }
    numbers = {along / squares};
  }
  for (Number& x : numbers) {
    x = pairing.slice.sort == Sort::flag      ? static_cast<Number>(x != 0)
        : pairing.slice.sort == Sort::integer ? std::clamp<Number>(x, -1, 1)
                                              : check::round_to(pairing.part->real, x);
  }
  return numbers;
}

check::Reply reply_of(const Mapping& mapping, const Record& in,
                      const std::optional<Numbers>& answer) {
  const Operation& op = *mapping.op;
  const bool refused = answer && is_refused(mapping, in, *answer);
  if (!answer || (refused && !mapping.can_miss()) ||
      (!refused && mapping.takes_a_line &&
       output_of(mapping.outputs.front(), in, *answer).front() < 0)) {
    return {check::Reply::Status::declined, {}, {}};
  }

  const std::optional<Kind> kind = mapping.counts() ? counted_kind(mapping, in, *answer)
                                   : refused        ? Kind::none
                                                    : mapping.kind_of_an_answer();
  if (mapping.counts() && !kind) {
    return {check::Reply::Status::declined, {}, {}};
  }

  Record out;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    check::Slot& slot = out.slots[field];
    slot.offset = static_cast<std::uint32_t>(out.numbers.size());
    if (op.outputs[field].rings) {
      append_rings(op, field, output_of(mapping.outputs.back(), in, *answer), out);
      break;
    }
    if (op.outputs[field].role == Role::kind && kind) {
      append_field(op.outputs[field], 0, {static_cast<Number>(static_cast<int>(*kind))}, slot, out);
    }
    for (const Pairing& pairing : mapping.outputs) {
      if (pairing.slice.field == field && kind != Kind::none) {
        append_field(op.outputs[field], mapping.size, output_of(pairing, in, *answer), slot, out);
      }
    }
  }
  return {check::Reply::Status::answered, std::move(out), {}};
}

}  // namespace plumbline::scan
