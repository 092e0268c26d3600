#include "exact_run/judging/not_finite.hpp"

#include <algorithm>

#include "check/judge/compare.hpp"
#include "exact_run/judging/nearby.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// An input is at a pole if the answers `close_ulps` away are this many times larger than those
/// `distant_ulps` away. Between those distances 1 / x grows 1,024 times, and 1 / sqrt(x) 32 times.
constexpr Number growth_of_a_pole = 16;
constexpr Number distant_ulps = 8192;

Number median_size(std::span<const Truth> truths) {
  std::vector<Number> sizes(truths.size());
  std::transform(truths.begin(), truths.end(), sizes.begin(),
                 [](const Truth& truth) { return largest_among(truth.out.numbers); });
  std::ranges::sort(sizes);
  return sizes[sizes.size() / 2];
}

/// Whether the input is neither at a pole nor at the edge of a region that has no answers.
bool should_have_an_answer(const ExactFunction& function, const Submission& submission) {
  const auto around = [&](Number ulps) {
    const std::vector<Record> all = inputs_around(function, submission.in, ulps);
    const std::vector<Record> assumed = function.assumed_among(all);
    return function.truths(function.oracle(), assumed.empty() ? all : assumed);
  };
  const std::vector<Truth> close = around(close_ulps);
  if (!std::ranges::all_of(close, has_answer)) {
    return false;
  }
  if (function.conditions.without.contains(special_nan_check) &&
      (!has_answer(submission.truth) || is_indeterminate(submission.truth, close))) {
    return false;
  }

  std::vector<Truth> distant = around(distant_ulps);
  std::erase_if(distant, std::not_fn(has_answer));
  return distant.empty() || median_size(close) <= growth_of_a_pole * median_size(distant);
}

}  // namespace

Verdict judge_not_finite(const ExactFunction& function, const Submission& submission) {
  const bool special = submission.truth.input.id == special_input.id;
  if (is_barely_assumed(function, submission.in) ||
      (function.conditions.has_one_answer() && !should_have_an_answer(function, submission))) {
    Verdict verdict = with_outcome(special ? Outcome::skipped : Outcome::undecided);
    verdict.skip = Skip::no_value;
    return verdict;
  }
  if (!special) {
    return failed_as_not_finite(submission);
  }
  return {Outcome::failed,
          {},
          Fault{special_nan_check, FaultClass::non_finite,
                "gives NaN at a special input, though every input around it has an answer"}};
}

}  // namespace plumbline::exact_run
