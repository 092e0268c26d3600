#include "exact_run/own_function.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "exact_run/judging/ensures.hpp"
#include "exact_run/judging/guessed_roles.hpp"
#include "exact_run/judging/near_branches.hpp"
#include "exact_run/judging/not_finite.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

bool is_obstructed(const Run& run) {
  const Status status = run.report.status;
  return status != Status::answered && status != Status::declined && status != Status::interrupted;
}

/// A move may take a number out of its range, where the code need not work.
bool is_in_range(const Operation& op, const Record& in) {
  for (std::size_t field = 0; field < op.inputs.size(); ++field) {
    const Field& input = op.inputs[field];
    for (const Number x : numbers_of(in, field)) {
      if (x < input.range.low || x > input.range.high || (input.role == Role::length && x < 0)) {
        return false;
      }
    }
  }
  return true;
}

std::vector<Record> chosen_from(std::span<const Record> inputs,
                                std::span<const std::size_t> places) {
  std::vector<Record> chosen;
  chosen.reserve(places.size());
  for (const std::size_t place : places) {
    chosen.push_back(inputs[place]);
  }
  return chosen;
}

}  // namespace

const BranchEdges& OwnFunction::edges() {
  std::call_once(searched_, [this] { edges_.emplace(function_); });
  return *edges_;
}

const Learned& OwnFunction::learned() {
  std::call_once(studied_, [this] { learned_.emplace(function_); });
  return *learned_;
}

void OwnFunction::note_obstacle(const Run& run, const std::string& what, bool is_needed) {
  if (is_obstructed(run)) {
    const std::lock_guard lock(mutex_);
    obstacles_.insert("Cannot run " + what + name_of(function_.target) + " exactly" +
                      function_.build->obstacle(run) + ". Those cases have no verdict.");
    obstructed_ = obstructed_ || is_needed;
  }
}

std::vector<std::string> OwnFunction::troubles() const {
  const std::lock_guard lock(mutex_);
  return obstructed_ && !obstacles_.empty() ? std::vector{*obstacles_.begin()}
                                            : std::vector<std::string>();
}

std::vector<std::size_t> OwnFunction::assumed_among(std::span<const Record> inputs,
                                                    std::vector<Truth>& truths) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    truths.push_back(without_oracle(function_.op(), function_.target.type, inputs[i]));
    if (truths.back().demand == Demand::unknown) {
      places.push_back(i);
    }
  }
  if (!function_.conditions.has_assume) {
    return places;
  }

  const std::vector<Run> runs =
      function_.build->run({function_.target, sdk::assume_part}, chosen_from(inputs, places));
  std::vector<std::size_t> assumed;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    note_obstacle(runs[k], "the `assume` of ", true);
    if (is_assumed(runs[k])) {
      assumed.push_back(places[k]);
    } else {
      truths[places[k]] = {not_assumed, {}, Demand::nothing};
    }
  }
  return assumed;
}

std::vector<Truth> OwnFunction::answers_of_cases(std::span<const Record> inputs) {
  std::vector<Truth> truths;
  truths.reserve(inputs.size());
  const std::vector<std::size_t> places = assumed_among(inputs, truths);

  // Most often all are left, and need not be copied.
  const std::vector<Record> some =
      places.size() == inputs.size() ? std::vector<Record>() : chosen_from(inputs, places);
  const std::span<const Record> asked = places.size() == inputs.size() ? inputs : some;

  // The function runs even where its answers are not used, to show which branches are reached.
  Query query{function_.target};
  query.counts_branches = true;
  std::vector<Run> runs = function_.build->run(query, asked);
  const Conditions& conditions = function_.conditions;
  if (conditions.has_reference) {
    runs = function_.build->run(function_.oracle(), asked);
  }

  for (std::size_t k = 0; k < runs.size(); ++k) {
    if (conditions.has_one_answer()) {
      note_obstacle(runs[k], conditions.has_reference ? "the `reference` of " : "", false);
      truths[places[k]] = truth_of(std::move(runs[k]));
    } else {
      const bool at_pole = truth_of(std::move(runs[k])).demand == Demand::nothing;
      truths[places[k]] = at_pole ? Truth{outside_domain, {}, Demand::nothing}
                                  : Truth{valid_input, {}, Demand::any_answer};
    }
  }
  return truths;
}

std::vector<Truth> OwnFunction::answers(std::span<const Record> inputs, Asked asked) {
  if (asked == Asked::as_a_case) {
    return answers_of_cases(inputs);
  }

  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (is_in_range(function_.op(), inputs[i])) {
      places.push_back(i);
    }
  }
  if (places.size() == inputs.size()) {
    return function_.truths(function_.oracle(), inputs);
  }

  std::vector<Truth> truths(inputs.size(), {outside_roles, {}, Demand::nothing});
  std::vector<Truth> found = function_.truths(function_.oracle(), chosen_from(inputs, places));
  for (std::size_t k = 0; k < places.size(); ++k) {
    truths[places[k]] = std::move(found[k]);
  }
  return truths;
}

Verdict OwnFunction::judge_one(const Submission& submission, Number tolerance) {
  const Truth& truth = submission.truth;
  if (truth.demand == Demand::unknown && truth.input.id == valid_input.id) {
    const std::lock_guard lock(mutex_);
    obstructed_ = true;
    return skipped_for(Skip::no_oracle);
  }

  const Record& got = submission.reply.out;
  if (!says_no_numbers(function_.op(), got) && !all_finite(got.numbers)) {
    return judge_not_finite(function_, submission);
  }
  if (!has_answer(truth)) {
    return truth.demand == Demand::any_answer ? Verdict{} : skipped_for(Skip::no_value);
  }

  Verdict verdict = judge_answer(submission, tolerance, Excuses::allowed);
  return verdict.outcome == Outcome::passed || verdict.outcome == Outcome::skipped
             ? verdict
             : judge_near_branches(function_, submission, tolerance, std::move(verdict));
}

void OwnFunction::judge_ensures(std::span<const Submission> submissions, Number tolerance,
                                std::span<Verdict> verdicts) {
  for (std::size_t place = 0; place < function_.conditions.ensures.size(); ++place) {
    std::vector<std::size_t> open;
    std::vector<Record> inputs, replies;
    for (std::size_t i = 0; i < submissions.size(); ++i) {
      const std::vector<Number>& got = submissions[i].reply.out.numbers;
      if (!verdicts[i].fault && (verdicts[i].outcome == Outcome::passed || all_finite(got))) {
        open.push_back(i);
        inputs.push_back(submissions[i].in);
        replies.push_back(submissions[i].reply.out);
      }
    }

    const std::vector<Run> runs =
        function_.build->run(ensure_query(function_, place), inputs, replies);
    for (std::size_t k = 0; k < runs.size(); ++k) {
      if (runs[k].report.status != Status::threw) {
        note_obstacle(runs[k],
                      "the `ensure` " + quote(function_.conditions.ensures[place].name) + " of ",
                      true);
      }
      const Verdict own = judge_ensure(function_, place, submissions[open[k]], runs[k], tolerance);
      Verdict& verdict = verdicts[open[k]];
      if (own.fault || (verdict.outcome == Outcome::passed &&
                        (own.outcome != Outcome::passed || own.error.ulps > verdict.error.ulps))) {
        verdict = own;
      }
    }
  }
}

bool OwnFunction::has_infinity_as_a_value(const Submission& submission) {
  const std::vector<Expected>& right = submission.truth.out.numbers;
  const std::vector<Number>& got = submission.reply.out.numbers;
  if (std::ranges::any_of(right, [](const Expected& x) { return std::isinf(x.nearest); })) {
    return true;
  }
  if (std::ranges::none_of(got, [](Number x) { return std::isinf(x); })) {
    return false;
  }
  if (learned().returns_infinity()) {
    return true;
  }

  // It is a constant of the code if no step has made it.
  const Run run = function_.build->run_one(
      {function_.target, sdk::function_part, exact_build::Mode::traced}, submission.in);
  return std::equal(got.begin(), got.end(), run.steps_of_out.begin(), run.steps_of_out.end(),
                    [&](const Number& x, std::uint32_t step) {
                      return !std::isinf(x) || (step == exact_build::no_step &&
                                                run.out.numbers[&x - got.data()].nearest == x);
                    });
}

std::vector<Verdict> OwnFunction::judge(std::span<const Submission> submissions, Number tolerance) {
  std::deque<std::pair<Truth, Reply>> bounded;
  std::vector<Submission> cases;
  std::vector<Verdict> verdicts;
  cases.reserve(submissions.size());
  verdicts.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    if (has_infinity_as_a_value(submission)) {
      auto& [truth, reply] = bounded.emplace_back(submission.truth, submission.reply);
      bound_infinities(function_.target.type, truth);
      bound_infinities(function_.target.type, reply.out);
      cases.push_back({submission.target, submission.in, truth, reply, submission.is_external});
    } else {
      cases.push_back(submission);
    }
    verdicts.push_back(judge_one(cases.back(), tolerance));
  }

  judge_ensures(submissions, tolerance, verdicts);
  learned().check(cases, tolerance, verdicts);
  for (std::size_t i = 0; i < cases.size() && function_.conditions.is_lenient; ++i) {
    if (verdicts[i].fault &&
        !counts_despite_guessed_roles(function_, cases[i], *verdicts[i].fault)) {
      verdicts[i] = with_outcome(Outcome::excused);
    }
  }

  // Once the function is no longer run, the inputs around a case cannot excuse its failure.
  if (function_.conditions.has_one_answer() && function_.build->has_given_up(function_.oracle())) {
    const std::lock_guard lock(mutex_);
    obstacles_.insert("Cannot run " + name_of(function_.target) +
                      " exactly: it crashed or did not end too often. The rest has no verdict.");
    obstructed_ = true;
    std::replace_if(
        verdicts.begin(), verdicts.end(), [](const Verdict& v) { return v.fault.has_value(); },
        skipped_for(Skip::no_oracle));
  }
  return verdicts;
}

}  // namespace plumbline::exact_run
