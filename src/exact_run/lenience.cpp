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

/// An input has no one answer if rounding it does this share of what another scene does.
constexpr Number scatter = 1.0L / 16;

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

/// Measures errors in the answer to one case against how much that answer usually varies.
class Yardstick {
 public:
  Yardstick(const Code& code, const Record& in, const Truth& truth) : code_(code), truth_(truth) {
    for (std::vector<Number>& changes :
         differences(truth, code.truths(code.oracle(), scenes_like(code, in)))) {
      std::sort(changes.begin(), changes.end());
      usual_.push_back(changes.empty() ? 0 : changes[changes.size() / 2]);
    }
  }

  /// Whether each real output keeps half of its digits. False if there is none.
  [[nodiscard]] bool is_near(const Record& got) const {
    const Number half_of_the_digits = std::sqrt(epsilon_of(code_.target.type));
    bool has_reals = false;
    for (std::size_t field = 0; field < code_.op().outputs.size(); ++field) {
      const Slot& slot = truth_.out.slots[field];
      Number size = 0;
      for (std::size_t i = slot.offset; i < slot.offset + slot.count; ++i) {
        size = std::max({size, usual_[i], std::fabs(truth_.out.numbers[i].nearest)});
      }

      const auto is_close = [&](Number x, const Expected& right) {
        return std::fabs(x - right.nearest) <= half_of_the_digits * size;
      };
      if (is_real(code_.op().outputs[field]) &&
          !std::ranges::equal(numbers_of(got, field), numbers_of(truth_.out, field), is_close)) {
        return false;
      }
      has_reals = has_reals || (is_real(code_.op().outputs[field]) && slot.count > 0);
    }
    return has_reals;
  }

  /// Whether some real number of these answers is nothing like the case's own.
  [[nodiscard]] bool is_scattered(std::span<const Truth> close) const {
    const std::vector<std::vector<Number>> all = differences(truth_, close);
    for (std::size_t field = 0; field < code_.op().outputs.size(); ++field) {
      const Slot& slot = truth_.out.slots[field];
      for (std::size_t i = slot.offset; i < slot.offset + slot.count; ++i) {
        const auto is_far = [&](Number difference) { return difference > scatter * usual_[i]; };
        if (is_real(code_.op().outputs[field]) && usual_[i] > 0 &&
            std::ranges::any_of(all[i], is_far)) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  const Code& code_;
  const Truth& truth_;
  std::vector<Number> usual_;
};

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

/// Whether the inputs within rounding of this one agree on an answer. For 0 / 0 they must agree to
/// half of their digits, so that the code only lacks a case for its limit.
bool has_one_answer(const Code& code, const Record& in, std::span<const Truth> close,
                    const Fault& fault) {
  if (!std::ranges::all_of(close, has_answer)) {
    return false;
  }
  if (std::ranges::none_of(code.op().outputs, is_real)) {
    return std::ranges::all_of(differences(close.front(), close),
                               [](const std::vector<Number>& some) { return some.empty(); });
  }

  const Yardstick yardstick(code, in, close.front());
  const auto is_near = [&](const Truth& other) { return yardstick.is_near(other.nearest()); };
  return fault.check == special_nan_check ? std::ranges::all_of(close, is_near)
                                          : !yardstick.is_scattered(close);
}

}  // namespace

bool matters(const Code& code, const Hearing& hearing, const Fault& fault) {
  if (has_singular_matrix(code.op(), hearing.in) || is_weak_guess(code.op(), fault)) {
    return false;
  }

  const std::vector<Truth> close = answers_within_rounding(code, hearing.in);
  const Truth& right = fault.instead               ? *fault.instead
                       : has_answer(hearing.truth) ? hearing.truth
                                                   : close.front();
  const bool has_a_size = fault.instead || fault.fault_class != FaultClass::invariant;
  if (has_a_size && Yardstick(code, hearing.in, right).is_near(hearing.reply.out)) {
    return false;
  }
  return has_one_answer(code, hearing.in, close, fault);
}

}  // namespace plumbline::exact_run
