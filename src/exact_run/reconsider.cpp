#include "exact_run/reconsider.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge/compare.hpp"
#include "check/judge/sensitivity.hpp"
#include "check/model/scene.hpp"
#include "check/model/whole_numbers.hpp"
#include "exact_run/branches.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// A built-in operation's decision is one formula, and gets `nearby_ulps`. Here a margin may come
/// from a long computation, whose own roundings add up.
constexpr Number margin_error = 4 * nearby_ulps;

/// The close calls that are tried the other way.
constexpr std::size_t most_forced = 8;

/// The inputs around a case are these many ulps away, in this many directions and their opposites.
constexpr Number close_ulps = 8;
constexpr Number distant_ulps = 8192;
constexpr std::size_t directions_around = 8;

/// Between those distances a simple pole grows 1,024 times, and that of a root 32 times.
constexpr Number growth_of_a_pole = 16;

bool any_is_nearby(std::span<const CloseCall> calls) {
  return std::any_of(calls.begin(), calls.end(), [](const CloseCall& c) { return c.is_nearby; });
}

/// Whether the reply is what the code gives if one close call goes the other way.
bool fits_other_branch(const Code& code, const Hearing& hearing, Number tolerance,
                       std::span<const CloseCall> calls) {
  for (std::size_t i = 0; i < std::min(calls.size(), most_forced); ++i) {
    const twin::Decision& decision = calls[i].decision;
    Query query = code.oracle();
    query.forced = {calls[i].place, 1, !decision.outcome};

    // The lanes of a vector that holds one number are compared in a row.
    while (i + 1 < calls.size() && calls[i + 1].decision.site == decision.site &&
           calls[i + 1].place == calls[i].place + 1 &&
           calls[i + 1].decision.margin == decision.margin) {
      ++query.forced.count;
      ++i;
    }
    if (!decision.is_comparison || OtherOracle(code, query).accepts(hearing, tolerance)) {
      return true;
    }
  }
  return false;
}

/// Whether the function gives this reply with no rounding at all, so that its formula is at fault.
bool is_reply_of_formula(const Code& code, const Hearing& hearing, Number tolerance) {
  return code.conditions.has_reference &&
         OtherOracle(code, {code.target}).accepts(hearing, tolerance);
}

/// Whether the reply may come from a close call that rounding has sent the other way. A search
/// cannot show that, since it cannot land on a tie such as a determinant of exactly zero.
bool may_have_turned(const Code& code, const Hearing& hearing, Number tolerance,
                     std::vector<CloseCall> calls) {
  const bool by_reference = code.conditions.has_reference;
  const std::set<SiteId> firm = firm_sites(code, hearing);
  const auto is_firm = [&](const CloseCall& call) { return firm.contains(call.decision.site); };
  if (!by_reference) {
    std::erase_if(calls, is_firm);
  }

  // The reference's ties matter only if the function has one too, or cannot be seen into.
  std::vector<CloseCall> own =
      by_reference ? close_calls(code, {code.target}, hearing.in, margin_error) : calls;
  std::erase_if(own, is_firm);
  const bool may_tie = any_is_nearby(calls) && (!own.empty() || firm.empty()) &&
                       !is_reply_of_formula(code, hearing, tolerance);
  return may_tie || fits_other_branch(code, hearing, tolerance, calls);
}

/// On small whole numbers, a wrong decision that rounding had no part in has no excuse.
bool is_inexcusable(const Code& code, const Hearing& hearing, Number tolerance) {
  const auto field = wrong_decision(code.op(), hearing.truth, hearing.reply.out, hearing.terse);
  return field && is_decision(code.op().outputs[*field]) && code.op().outputs[*field].rank == 0 &&
         as_small_integers(code.op().inputs, hearing.in) &&
         (code.twin->run_one({code.target}, hearing.in).report.unrounded ||
          is_reply_of_formula(code, hearing, tolerance));
}

/// Code that gives the largest value for "no hit" has made a decision, and not an error of 3e38.
Verdict with_misses_as_decisions(const Hearing& hearing, Verdict verdict) {
  const std::optional<std::size_t> field = verdict.fault->field;
  if (verdict.fault->fault_class != FaultClass::inaccurate || !field) {
    return verdict;
  }

  const Number largest = largest_of(hearing.target.type);
  const bool missed = std::fabs(numbers_of(hearing.reply.out, *field).front()) == largest;
  if (missed == (std::fabs(numbers_of(hearing.truth.out, *field).front().nearest) == largest)) {
    return verdict;
  }
  verdict = failed(hearing, hearing.target.op->outputs[*field].name, FaultClass::wrong_decision,
                   missed ? "gives the value that stands for no answer, where there is one,"
                          : "gives an answer, where there is none,");
  verdict.fault->field = field;
  return verdict;
}

/// Every number moves, a zero too, and stays in its range.
std::vector<Record> inputs_around(const Code& code, const Record& in, Number ulps) {
  const Scene scene(code.op().inputs, in);
  Draw draw(Type::f64, {}, 1);
  std::vector<Record> inputs(2 * directions_around, in);
  for (const Group& group : scene.groups()) {
    const Field& field = code.op().inputs[group.field];
    const bool shares = group.quantity == Quantity::position || scene.largest(group) == 0;
    const Number size =
        is_spatial(group.quantity) && shares ? scene.extent() : scene.largest(group);
    const Number step = ulps * ulp_of(code.target.type, size == 0 ? 1 : size);
    const Number low =
        field.role == Role::length ? std::max(field.range.low, 0.0L) : field.range.low;

    for (const std::uint32_t member : group.members) {
      for (std::size_t i = 0; i < inputs.size(); i += 2) {
        const Number move = draw.sign() * draw.real(0.25L, 1) * step;
        const auto moved = [&, x = in.numbers[member]](Number by) {
          return x + by < low || x + by > field.range.high ? x - by : x + by;
        };
        inputs[i].numbers[member] = moved(move);
        inputs[i + 1].numbers[member] = moved(-move);
      }
    }
  }
  return inputs;
}

Number largest_in(const Truth& truth) {
  Number largest = 0;
  for (const Expected& x : truth.out.numbers) {
    largest = std::max(largest, std::fabs(x.nearest));
  }
  return largest;
}

Number median_size(std::span<const Truth> truths) {
  std::vector<Number> sizes(truths.size());
  std::transform(truths.begin(), truths.end(), sizes.begin(), largest_in);
  std::sort(sizes.begin(), sizes.end());
  return sizes[sizes.size() / 2];
}

/// Whether rounding the input decides the leading digits of the answer.
bool is_indeterminate(const Truth& truth, std::span<const Truth> close) {
  const auto is_alike = [limit = largest_in(truth) / growth_of_a_pole](const Expected& a,
                                                                       const Expected& b) {
    return std::fabs(a.nearest - b.nearest) <= limit;
  };
  return std::any_of(close.begin(), close.end(), [&](const Truth& other) {
    return !std::equal(truth.out.numbers.begin(), truth.out.numbers.end(),
                       other.out.numbers.begin(), other.out.numbers.end(), is_alike);
  });
}

/// Whether the input is neither at a pole nor at the edge of a region that has no answers.
bool should_have_an_answer(const Code& code, const Hearing& hearing) {
  const auto around = [&](Number ulps) {
    const std::vector<Record> all = inputs_around(code, hearing.in, ulps);
    const std::vector<Record> assumed = code.assumed_among(all);
    return code.truths(code.oracle(), assumed.empty() ? all : assumed);
  };
  const std::vector<Truth> close = around(close_ulps);
  if (!std::all_of(close.begin(), close.end(), has_answer)) {
    return false;
  }
  if (code.conditions.without.contains(special_nan_check) &&
      (!has_answer(hearing.truth) || is_indeterminate(hearing.truth, close))) {
    return false;
  }

  std::vector<Truth> distant = around(distant_ulps);
  std::erase_if(distant, std::not_fn(has_answer));
  return distant.empty() || median_size(close) <= growth_of_a_pole * median_size(distant);
}

}  // namespace

Verdict reconsidered(const Code& code, const Hearing& hearing, Number tolerance, Verdict verdict) {
  if (is_inexcusable(code, hearing, tolerance)) {
    verdict = judge_answer(hearing, tolerance, Excuses::refused);
    verdict.fault.value().fault_class = FaultClass::boundary;
    return verdict;
  }
  if (!verdict.fault || hearing.truth.path == 0 || verdict.fault->check == "in_range") {
    return verdict;
  }

  const std::vector<CloseCall> calls = close_calls(code, code.oracle(), hearing.in, margin_error);
  if (any_is_nearby(calls) && fits_a_nearby_input(hearing, tolerance)) {
    return with_outcome(Outcome::excused);
  }

  return !calls.empty() && may_have_turned(code, hearing, tolerance, calls)
             ? with_outcome(Outcome::undecided)
             : with_misses_as_decisions(hearing, std::move(verdict));
}

Verdict judge_not_finite(const Code& code, const Hearing& hearing) {
  const bool special = hearing.truth.input.id == special_input.id;
  if (is_barely_assumed(code, hearing.in) ||
      (code.conditions.has_one_answer() && !should_have_an_answer(code, hearing))) {
    Verdict verdict = with_outcome(special ? Outcome::skipped : Outcome::undecided);
    verdict.skip = Skip::no_value;
    return verdict;
  }
  if (!special) {
    return failed_as_not_finite(hearing);
  }
  return {Outcome::failed,
          {},
          Fault{special_nan_check, FaultClass::non_finite,
                "gives NaN at a special input, though every input around it has an answer"}};
}

bool may_be_either(const Code& code, const Hearing& hearing, const Truth& other) {
  // A zero has no rounding, so only the inputs around it show that it is at a tie.
  const std::vector<Truth> around = answers_within_rounding(code, hearing.in);
  const bool at_a_tie =
      std::any_of(around.begin(), around.end(),
                  [&](const Truth& truth) { return truth.path != hearing.truth.path; }) ||
      !close_calls(code, code.oracle(), hearing.in, allowance).empty();
  return at_a_tie && (is_indeterminate(other, around) || !is_indeterminate(hearing.truth, around));
}

std::vector<Truth> answers_within_rounding(const Code& code, const Record& in) {
  return code.truths(code.oracle(), inputs_around(code, in, close_ulps));
}

bool is_barely_assumed(const Code& code, const Record& in) {
  if (!code.conditions.has_assume) {
    return false;
  }

  Query query{code.target, sdk::assume_part};
  const auto is_close = [&](std::uint32_t place) {
    const std::vector<CloseCall> calls = close_calls(code, query, in, allowance);
    return std::any_of(calls.begin(), calls.end(), [&](const auto& c) { return c.place == place; });
  };
  for (const CloseCall& call : close_calls(code, query, in, allowance)) {
    // A case that is assumed at an exact tie, as by `t >= 0`, is one that the user has let in.
    if (call.decision.margin == 0) {
      continue;
    }

    // Two points differ if any coordinate does, so several in a row may have to change.
    query.forced = {call.place, 0, !call.decision.outcome};
    do {
      ++query.forced.count;
      const Run run = code.twin->run_one(query, in);
      if (!call.decision.is_comparison || !is_assumed(run)) {
        return true;
      }
    } while (query.forced.count < most_forced && is_close(call.place + query.forced.count));
  }
  return false;
}

}  // namespace plumbline::exact_run
