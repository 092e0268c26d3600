#include "check/judge/decisions.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/model/scene.hpp"
#include "check/model/whole_numbers.hpp"

namespace plumbline::check {
namespace {

/// What the reply may mean, as Operation::margins takes it. Empty if no input has that decision.
std::vector<Kind> claims_of(const Submission& submission, std::size_t field) {
  const Operation& op = *submission.target.op;
  if (op.outputs[field].rank != 0) {
    return {Kind::ok};
  }

  const Number said = numbers_of(submission.reply.out, field).front();
  if (op.outputs[field].role == Role::flag) {
    return {said == 0 ? Kind::none : Kind::hit};
  }
  if (op.outputs[field].role != Role::kind) {
    const bool possible = op.outputs[field].role != Role::sign || std::fabs(said) <= 1;
    return possible ? std::vector{Kind::ok} : std::vector<Kind>();
  }

  const auto kind = static_cast<Kind>(static_cast<int>(said));
  if (submission.is_external && kind == Kind::none) {
    std::vector<Kind> kinds = op.kinds_without_numbers;
    if (!op.can_give(Kind::none)) {
      kinds.push_back(Kind::none);
    }
    return kinds;
  }
  return op.can_give(kind) ? std::vector{kind} : std::vector<Kind>();
}

/// Whether the two bodies touch if each moves by `nearby_ulps`. See
/// Definition::margin_is_clearance.
bool touch_nearby(const Submission& submission, Kind claim) {
  const Target& target = submission.target;
  const Number ulp = ulp_of(target.type, Scene(target.op->inputs, submission.in).extent());
  const Margins margins = target.op->margins(submission.in, claim, target.conventions);
  return !margins.empty() && std::fabs(margins.front().front()) <= 2 * nearby_ulps * ulp;
}

}  // namespace

Nearby has_decision_nearby(const Submission& submission, const Sensitivity& sensitivity,
                           std::size_t field) {
  const Target& target = submission.target;
  const std::vector<Kind> claims = claims_of(submission, field);
  if (target.op->margin_is_clearance &&
      std::ranges::any_of(claims, [&](Kind claim) { return touch_nearby(submission, claim); })) {
    return Nearby::yes;
  }

  bool has_margins = false;
  const bool near = sensitivity.nearly_vanish([&](const Record& in) {
    Margins all;
    for (const Kind claim : claims) {
      const Margins more = target.op->margins(in, claim, target.conventions);
      all.insert(all.end(), more.begin(), more.end());
    }
    has_margins = !all.empty();
    return all;
  });
  if (has_margins || claims.empty()) {
    return near ? Nearby::yes : Nearby::no;
  }

  const auto agrees = [&](const Record&, const Truth& truth) {
    return truth.demand != Demand::nothing &&
           wrong_decision(*target.op, truth, submission.reply.out, submission.is_external)
                   .value_or(field + 1) > field;
  };
  if (sensitivity.any_nearby(agrees)) {
    return Nearby::yes;
  }
  return sensitivity.any_within_reach(agrees) ? Nearby::unknown : Nearby::no;
}

bool is_decided_exactly(const Submission& submission) {
  const Operation& op = *submission.target.op;
  const Record& got = submission.reply.out;
  const std::optional<Record> whole = as_small_integers(op.inputs, submission.in);
  const Record& in = whole ? *whole : submission.in;
  return op.unrounded ? op.unrounded(in, got, whole.has_value(), submission.target.conventions)
                      : op.on_boundary(in, got);
}

}  // namespace plumbline::check
