#include "exact_run/judging/guessed_roles.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/draw.hpp"
#include "check/model/everyday.hpp"
#include "check/model/roles.hpp"
#include "exact_run/judging/nearby.hpp"
#include "exact_run/judging/not_finite.hpp"
#include "exact_run/learned/symmetries.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// Other scenes of the same size, to see how much the answer usually varies.
constexpr std::size_t other_scenes = 8;

/// A matrix is taken for singular if its volume is below this share of its longest column's cube.
constexpr Number least_volume = 1e-2L;

/// An error must be this many times what rounding the input does. With inputs 8 ulps away, that is
/// about twice the allowance of `stable`.
constexpr Number spread_factor = 16;

constexpr Number leading_digit = 1.0L / 16;

std::vector<Record> scenes_like(const ExactFunction& function, const Record& in) {
  const Scene scene(function.op().inputs, in);
  Draw draw(Type::f64, {}, 1);
  std::vector<Record> scenes(other_scenes, in);
  for (const Group& group : scene.groups()) {
    const Field& field = function.op().inputs[group.field];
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

bool is_real(const Field& output) { return !is_decision(output); }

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

/// What an error in one real number of an answer is measured against.
struct Scale {
  /// The size of its vector, or how much that varies among scenes of this size.
  Number size = std::numeric_limits<Number>::infinity();

  /// How much its vector varies among the inputs within rounding of the case.
  Number spread = 0;
};

/// One for each number of `truth`. An index or a flag has no bound.
std::vector<Scale> scales_of(const ExactFunction& function, const Record& in, const Truth& truth,
                             std::span<const Truth> close) {
  auto changes = differences(truth, function.truths(function.oracle(), scenes_like(function, in)));
  auto spreads = differences(close.front(), close);
  spreads.resize(changes.size());

  const Record answer = truth.nearest();
  std::vector<Scale> scales(changes.size());
  for (const Group& group : groups_of(function.op().outputs, answer)) {
    Scale scale{group.largest(answer.numbers)};
    for (const std::uint32_t i : group.members) {
      std::ranges::sort(changes[i]);
      scale.size = std::max(scale.size, changes[i].empty() ? 0 : changes[i][changes[i].size() / 2]);
      scale.spread = std::max(scale.spread, spreads[i].empty() ? 0 : std::ranges::max(spreads[i]));
    }
    for (const std::uint32_t i : group.members) {
      scales[i] = scale;
    }
  }
  return scales;
}

Number half_of_the_digits(const ExactFunction& function) {
  return std::sqrt(epsilon_of(function.target.type));
}

/// The share of the answer that rounding the input decides, in its least certain part.
Number uncertainty_of(std::span<const Scale> scales) {
  Number uncertainty = 0;
  for (const Scale& scale : scales) {
    uncertainty = std::max(uncertainty, scale.spread > 0 ? scale.spread / scale.size : 0);
  }
  return uncertainty;
}

/// Where the input's own rounding costs half of the digits, only a wrong leading digit counts.
/// Where it costs that digit too, nothing does.
bool has_large_error(const ExactFunction& function, const Submission& submission,
                     const Truth& right, std::span<const Truth> close) {
  const std::vector<Scale> scales = scales_of(function, submission.in, right, close);
  const Number uncertainty = uncertainty_of(scales);
  const Number share =
      uncertainty > half_of_the_digits(function) ? leading_digit : half_of_the_digits(function);
  for (std::size_t i = 0; i < scales.size() && uncertainty <= leading_digit; ++i) {
    const Number error = std::fabs(submission.reply.out.numbers[i] - right.out.numbers[i].nearest);
    if (error > std::max(share * scales[i].size, spread_factor * scales[i].spread)) {
      return true;
    }
  }
  return false;
}

/// Code that computes with an argument's bits runs exactly on a float, but not between two floats.
bool could_not_be_run(const Truth& truth) {
  return truth.demand == Demand::unknown && truth.input.id == valid_input.id;
}

bool has_wrong_leading_digit(const Submission& submission, const Truth& right) {
  const Number limit = leading_digit * largest_among(right.out.numbers);
  const auto is_near = [limit](Number got, const Expected& x) {
    return std::fabs(got - x.nearest) <= limit;
  };
  return limit > 0 && !std::ranges::equal(submission.reply.out.numbers, right.out.numbers, is_near);
}

/// Whether rounding the input leaves half of the answer's digits, or else all of its decisions.
bool is_well_conditioned(const ExactFunction& function, const Record& in,
                         std::span<const Truth> close) {
  if (std::ranges::none_of(function.op().outputs, is_real)) {
    return std::ranges::all_of(differences(close.front(), close),
                               [](const auto& some) { return some.empty(); });
  }
  return uncertainty_of(scales_of(function, in, close.front(), close)) <=
         half_of_the_digits(function);
}

/// Whether the fault can be measured as a distance from the right answer. A broken rule such as
/// `unit` cannot, since the exact answer breaks it too.
bool is_measurable(const Submission& submission, const Fault& fault, const Truth& right) {
  const std::vector<Field>& outputs = submission.target.op->outputs;
  const std::vector<Number>& got = submission.reply.out.numbers;
  return (fault.instead || fault.fault_class != FaultClass::invariant) && has_answer(right) &&
         got.size() == right.out.numbers.size() && all_finite(got) &&
         std::ranges::any_of(outputs, is_real) &&
         !(fault.field && outputs[*fault.field].role == Role::flag);
}

/// With one direction or rotation for its input, no caller can be blamed for a degenerate case.
bool takes_any_direction(const Operation& op) {
  const Role role = op.inputs.front().role;
  return op.inputs.size() == 1 &&
         (role == Role::axis || role == Role::direction || role == Role::rotation);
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
  return (fault.instead && fault.check != scaling_check &&
          std::ranges::none_of(op.outputs, is_real)) ||
         (fault.check == special_nan_check && std::ranges::all_of(op.inputs, is_plain));
}

}  // namespace

bool counts_despite_guessed_roles(const ExactFunction& function, const Submission& submission,
                                  const Fault& fault) {
  if (has_singular_matrix(function.op(), submission.in) || is_weak_guess(function.op(), fault)) {
    return false;
  }

  if (fault.check == special_nan_check && takes_any_direction(function.op())) {
    return true;
  }

  const std::vector<Truth> close = answers_within_rounding(function, submission.in);
  const Truth& right = fault.instead ? *fault.instead : submission.truth;
  if (std::ranges::all_of(close, could_not_be_run)) {
    return !fault.instead && is_measurable(submission, fault, right) &&
           has_wrong_leading_digit(submission, right);
  }
  return std::ranges::all_of(close, has_answer) &&
         (is_measurable(submission, fault, right)
              ? has_large_error(function, submission, right, close)
              : is_well_conditioned(function, submission.in, close));
}

}  // namespace plumbline::exact_run
