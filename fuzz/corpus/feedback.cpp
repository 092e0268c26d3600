#include "fuzz/corpus/feedback.hpp"

#include <array>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/scene.hpp"

namespace plumbline::fuzz {
namespace {

using namespace check;

/// libFuzzer finds this section by its name, and clears it before each case.
__attribute__((section("__libfuzzer_extra_counters"), used, aligned(64)))
std::array<std::uint8_t, 1 << 16>
    counters;

enum class Measure : std::uint8_t {
  verdict,
  size,
  spread,
  cancelled,
  small_answer,
  near_tie,
  field_error,
  error,
};

/// Errors are told apart this finely, so that a search can climb in small steps.
constexpr int steps_in_an_octave = 12;

/// Beyond this many, the quantities of a long list tell nothing new.
constexpr std::size_t most_quantities = 8;

/// Every other bit up to twice a double's digits, and then only the order of magnitude.
int level_of_bits(int bits) { return bits <= 112 ? std::max(bits, 0) / 2 : 56 + std::ilogb(bits); }

/// How many bits `part` lies below `whole`. A zero has a level of its own.
int level_below(Number whole, Number part) {
  if (part == 0 || whole == 0 || !std::isfinite(whole) || !std::isfinite(part)) {
    return -1;
  }
  return level_of_bits(std::ilogb(whole) - std::ilogb(part));
}

/// Fine from 1/8 to 256 times the unit, and coarse beyond.
int level_of_error(Number error) {
  if (!(error > 0.125L) || !std::isfinite(error)) {
    return error == 0 ? -1000 : -999;
  }
  return error < 256 ? static_cast<int>(std::floor(std::log2(error) * steps_in_an_octave))
                     : 1000 + level_of_bits(std::ilogb(error)) / 2;
}

/// The same input without its coincidences: each number moves by up to 1/64 of its group.
Record jostled(Scene scene, Type type) {
  Draw draw(type, {}, 0);
  for (const Group& group : scene.groups()) {
    const Number size = scene.largest(group) / 64;
    for (const std::uint32_t member : group.members) {
      scene[member] -= std::copysign(size * draw.real(0, 1), scene[member]);
    }
  }
  return scene.rounded(type);
}

class Collector {
 public:
  Collector(const Target& target, const Trial& trial)
      : target_(target),
        op_(*target.op),
        trial_(trial),
        salt_(stable_hash(op_.name) + static_cast<std::uint64_t>(target.type)) {}

  std::vector<Feature> collect() {
    const std::uint64_t input = stable_hash(trial_.truth.input.id);
    const Record right = trial_.truth.nearest();
    const bool decided = is_decision(op_.outputs.front()) && right.slots[0].count != 0;
    add(Measure::verdict, input + static_cast<std::uint64_t>(trial_.verdict.outcome),
        decided ? static_cast<int>(right.numbers[0]) : 0);

    if (trial_.verdict.outcome != Outcome::skipped && all_finite(trial_.in.numbers)) {
      const Scene scene(op_.inputs, trial_.in);
      add_sizes(scene, input);
      add_cancellation(scene);
      add_answer(scene);
      add_errors();
    }
    return std::move(features_);
  }

 private:
  void add(Measure measure, std::uint64_t which, int level) {
    std::uint64_t hash = salt_;
    for (const std::uint64_t part :
         {static_cast<std::uint64_t>(measure), which, static_cast<std::uint64_t>(level)}) {
      hash = (hash ^ hash >> 29 ^ part) * 0x9e3779b97f4a7c15;
    }
    features_.push_back(static_cast<Feature>(hash >> 48));
  }

  /// Products underflow and overflow in narrow bands of size, and differently in each class.
  void add_sizes(const Scene& scene, std::uint64_t input) {
    Number largest = 0;
    Number smallest = largest_of(target_.type);
    for (const Group& group : scene.groups()) {
      const Number size = scene.largest(group);
      largest = std::max(largest, size);
      smallest = size == 0 ? smallest : std::min(smallest, size);
    }

    const int band = std::max(1, std::ilogb(largest_of(target_.type)) / 16);
    add(Measure::size, input, largest == 0 ? 0 : std::ilogb(largest) / band);
    add(Measure::spread, 0, level_below(largest, smallest) / 2);
  }

  /// A determinant's size says nothing alone, so it is held against that of a generic neighbour.
  void add_cancellation(const Scene& scene) {
    if (!is_usual_input(op_, trial_.truth)) {
      return;
    }
    const std::vector<Number> here = op_.borders(trial_.in);
    const std::vector<Number> nearby =
        here.empty() ? here : op_.borders(jostled(scene, target_.type));
    for (std::size_t i = 0; i < std::min({here.size(), nearby.size(), most_quantities}); ++i) {
      add(Measure::cancelled, i, level_below(nearby[i], here[i]));
    }
  }

  /// An output far smaller than the input has cancelled, and one near a tie is hard to round.
  void add_answer(const Scene& scene) {
    const Number extent = scene.extent();
    for (std::size_t field = 0; field < op_.outputs.size(); ++field) {
      const Field& output = op_.outputs[field];
      const auto numbers = numbers_of(trial_.truth.out, field);
      if (is_decision(output) || numbers.empty()) {
        continue;
      }

      const bool spatial = output.role == Role::point || output.role == Role::length;
      int small = -1;
      Number from_tie = 1;
      for (const Expected& x : numbers) {
        const Number ulp = ulp_of(type_of(output, target_.type), x.nearest);
        small = std::max(small, level_below(spatial ? extent : 1, x.nearest));
        from_tie = std::min(from_tie, std::fabs(std::fabs(x.remainder) / ulp - 0.5L));
      }
      add(Measure::small_answer, field, small / 2);
      if (op_.guarantee == Guarantee::rounded) {
        add(Measure::near_tie, field, level_below(1, from_tie));
      }
    }
  }

  /// Each field against its own bound, and the verdict's ratio, which `stable` takes against the
  /// input's conditioning once an error is more than a few ulps.
  void add_errors() {
    if (trial_.reply.status != Reply::Status::answered || !has_numbers(op_, trial_.truth) ||
        wrong_decision(op_, trial_.truth, trial_.reply.out, true)) {
      return;
    }

    const Record got = aligned(op_, trial_.truth, trial_.reply.out, false);
    Number most = 0;
    for (std::size_t field = 0; field < op_.outputs.size(); ++field) {
      if (in_both(trial_.truth, got, field) && !is_decision(op_.outputs[field]) &&
          !op_.by_certificate) {
        const Number error = field_error(field, numbers_of(got, field));
        add(Measure::field_error, field, level_of_error(error));
        most = std::max(most, error);
      }
    }
    add(Measure::error, most > 2 * trial_.verdict.error.ulps ? 1 : 0,
        level_of_error(trial_.verdict.error.ulps));
  }

  /// In ulps of the bound's scale, or where there is no bound, of the field's largest number.
  [[nodiscard]] Number field_error(std::size_t field, std::span<const Number> got) const {
    const auto expected = numbers_of(trial_.truth.out, field);
    Number largest = 0;
    for (const Expected& x : expected) {
      largest = std::max(largest, std::fabs(x.nearest));
    }

    const Number own_ulp = ulp_of(type_of(op_.outputs[field], target_.type), largest);
    Number worst = 0;
    for (std::size_t i = 0; i < got.size(); ++i) {
      const Number ulp = expected[i].ulp == 0 ? own_ulp : expected[i].ulp;
      worst = std::max(worst, distance(got[i], expected[i]) / ulp);
    }
    return worst;
  }

  const Target& target_;
  const Operation& op_;
  const Trial& trial_;
  std::uint64_t salt_;
  std::vector<Feature> features_;
};

}  // namespace

std::vector<Feature> features_of(const Target& target, const Trial& trial) {
  return Collector(target, trial).collect();
}

void feed_back(std::span<const Feature> features) {
  counters[0] = 1;
  for (const Feature feature : features) {
    counters[feature] = 1;
  }
}

}  // namespace plumbline::fuzz
