#include "explain/rerun.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/result.hpp"
#include "check/model/errors.hpp"
#include "exact_run/learned/learned.hpp"
#include "subjects/process/protocol.hpp"

namespace plumbline::explain {
namespace {

using namespace check;

/// A learned rule's right answer comes with no allowance. A reply meets it if no more than this
/// share of the failure's error is left.
constexpr Number share_left = 1.0L / 1024;

/// The exact build in the subject's place, for a relation that makes further calls.
class StandIn : public Subject {
 public:
  StandIn(const SubjectInfo& info, exact_run::ExactBuild& exact_build, Query query)
      : info_(info), build_(exact_build), query_(std::move(query)) {
    std::erase_if(info_.targets, [&](const Target& target) { return !exact_build.offers(target); });
  }

  [[nodiscard]] const SubjectInfo& info() const override { return info_; }

  std::vector<Reply> run(const Target& target, std::span<const Record> inputs) override {
    Query query = query_;
    query.target = target;
    std::vector<Reply> replies;
    for (const Run& run : build_.run(query, inputs)) {
      replies.push_back(reply_of(run, *target.op));
    }
    return replies;
  }

 private:
  SubjectInfo info_;
  exact_run::ExactBuild& build_;
  Query query_;
};

bool is_learned(const Operation& op, const Fault& fault) {
  const Names names = exact_run::learned_check_names();
  return op.code && std::find(names.begin(), names.end(), fault.check) != names.end();
}

bool is_accepted(const Trial& trial, Excuses excuses) {
  const Outcome outcome = trial.verdict.outcome;
  return outcome == Outcome::passed || (outcome == Outcome::excused && excuses == Excuses::allowed);
}

/// Infinite if they differ in shape or in a decision.
Number distance_from(const Operation& op, const Truth& right, const Record& reply) {
  if (wrong_decision(op, right, reply, true) || !all_finite(reply.numbers) ||
      reply.numbers.size() != right.out.numbers.size()) {
    return INFINITY;
  }

  const Record got = aligned(op, right, reply, false);
  Number worst = 0;
  for (std::size_t i = 0; i < got.numbers.size(); ++i) {
    worst = std::max(worst, distance(got.numbers[i], right.out.numbers[i]));
  }
  return worst;
}

}  // namespace

Reply reply_of(const Run& run, const Operation& op) {
  if (run.answered()) {
    Record out = Truth{valid_input, run.out}.nearest();
    try {
      subjects::check_output(out, op);
      return {Reply::Status::answered, std::move(out), {}};
    } catch (const InputError& error) {
      return {Reply::Status::declined, {}, error.what()};
    }
  }
  return {Reply::Status::declined, {}, {}};
}

Trial Rerun::judged(const Trial& failure, Reply reply) const {
  Trial trial = judge_.judged(failure.in, std::move(reply));
  if (judge_.contract().strict_expected) {
    trial.verdict = judge_.without_excuses(trial);
  }
  return trial;
}

Trial Rerun::repeated(const Trial& failure, const Query& query) const {
  if (failure.verdict.fault.value().related.empty()) {
    return judged(failure, reply_of(run(query, failure.in), op()));
  }
  StandIn stand_in(judge_.subject(), build_, query);
  return Judge(stand_in, target(), judge_.contract()).as_declared().try_one(failure.in);
}

bool Rerun::reproduces(const Trial& failure) const {
  const Trial again = repeated(failure, query(exact_build::Mode::rounded));
  return again.verdict.fault && key_of(again) == key_of(failure);
}

bool Rerun::is_cured_by(const Trial& failure, Record reply, Excuses excuses) const {
  const Fault& fault = failure.verdict.fault.value();
  if (fault.instead) {
    const Number left = distance_from(op(), *fault.instead, reply);
    return std::isfinite(left) &&
           left <= share_left * distance_from(op(), *fault.instead, failure.reply.out);
  }
  return fault.related.empty() &&
         is_accepted(judged(failure, {Reply::Status::answered, std::move(reply), {}}), excuses);
}

bool Rerun::is_cured_by(const Trial& failure, const Query& query, Excuses excuses) const {
  if (!failure.verdict.fault.value().related.empty()) {
    return is_accepted(repeated(failure, query), excuses);
  }
  Reply reply = reply_of(run(query, failure.in), op());
  return reply.status == Reply::Status::answered &&
         is_cured_by(failure, std::move(reply.out), excuses);
}

bool Rerun::still_fails(const Trial& failure, const Trial& repeated) const {
  const std::optional<Fault>& fault = repeated.verdict.fault;
  return fault && (!is_learned(op(), *fault) || is_learned(op(), failure.verdict.fault.value()));
}

}  // namespace plumbline::explain
