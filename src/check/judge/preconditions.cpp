#include "check/judge/preconditions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

namespace plumbline::check {
namespace {

/// What normalising in floating point can leave of a length's error, in epsilons.
constexpr Number unit_slack = 4;

/// What a drawn case keeps of that error, so that a w just above 1 reaches the subject.
constexpr Number drawn_slack = 1.5L;

/// Numbers of an input that should have a size of 1.
struct UnitPart {
  const Field& field;
  std::size_t first, count;
  Number size;
};

bool is_usually_unit(Role role) {
  return role == Role::quaternion || role == Role::axis || role == Role::tangent ||
         role == Role::weight;
}

bool is_direction(Role role) {
  return role == Role::direction || role == Role::plane || role == Role::axis ||
         role == Role::tangent;
}

/// A function of the user's own has the role `unit` to ask for a direction of length 1.
bool is_normal(Role role) { return role != Role::direction && is_direction(role); }

bool is_rotation(Role role) { return role == Role::rotation; }

/// The size of weights is their sum, and that of a plane the length of its normal.
std::vector<UnitPart> unit_parts(const Operation& op, const Record& in, bool (*chosen)(Role)) {
  std::vector<UnitPart> parts;
  for (std::size_t i = 0; i < op.inputs.size() && !op.normalises; ++i) {
    const Field& field = op.inputs[i];
    const Slot& slot = in.slots[i];
    const std::size_t width = chosen(field.role) ? slot.sizes[field.rank - 1] : 0;
    const std::size_t measured =
        field.role == Role::plane || field.role == Role::tangent ? 3 : width;

    for (std::size_t at = slot.offset; width != 0 && at < slot.offset + slot.count; at += width) {
      const Number* x = &in.numbers[at];
      const Number size = field.role == Role::weight
                              ? std::accumulate(x, x + width, Number{0})
                              : std::sqrt(std::inner_product(x, x + measured, x, Number{0}));
      parts.push_back({field, at, field.role == Role::tangent ? 3 : width, size});
    }
  }
  return parts;
}

bool can_be_mended(const UnitPart& part, Number slack) {
  return part.size > 0 && std::isfinite(part.size) && std::fabs(part.size - 1) > slack;
}

Record at_unit_size(const Operation& op, Type type, Record in, bool (*chosen)(Role)) {
  for (const UnitPart& part : unit_parts(op, in, chosen)) {
    if (can_be_mended(part, drawn_slack * epsilon_of(type))) {
      for (Number& x : std::span(in.numbers).subspan(part.first, part.count)) {
        x = round_to(type, x / part.size);
      }
    }
  }
  return in;
}

/// With two digits of its distance from 1.
std::string complaint_about(const UnitPart& part) {
  const int zeros = static_cast<int>(std::max<Number>(0, -std::log10(std::fabs(part.size - 1))));
  std::ostringstream text;
  text.precision(zeros + 3);
  text << part.field.name
       << (part.field.role == Role::weight ? " do not sum to 1: " : " is not of unit length: ")
       << part.size;
  return text.str();
}

}  // namespace

Record with_usual_preconditions(const Operation& op, Type type, Record in) {
  return at_unit_size(op, type, std::move(in), is_usually_unit);
}

Record with_unit_directions(const Operation& op, Type type, Record in) {
  return at_unit_size(op, type, std::move(in), op.defined_as ? is_normal : is_direction);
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

std::string broken_precondition(const Target& target, const Record& in, const Truth& truth) {
  const Operation& op = *target.op;
  if (truth.input.id == not_finite_input.id || truth.input.id == result_overflows.id) {
    return {};
  }

  // The oracle normalises what is usually unit, and refuses a rotation that is not.
  const bool usual = is_usual_input(op, truth);
  for (const UnitPart& part : unit_parts(op, in, usual ? is_usually_unit : is_rotation)) {
    if (can_be_mended(part, unit_slack * epsilon_of(target.type))) {
      return complaint_about(part);
    }
  }
  const Field& first = op.inputs.front();
  return !usual && first.role == Role::rotation_matrix
             ? std::string(first.name) + " is not a rotation"
             : "";
}

}  // namespace plumbline::check
