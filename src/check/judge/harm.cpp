#include "check/judge/harm.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "check/judge/compare.hpp"
#include "check/model/everyday.hpp"
#include "check/model/roles.hpp"
#include "check/model/whole_numbers.hpp"

namespace plumbline::check {
namespace {

constexpr Number degrees_in_radian = 180 / std::numbers::pi_v<Number>;

/// How likely an exact coincidence is, and an input that was not probed, as a clearance.
constexpr Number special_clearance = 1e-2L;

/// The clearance of a case that is within rounding of a degeneracy, and not on it.
constexpr Number rounding_clearance = 1e-9L;

Deviation in_degrees(Number degrees) {
  return {degrees, Unit::degrees, degrees / degrees_in_radian};
}

Deviation against(Number size, Unit unit, Number whole) {
  return {size, unit, whole > 0 ? size / whole : 1};
}

Number length_of_all(std::span<const Number> numbers) {
  Number sum = 0;
  for (const Number x : numbers) {
    sum += x * x;
  }
  return std::sqrt(sum);
}

Number gap_between(std::vector<Number> a, std::span<const Number> b, Number b_factor = 1) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] -= b[i] * b_factor;
  }
  return length_of_all(a);
}

/// Between two directions, quaternions or rotation matrices. Empty if it is mostly their lengths
/// that differ.
std::optional<Deviation> turn_between(const std::vector<Number>& got,
                                      const std::vector<Number>& right) {
  const Number length = length_of_all(right);
  const Number got_length = length_of_all(got);
  if (length == 0 || got_length == 0) {
    return std::nullopt;
  }
  const Number chord = gap_between(right, got, length / got_length);
  if (2 * chord < gap_between(right, got)) {
    return std::nullopt;
  }

  // A quaternion moves by half of the turn, and two columns of a matrix by all of it.
  const Number radius = right.size() == 9 ? std::numbers::sqrt2_v<Number> : length;
  const Number angle = 2 * std::asin(std::min(chord / (2 * radius), 1.0L));
  return in_degrees((right.size() == 4 ? 2 : 1) * angle * degrees_in_radian);
}

/// The same, however much their lengths differ.
std::optional<Deviation> any_turn_between(std::vector<Number> got,
                                          const std::vector<Number>& right) {
  const Number length = length_of_all(got);
  for (Number& x : got) {
    x *= length == 0 ? 0 : length_of_all(right) / length;
  }
  return turn_between(got, right);
}

/// The largest turn of an axis between two square matrices. Their first `axes` columns are axes.
std::optional<Deviation> turn_of_axes(std::span<const Number> got, std::span<const Number> right,
                                      std::size_t side, std::size_t axes) {
  const auto axis_in = [&](std::span<const Number> matrix, std::size_t column) {
    std::vector<Number> axis(axes);
    for (std::size_t row = 0; row < axes; ++row) {
      axis[row] = matrix[row * side + column];
    }
    return axis;
  };

  std::optional<Deviation> largest;
  for (std::size_t column = 0; column < axes; ++column) {
    const auto turn = any_turn_between(axis_in(got, column), axis_in(right, column));
    largest = turn && (!largest || turn->size > largest->size) ? turn : largest;
  }
  return largest;
}

/// The size against which an error in a place is seen: the scene, or the way to that place.
Number view_of(const Scene& scene, Number span, const Group& output,
               const std::vector<Number>& right) {
  std::vector<Number> from(right.size());
  const auto first = std::ranges::find(scene.groups(), Quantity::position, &Group::quantity);
  if (output.quantity == Quantity::position && first != scene.groups().end()) {
    for (std::size_t i = 0; i < std::min(from.size(), first->members.size()); ++i) {
      from[i] = scene.record().numbers[first->members[i]];
    }
  }
  return std::max(span, gap_between(right, from));
}

/// `span` is the scene's, which would take too long to find again for each point of a long list.
Deviation group_deviation(const Scene& scene, Number span, const Group& group, const Trial& trial,
                          const Record& reply) {
  std::vector<Number> got, right, errors;
  for (const std::uint32_t member : group.members) {
    const Expected& expected = trial.truth.out.numbers[member];
    got.push_back(
        numbers_of(reply, group.field)[member - trial.truth.out.slots[group.field].offset]);
    right.push_back(expected.nearest);
    errors.push_back(distance(got.back(), expected));
  }

  const Number largest_error = *std::max_element(errors.begin(), errors.end());
  if (is_spatial(group.quantity)) {
    return against(length_of_all(errors), Unit::world, view_of(scene, span, group, right));
  }
  if (group.quantity == Quantity::angle) {
    return in_degrees(largest_error * degrees_in_radian);
  }
  if (group.quantity == Quantity::unit || group.quantity == Quantity::pure_direction) {
    if (const std::optional<Deviation> turn = turn_between(got, right); turn && turn->size > 0) {
      return *turn;
    }
  }

  // A result that cancels to nearly nothing is no measure of its error.
  const Number least = group.quantity == Quantity::factor ? 0 : span > 0 && span < 1 ? span : 1;
  return against(largest_error, Unit::none, std::max(length_of_all(right), least));
}

Deviation output_deviation(const Operation& op, const Trial& trial, std::size_t field) {
  const Scene scene(op.inputs, trial.in);
  const Record reply = aligned(op, trial.truth, trial.reply.out, true);
  const Number span = span_of(scene);
  Deviation worst{0, Unit::none, 0};
  for (const Group& group : groups_of(op.outputs, trial.truth.nearest())) {
    if (group.field == field && reply.slots[field].count == trial.truth.out.slots[field].count) {
      const Deviation part = group_deviation(scene, span, group, trial, reply);
      worst = part.share > worst.share ? part : worst;
    }
  }
  return worst;
}

/// Planes have no width of their own, so their scene includes the points where they meet.
Number span_with_answer(const Operation& op, const Trial& trial) {
  const Scene scene(op.inputs, trial.in);
  const Record right = trial.truth.nearest();
  const bool has_planes =
      std::ranges::find(scene.groups(), Quantity::offset, &Group::quantity) != scene.groups().end();
  return has_planes && all_finite(right.numbers)
             ? std::max(span_of(scene), span_of(Scene(op.outputs, right)))
             : span_of(scene);
}

Deviation deviation_in(const ErrorUnit& error_unit, const Target& target, const Trial& trial) {
  const Number size = error_unit.size
                          ? error_unit.size({trial.in, trial.reply.out, trial.truth.nearest(),
                                             Precision(target.type, 0), target.conventions})
                          : trial.verdict.error.absolute;
  return error_unit.unit == Unit::degrees
             ? in_degrees(size)
             : against(size, error_unit.unit, span_with_answer(*target.op, trial));
}

/// An invariant's ulps are those of its largest term. A relation that is no seam asks for equal
/// bits.
Deviation residual_deviation(const Target& target, const Trial& trial) {
  const auto& relations = target.op->relations;
  const auto relation = std::ranges::find(relations, trial.verdict.fault->check, &Relation::name);
  const Number epsilon = epsilon_of(is_integer(target.type) ? Type::f64 : target.type);
  const Error& error = trial.verdict.error;
  if (error.absolute > 0) {
    return {error.absolute, Unit::none, error.ulps * epsilon};
  }
  return {0, Unit::none, relation == relations.end() || relation->seam ? 1 : epsilon};
}

Deviation unchecked_deviation(const Target& target, const Trial& trial) {
  const Operation& op = *target.op;
  const Fault& fault = *trial.verdict.fault;
  const bool of_output = fault.fault_class == FaultClass::inaccurate;
  if (!of_output && fault.fault_class != FaultClass::invariant) {
    return {};
  }
  if (of_output && !fault.field) {
    return {0, Unit::none, 0};
  }

  const std::string_view name = of_output ? op.outputs[*fault.field].name : fault.check;
  if (const auto error_unit = std::ranges::find(op.error_units, name, &ErrorUnit::name);
      error_unit != op.error_units.end()) {
    return deviation_in(*error_unit, target, trial);
  }
  if (!of_output) {
    return residual_deviation(target, trial);
  }

  const Deviation deviation = output_deviation(op, trial, *fault.field);
  return deviation.size > 0 ? deviation : residual_deviation(target, trial);
}

Exposure exposure_of(const Finding& finding, Number extremeness) {
  const Example& example = finding.smallest;

  // The oracle has measured how near such a case is to a degeneracy, and the symptom says so.
  const bool is_near = example.trial.truth.input.id.starts_with("near");
  if ((finding.everyday != 0 && !is_near) || finding.fault().check == convention_check) {
    return Exposure::everyday;
  }
  if (extremeness > 1) {
    return Exposure::extreme_size;
  }
  if (!example.clearance) {
    return Exposure::unknown;
  }
  if (*example.clearance >= everyday_clearance) {
    return is_near ? Exposure::near_degenerate : Exposure::everyday;
  }
  const bool whole = as_small_integers(finding.target.op->inputs, example.trial.in).has_value();
  return whole || finding.fault().fault_class == FaultClass::boundary ? Exposure::special
                                                                      : Exposure::near_degenerate;
}

}  // namespace

Names unit_names() {
  static constexpr auto names = std::to_array<std::string_view>({"none", "world", "degrees"});
  return names;
}

Names exposure_names() {
  static constexpr auto names = std::to_array<std::string_view>(
      {"everyday", "special", "near_degenerate", "extreme_size", "unknown"});
  return names;
}

Deviation deviation_of(const Target& target, const Trial& trial) {
  const Deviation deviation = unchecked_deviation(target, trial);
  return std::isfinite(deviation.size) && std::isfinite(deviation.share) ? deviation : Deviation();
}

Deviation effect_of(const Target& target, const Trial& trial) {
  constexpr std::array turning{Role::direction, Role::axis, Role::quaternion, Role::rotation,
                               Role::rotation_matrix};
  const Deviation deviation = deviation_of(target, trial);
  const Fault& fault = *trial.verdict.fault;
  if (deviation.unit != Unit::none || fault.fault_class != FaultClass::inaccurate || !fault.field) {
    return deviation;
  }

  const Field& field = target.op->outputs[*fault.field];
  const Record reply = aligned(*target.op, trial.truth, trial.reply.out, true);
  const Record answer = trial.truth.nearest();
  const std::span<const Number> got = numbers_of(reply, *fault.field);
  const std::span<const Number> right = numbers_of(answer, *fault.field);
  if (field.rank != rank_of(field.role) || got.size() != right.size()) {
    return deviation;
  }

  std::optional<Deviation> turn;
  if (std::ranges::count(turning, field.role) != 0) {
    turn = any_turn_between({got.begin(), got.end()}, {right.begin(), right.end()});
  } else if (field.role == Role::transform || field.role == Role::matrix) {
    const std::size_t side = answer.slots[*fault.field].sizes[0];
    const bool translates = field.role == Role::transform || side == 4;
    turn = turn_of_axes(got, right, side, translates ? side - 1 : side);
  }
  return turn && turn->size > 0 ? *turn : deviation;
}

Harm harm_of(const Finding& finding, std::uint64_t judged) {
  const Example& example = finding.smallest;
  const Number extremeness = extremeness_of(*finding.target.op, example.trial.in);
  const Exposure exposure = exposure_of(finding, extremeness);
  const Deviation deviation = deviation_of(finding.target, example.trial);

  // A crash or a hang stops the whole program, and so is worse than any wrong answer.
  const bool stops = example.trial.reply.status != Reply::Status::answered;
  const Number severity = std::min(deviation.share, 1.0L) * (stops ? 100 : 1);
  const Number rate = static_cast<Number>(finding.count) / std::max(judged, finding.count);
  if (exposure == Exposure::everyday && deviation.is_visible()) {
    return {exposure, deviation, rate, 1 + severity * rate};
  }

  // The rate tells as much about the regimes as about the fault, so it only breaks ties.
  const Number clearance = exposure == Exposure::special
                               ? special_clearance
                               : example.clearance.value_or(special_clearance);
  const Number likelihood = std::max(clearance, rounding_clearance) / extremeness;
  return {exposure, deviation, rate, std::min(severity * likelihood, 0.5L) * (1 + rate) / 2};
}

std::uint64_t cases_judged(const Result& result, const Finding& finding) {
  std::uint64_t judged = 0;
  for (const Row& row : result.rows) {
    judged +=
        row.subject == finding.subject && row.target == finding.target ? row.counts.judged() : 0;
  }
  return judged;
}

}  // namespace plumbline::check
