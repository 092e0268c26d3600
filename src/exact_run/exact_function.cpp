#include "exact_run/exact_function.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/preconditions.hpp"
#include "check/model/scene.hpp"
#include "format/members.hpp"

namespace plumbline::exact_run {

using namespace check;

Truth truth_of(Run run) {
  const Status status = run.report.status;
  const auto any = [&](bool (*test)(Number)) {
    return std::ranges::any_of(run.out.numbers,
                               [test](const Expected& x) { return test(x.nearest); });
  };

  if (status == Status::declined ||
      (run.report.met_pole && any([](Number x) { return std::isinf(x); }))) {
    return {outside_domain, {}, Demand::nothing};
  }
  if (any([](Number x) { return std::isnan(x); })) {
    return {special_input, {}, Demand::unknown};
  }
  return run.answered() ? Truth{valid_input, std::move(run.out), Demand::answer, run.report.path}
                        : Truth{valid_input, {}, Demand::unknown};
}

std::vector<Truth> ExactFunction::truths(const Query& query, std::span<const Record> inputs) const {
  std::vector<Truth> all;
  all.reserve(inputs.size());
  for (Run& run : build->run(query, inputs)) {
    all.push_back(truth_of(std::move(run)));
    bound_infinities(target.type, all.back());
  }
  return all;
}

std::vector<Record> ExactFunction::assumed_among(std::vector<Record> inputs) const {
  if (!conditions.has_assume) {
    return inputs;
  }

  const std::vector<Run> runs = build->run({target, sdk::assume_part}, inputs);
  std::vector<Record> assumed;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (is_assumed(runs[i])) {
      assumed.push_back(std::move(inputs[i]));
    }
  }
  return assumed;
}

Record ExactFunction::as_a_case(Record in) const {
  in = with_usual_preconditions(op(), target.type, std::move(in));
  if (format::is_set(build->greeting(), "assumes_unit")) {
    in = with_unit_directions(op(), target.type, std::move(in));
  }
  return Scene(op().inputs, std::move(in)).rounded(target.type);
}

Verdict skipped_for(Skip reason) {
  Verdict verdict = with_outcome(Outcome::skipped);
  verdict.skip = reason;
  return verdict;
}

Number largest_among(std::span<const Expected> numbers) {
  Number largest = 0;
  for (const Expected& x : numbers) {
    largest = std::max(largest, std::fabs(x.nearest));
  }
  return largest;
}

bool agree(const Truth& a, const Truth& b, Number tolerance) {
  if (!has_answer(a) || !has_answer(b) || !have_same_shape(a.out, b.out)) {
    return false;
  }
  for (std::size_t field = 0; field < ops::max_fields; ++field) {
    const Number limit = tolerance * largest_among(numbers_of(a.out, field));
    const auto is_close = [limit](const Expected& x, const Expected& y) {
      return std::fabs((x.nearest - y.nearest) + (x.remainder - y.remainder)) <= limit;
    };
    const auto numbers = numbers_of(a.out, field);
    if (!std::equal(numbers.begin(), numbers.end(), numbers_of(b.out, field).begin(), is_close)) {
      return false;
    }
  }
  return true;
}

void bound_infinities(Type type, Truth& truth) {
  for (Expected& x : truth.out.numbers) {
    if (std::isinf(x.nearest)) {
      x = std::copysign(largest_of(type), x.nearest);
    }
  }
}

void bound_infinities(Type type, Record& reply) {
  for (Number& x : reply.numbers) {
    x = std::isinf(x) ? std::copysign(largest_of(type), x) : x;
  }
}

OtherOracle::OtherOracle(Operation shape, Type type, Answers answers)
    : op_(std::move(shape)), target_{&op_, type, {}} {
  op_.answers = [ask = std::move(answers)](Type, std::span<const Record> inputs, Asked) {
    return ask(inputs);
  };
}

OtherOracle::OtherOracle(const ExactFunction& function, const Query& query)
    : OtherOracle(
          function.op(), function.target.type,
          [&function, query](std::span<const Record> in) { return function.truths(query, in); }) {}

Verdict OtherOracle::judge(const Submission& submission, Number tolerance, Excuses excuses) const {
  const Truth truth = target_.truth(submission.in);
  return has_answer(truth) ? judge_answer({target_, submission.in, truth, submission.reply,
                                           submission.is_external},
                                          tolerance, excuses)
                           : with_outcome(Outcome::skipped);
}

bool OtherOracle::accepts(const Submission& submission, Number tolerance) const {
  return judge(submission, tolerance, Excuses::refused).outcome == Outcome::passed;
}

Verdict judge_answer(const Submission& submission, Number tolerance, Excuses excuses) {
  const auto is_given = [](const Slot& slot) { return slot.present; };
  const std::array<Slot, ops::max_fields>& slots = submission.reply.out.slots;
  const Verdict verdict = judge_stable(submission, tolerance, excuses);
  return verdict.outcome == Outcome::skipped && submission.truth.out.numbers.empty() &&
                 std::ranges::any_of(slots, is_given)
             ? Verdict{}
             : verdict;
}

}  // namespace plumbline::exact_run
