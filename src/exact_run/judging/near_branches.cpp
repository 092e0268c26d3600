#include "exact_run/judging/near_branches.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/model/whole_numbers.hpp"
#include "exact_run/judging/close_calls.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// How many ulps from a tie a comparison may be, and still be reversed by rounding. A built-in
/// operation's decision is one formula, and gets `nearby_ulps`. Here it may come from a long
/// computation, whose own roundings add up.
constexpr Number margin_error = 4 * nearby_ulps;

bool any_is_nearby(std::span<const CloseCall> calls) {
  return std::ranges::any_of(calls, [](const CloseCall& c) { return c.is_nearby; });
}

/// Whether the reply is what the code gives if one close call goes the other way.
bool fits_other_branch(const ExactFunction& function, const Submission& submission,
                       Number tolerance, std::span<const CloseCall> calls) {
  for (std::size_t i = 0; i < std::min(calls.size(), most_forced); ++i) {
    const exact_build::Decision& decision = calls[i].decision;
    Query query = function.oracle();
    query.forced = {calls[i].place, 1, !decision.outcome};

    // The lanes of a vector that holds one number are compared in a row.
    while (i + 1 < calls.size() && calls[i + 1].decision.site == decision.site &&
           calls[i + 1].place == calls[i].place + 1 &&
           calls[i + 1].decision.margin == decision.margin) {
      ++query.forced.count;
      ++i;
    }
    if (!decision.is_comparison || OtherOracle(function, query).accepts(submission, tolerance)) {
      return true;
    }
  }
  return false;
}

/// Whether the function gives this reply with no rounding at all, so that its formula is at fault.
bool is_reply_of_formula(const ExactFunction& function, const Submission& submission,
                         Number tolerance) {
  return function.conditions.has_reference &&
         OtherOracle(function, {function.target}).accepts(submission, tolerance);
}

/// Whether the reply may come from a close call that rounding has sent the other way. A search
/// cannot show that, since it cannot land on a tie such as a determinant of exactly zero.
bool may_be_reversed_by_rounding(const ExactFunction& function, const Submission& submission,
                                 Number tolerance, std::vector<CloseCall> calls) {
  const bool by_reference = function.conditions.has_reference;
  const std::set<SiteId> safe = sites_safe_from_rounding(function, submission);
  const auto is_safe = [&](const CloseCall& call) { return safe.contains(call.decision.site); };
  if (!by_reference) {
    std::erase_if(calls, is_safe);
  }

  // The reference's ties matter only if the function has one too, or cannot be seen into.
  std::vector<CloseCall> own =
      by_reference ? close_calls(function, {function.target}, submission.in, margin_error) : calls;
  std::erase_if(own, is_safe);
  const bool may_tie = any_is_nearby(calls) && (!own.empty() || safe.empty()) &&
                       !is_reply_of_formula(function, submission, tolerance);
  return may_tie || fits_other_branch(function, submission, tolerance, calls);
}

/// On small whole numbers, a wrong decision that rounding had no part in has no excuse.
bool is_inexcusable(const ExactFunction& function, const Submission& submission, Number tolerance) {
  const auto field =
      wrong_decision(function.op(), submission.truth, submission.reply.out, submission.is_external);
  return field && is_decision(function.op().outputs[*field]) &&
         function.op().outputs[*field].rank == 0 &&
         as_small_integers(function.op().inputs, submission.in) &&
         (function.build->run_one({function.target}, submission.in).report.unrounded ||
          is_reply_of_formula(function, submission, tolerance));
}

/// Code that gives the largest value for "no hit" has made a decision, and not an error of 3e38.
Verdict with_misses_as_decisions(const Submission& submission, Verdict verdict) {
  const std::optional<std::size_t> field = verdict.fault->field;
  if (verdict.fault->fault_class != FaultClass::inaccurate || !field) {
    return verdict;
  }

  const Number largest = largest_of(submission.target.type);
  const bool missed = std::fabs(numbers_of(submission.reply.out, *field).front()) == largest;
  if (missed == (std::fabs(numbers_of(submission.truth.out, *field).front().nearest) == largest)) {
    return verdict;
  }
  verdict =
      failed(submission, submission.target.op->outputs[*field].name, FaultClass::wrong_decision,
             missed ? "gives the value that stands for no answer, where there is one,"
                    : "gives an answer, where there is none,");
  verdict.fault->field = field;
  return verdict;
}

}  // namespace

Verdict judge_near_branches(const ExactFunction& function, const Submission& submission,
                            Number tolerance, Verdict verdict) {
  if (is_inexcusable(function, submission, tolerance)) {
    verdict = judge_answer(submission, tolerance, Excuses::refused);
    verdict.fault.value().fault_class = FaultClass::boundary;
    return verdict;
  }
  if (!verdict.fault || submission.truth.path == 0 || verdict.fault->check == "in_range") {
    return verdict;
  }

  const std::vector<CloseCall> calls =
      close_calls(function, function.oracle(), submission.in, margin_error);
  if (any_is_nearby(calls) && fits_a_nearby_input(submission, tolerance)) {
    return with_outcome(Outcome::excused);
  }

  return !calls.empty() && may_be_reversed_by_rounding(function, submission, tolerance, calls)
             ? with_outcome(Outcome::undecided)
             : with_misses_as_decisions(submission, std::move(verdict));
}

}  // namespace plumbline::exact_run
