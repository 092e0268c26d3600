#include "exact_run/lenience.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/draw.hpp"
#include "check/model/roles.hpp"
#include "check/model/typical.hpp"
#include "exact_run/reconsider.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// Other scenes of the same size, to see how much the answer usually varies.
constexpr std::size_t other_scenes = 8;

/// A matrix is taken for singular if its volume is below this share of its longest column's cube.
constexpr Number least_volume = 1e-4L;

std::vector<Record> scenes_like(const Code& code, const Record& in) {
  const Scene scene(code.op().inputs, in);
  Draw draw(Type::f64, {}, 1);
  std::vector<Record> scenes(other_scenes, in);
  for (const Group& group : scene.groups()) {
    const Field& field = code.op().inputs[group.field];
    const bool is_pure = group.quantity == Quantity::angle || group.quantity == Quantity::parameter;
    const Number own = is_spatial(group.quantity) ? span_of(scene) : scene.largest(group);
    const Number size = is_pure ? std::max(own, 1.0L) : own;
    for (Record& other : scenes) {
      for (const std::uint32_t member : group.members) {
        const Number x = in.numbers[member] + draw.real(-size, size) / 2;
        other.numbers[member] = std::clamp(field.role == Role::length ? std::fabs(x) : x,
                                           field.range.low, field.range.high);
      }
    }
  }
  return scenes;
}

bool is_real(const Field& output) { return !is_integer(type_of(output, Type::f64)); }

/// For each number of `truth`, its differences from those of the others that have the same fields.
/// A jump to or from the value that stands for a miss is left out.
std::vector<std::vector<Number>> differences(const Truth& truth, std::span<const Truth> others) {
  std::vector<std::vector<Number>> all(truth.out.numbers.size());
  for (const Truth& other : others) {
    for (std::size_t i = 0; i < all.size() && other.out.numbers.size() == all.size(); ++i) {
      const Number difference =
          std::fabs(other.out.numbers[i].nearest - truth.out.numbers[i].nearest);
      if (difference > 0 && difference < largest_of(Type::f32) / 2) {
        all[i].push_back(difference);
      }
    }
  }
  return all;
}

/// For each real number of the answer, the error that leaves half of its digits. They are counted
/// from the size of its vector, or from how much that varies among scenes of this size.
std::vector<Number> half_digit_errors(const Code& code, const Record& in, const Truth& truth) {
  auto changes = differences(truth, code.truths(code.oracle(), scenes_like(code, in)));
  const Record answer = truth.nearest();
  std::vector<Number> errors(changes.size(), std::numeric_limits<Number>::infinity());
  for (const Group& group : groups_of(code.op().outputs, answer)) {
    Number size = group.largest(answer.numbers);
    for (const std::uint32_t member : group.members) {
      std::ranges::sort(changes[member]);
      size =
          std::max(size, changes[member].empty() ? 0 : changes[member][changes[member].size() / 2]);
    }
    for (const std::uint32_t member : group.members) {
      errors[member] = std::sqrt(epsilon_of(code.target.type)) * size;
    }
  }
  return errors;
}

/// An index may be wrong, if there are reals beside it.
bool keeps_half_of_the_digits(const Code& code, const Record& in, const Truth& right,
                              const Record& got) {
  const std::vector<Field>& outputs = code.op().outputs;
  if (got.numbers.size() != right.out.numbers.size() || std::ranges::none_of(outputs, is_real)) {
    return false;
  }

  const std::vector<Number> errors = half_digit_errors(code, in, right);
  for (std::size_t i = 0; i < errors.size(); ++i) {
    if (!(std::fabs(got.numbers[i] - right.out.numbers[i].nearest) <= errors[i])) {
      return false;
    }
  }
  return outputs.front().role != Role::flag ||
         got.numbers.front() == right.out.numbers.front().nearest;
}

/// Whether rounding the input leaves half of the answer's digits, or else all of its decisions.
bool is_well_conditioned(const Code& code, const Record& in, std::span<const Truth> close) {
  if (!std::ranges::all_of(close, has_answer)) {
    return false;
  }

  const bool has_reals = std::ranges::any_of(code.op().outputs, is_real);
  const std::vector<std::vector<Number>> all = differences(close.front(), close);
  const std::vector<Number> errors =
      has_reals ? half_digit_errors(code, in, close.front()) : std::vector<Number>(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].empty() && std::ranges::max(all[i]) > errors[i]) {
      return false;
    }
  }
  return true;
}

bool is_singular(std::span<const Number> matrix) {
  const auto column = [&](std::size_t i) {
    return matrix.size() == 16 ? V3{matrix[i], matrix[4 + i], matrix[8 + i]}
                               : V3{matrix[i], matrix[3 + i], 0};
  };
  const V3 x = column(0), y = column(1);
  const Number size = std::sqrt(std::max(dot(x, x), dot(y, y)));
  const V3 z = matrix.size() == 16 ? column(2) : V3{0, 0, size};
  return std::fabs(dot(cross(x, y), z)) <=
         least_volume * std::pow(std::max(size, std::sqrt(dot(z, z))), 3);
}

bool has_singular_matrix(const Operation& op, const Record& in) {
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const Field& input = op.inputs[field];
    if (input.role == Role::transform && input.rank == 2 && is_singular(numbers_of(in, field))) {
      return true;
    }
  }
  return false;
}

/// A symmetry of a yes or a no is too easily learned by chance, and 0 / 0 among plain numbers is
/// the caller's division by zero.
bool is_weak_guess(const Operation& op, const Fault& fault) {
  const auto is_plain = [](const Field& input) { return rank_of(input.role) == 0; };
  return (fault.instead && fault.check != "scaling" && std::ranges::none_of(op.outputs, is_real)) ||
         (fault.check == special_nan_check && std::ranges::all_of(op.inputs, is_plain));
}

}  // namespace

bool matters(const Code& code, const Hearing& hearing, const Fault& fault) {
  if (has_singular_matrix(code.op(), hearing.in) || is_weak_guess(code.op(), fault)) {
    return false;
  }

  // A rule such as `unit` is broken by the exact answer too, so that is no measure of it.
  const Truth& right = fault.instead ? *fault.instead : hearing.truth;
  const bool has_a_size =
      (fault.instead || fault.fault_class != FaultClass::invariant) && has_answer(right);
  return !(has_a_size && keeps_half_of_the_digits(code, hearing.in, right, hearing.reply.out)) &&
         is_well_conditioned(code, hearing.in, answers_within_rounding(code, hearing.in));
}

}  // namespace plumbline::exact_run
