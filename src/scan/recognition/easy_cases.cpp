#include "scan/recognition/easy_cases.hpp"

#include <algorithm>

#include "check/draw/generate.hpp"
#include "check/judge/contract.hpp"
#include "check/judge/preconditions.hpp"
#include "scan/reading/lists.hpp"

namespace plumbline::scan {
namespace {

constexpr std::size_t easy_of_a_decision = 16;
constexpr std::uint64_t easy_draws = 400;
constexpr std::uint64_t draws_a_regime = 24;

/// Neither an epsilon nor a lack of digits shows in such a world.
constexpr check::World mild_world{0.05, 20};

/// A function is never given the holes of a polygon.
bool fits_the_probe(const check::Operation& op, const check::Record& in) {
  for (std::size_t i = 0; i < op.inputs.size(); ++i) {
    if (in.slots[i].sizes[0] > (op.inputs[i].rings ? 0 : most_list_items)) {
      return false;
    }
  }
  return true;
}

Examples drawn_examples(const check::Operation& op, check::Type type, std::size_t size,
                        std::optional<int> choice) {
  const check::Generator generator(op, type, mild_world);
  Examples examples;
  std::map<check::Number, std::size_t> decisions;
  const auto add = [&](std::size_t regime, std::uint64_t index) {
    check::Record in = check::with_unit_directions(
        op, type, check::with_usual_preconditions(op, type, generator.draw(regime, 1, index)));
    if ((size != 0 && in.slots[0].sizes[0] != size) || !fits_the_probe(op, in)) {
      return;
    }

    if (choice) {
      in.numbers.back() = *choice;
    }
    check::Truth truth = op.truth(type, in);
    const bool decides = check::is_decision(op.outputs.front()) && op.outputs.front().rank == 0 &&
                         truth.out.slots[0].present;
    if (check::is_usual_input(op, truth) &&
        (regime > 0 ||
         ++decisions[decides ? truth.out.numbers[0].nearest : 0] <= easy_of_a_decision)) {
      examples.inputs.push_back(in);
      examples.truths.push_back(std::move(truth));
    }
  };

  for (std::uint64_t index = 0; index < easy_draws; ++index) {
    add(0, index);
  }
  examples.easy = examples.inputs.size();
  for (std::size_t regime = 1; regime < op.regimes.size(); ++regime) {
    for (std::uint64_t index = 0; index < draws_a_regime; ++index) {
      add(regime, index);
    }
  }
  return examples;
}

}  // namespace

const Examples& EasyCases::of(const check::Operation& op, check::Type type, std::size_t size,
                              std::optional<int> choice) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = drawn_.try_emplace({op.place, type, size, choice});
  if (is_new) {
    entry->second = drawn_examples(op, type, size, choice);
  }
  return entry->second;
}

}  // namespace plumbline::scan
