#include "explain/more_cases.hpp"

#include <algorithm>
#include <cmath>

#include "check/draw/generate.hpp"
#include "check/model/scene.hpp"

namespace plumbline::explain {
namespace {

using namespace check;

constexpr std::size_t most_failing = 30;
constexpr std::uint64_t cases_seed = 0x6361757365;

/// Each way of finding cases tries this many at a time, and this many times if they cost little.
constexpr std::size_t cases_at_once = 32;
constexpr std::size_t most_rounds = 16;

/// Judging a failure takes a run for each number of its input. So a case is left out if it has more
/// numbers than this, and also over twice as many as the smallest.
constexpr std::size_t numbers_of_a_short_case = 20;

/// Each group moves by a share of its size, from an eighth down to an ulp. Some stay, and so may
/// keep a degeneracy.
Record nudged(const Target& target, const Record& in, std::uint64_t index) {
  Draw draw(target.type, {}, cases_seed + index);
  Scene scene(target.op->inputs, in);
  const Number share = std::ldexp(1.0L, -draw.integer(3, digits_of(target.type) - 1));
  for (const Group& group : scene.groups()) {
    const Number step = draw.one_in(2) ? share * scene.largest(group) : 0;
    for (const std::uint32_t member : group.members) {
      scene[member] += scene[member] == 0 ? 0 : draw.real(-step, step);
    }
  }
  return std::move(scene).rounded(target.type);
}

class Search {
 public:
  Search(const Trial& smallest, const Judge& judge)
      : judge_(judge.meeting_preconditions()), cases_{{smallest}, {}} {}

  /// `make` gives the case of each index.
  template <class Make>
  void add_failures(const Make& make) {
    const std::size_t rounds = std::max<std::size_t>(most_rounds / judge_.target().op->cost, 1);
    for (std::size_t round = 0; round < rounds && wants_more(); ++round) {
      for (Trial& trial : tried(make, round)) {
        if (wants_more() && is_another_failure(trial)) {
          cases_.failing.push_back(std::move(trial));
        }
      }
    }
  }

  template <class Make>
  void add_ordinary(const Make& make) {
    for (Trial& trial : tried(make, 0)) {
      if (trial.verdict.outcome != Outcome::skipped && !has_the_fault(trial)) {
        cases_.ordinary.push_back(std::move(trial.in));
      }
    }
  }

  Cases take() { return std::move(cases_); }

 private:
  /// A hang takes seconds, so the search ends with the first reply that is lost.
  [[nodiscard]] bool wants_more() const { return !lost_ && cases_.failing.size() < most_failing; }

  template <class Make>
  std::vector<Trial> tried(const Make& make, std::size_t round) {
    std::vector<Record> inputs;
    const std::size_t longest =
        std::max(numbers_of_a_short_case, 2 * cases_.failing.front().in.numbers.size());
    for (std::size_t i = 0; i < cases_at_once; ++i) {
      if (Record in = make(round * cases_at_once + i); in.numbers.size() <= longest) {
        inputs.push_back(std::move(in));
      }
    }

    std::vector<Trial> trials = judge_.try_all(std::move(inputs));
    lost_ = std::ranges::any_of(trials, [](const Trial& trial) {
      return trial.verdict.fault && trial.reply.status != Reply::Status::answered;
    });
    return trials;
  }

  [[nodiscard]] bool has_the_fault(const Trial& trial) const {
    return trial.verdict.fault && key_of(trial) == key_of(cases_.failing.front());
  }

  [[nodiscard]] bool is_another_failure(const Trial& trial) const {
    const std::vector<Trial>& known = cases_.failing;
    return has_the_fault(trial) && std::ranges::none_of(known, [&](const Trial& other) {
             return other.in.numbers == trial.in.numbers;
           });
  }

  Judge judge_;
  Cases cases_;
  bool lost_ = false;
};

}  // namespace

Cases cases_for(const Finding& finding, const Judge& judge) {
  const Trial& smallest = finding.smallest.trial;
  Search search(smallest, judge);
  if (judge.subject().recorded) {
    return search.take();
  }

  const Target& target = finding.target;
  const Generator generator(*target.op, target.type, judge.contract().world());
  const Names regimes = generator.regimes();
  const auto origin = static_cast<std::size_t>(
      std::find(regimes.begin(), regimes.end(), finding.smallest.origin) - regimes.begin());

  search.add_ordinary([&](std::uint64_t i) { return generator.draw(0, cases_seed, i); });
  search.add_failures(
      [&](std::uint64_t i) { return generator.draw(i % regimes.size(), cases_seed, i); });
  if (origin < regimes.size()) {
    search.add_failures([&](std::uint64_t i) { return generator.draw(origin, cases_seed + 1, i); });
  }
  search.add_failures([&](std::uint64_t i) { return nudged(target, smallest.in, i); });
  return search.take();
}

}  // namespace plumbline::explain
