#include "explain/lost_digits.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/scene.hpp"
#include "explain/step_text.hpp"

namespace plumbline::explain {
namespace {

using namespace check;
using exact_build::Op;

/// The rounding that an error starts from is worth showing, but is seldom the line to change.
constexpr double weight_of_a_source = 1;

/// A step where the error shows, and the error's share of the size that it is measured against.
struct VisibleError {
  std::uint32_t step = no_step;
  Number share = 0;
};

/// At most 1, which is that no digit is left.
Number relative_error(const Step& step) {
  if (!std::isfinite(step.rounded) || !std::isfinite(step.exact)) {
    return step.rounded == step.exact ? 0 : 1;
  }
  const Number size = std::max(std::fabs(step.rounded), std::fabs(step.exact));
  return size == 0 ? 0 : std::min<Number>(std::fabs(step.error) / size, 1);
}

/// How much of the step's error comes from one operand, in units that suit only that step.
Number contribution(const Step& step, unsigned place, const Step& operand) {
  if (!std::isfinite(operand.rounded)) {
    return INFINITY;
  }
  const Number error = std::isfinite(operand.error) ? std::fabs(operand.error) : 0;
  switch (step.op) {
    case Op::add:
    case Op::subtract:
    case Op::compare:
      return error;
    case Op::hypot:
      return error * std::fabs(operand.exact);
    case Op::fma:
      return place == 2 ? error : error * std::fabs(step.operands[1 - place]);
    default:
      return relative_error(operand);
  }
}

/// `no_step` if no operand has an error.
std::uint32_t worst_operand(const Trace& trace, const Step& step) {
  std::uint32_t worst = no_step;
  Number most = 0;
  for (unsigned place = 0; place < step.from.size(); ++place) {
    const std::uint32_t from = step.from[place];
    if (const Number part = from == no_step ? 0 : contribution(step, place, trace[from]);
        part > most) {
      most = part;
      worst = from;
    }
  }
  return worst;
}

Suspects suspects_behind(const Trace& trace, VisibleError visible, Number rounding) {
  Suspects suspects;
  Number error_after = std::max(visible.share, rounding);
  for (std::uint32_t at = visible.step; at != no_step;) {
    const Step& step = trace[at];
    at = worst_operand(trace, step);
    const Number error_before =
        std::clamp(at == no_step ? 0 : relative_error(trace[at]), rounding, error_after);

    // Beyond this, the error is no more than any one rounding makes.
    const bool is_source = at == no_step || error_after <= rounding;
    const auto gain = static_cast<double>(std::log2(error_after / error_before));
    if (const double weight = gain + (is_source ? weight_of_a_source : 0); weight > 0) {
      suspects.push_back({step.site, weight, loss_text(step, gain)});
    }
    at = is_source ? no_step : at;
    error_after = error_before;
  }
  return suspects;
}

/// A coordinate that happens to be near zero has lost nothing, so an error counts beside the
/// largest number of its field, or of the scene.
VisibleError worst_output(const Trace& trace, const Operation& op, const Trial& failure) {
  const std::optional<std::size_t> named = failure.verdict.fault.value().field;
  const Record unrounded = trace.unrounded_reply();
  VisibleError worst;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if (named && *named != field && !is_decision(op.outputs[*named])) {
      continue;
    }

    Number size = op.outputs[field].role == Role::point ? Scene(op.inputs, failure.in).extent() : 0;
    for (const Number x : numbers_of(unrounded, field)) {
      size = std::max(size, std::fabs(x));
    }
    const Slot& slot = unrounded.slots[field];
    for (const std::uint32_t at :
         std::span(trace.steps_of_out()).subspan(slot.offset, slot.count)) {
      const Number error = at == no_step ? 0 : std::fabs(trace[at].error);
      const Number share = std::isfinite(error) ? error / std::max(size, error) : 2;
      worst = error != 0 && share > worst.share ? VisibleError{at, share} : worst;
    }
  }
  return {worst.step, std::min<Number>(worst.share, 1)};
}

bool went_the_other_way(const Step& step) {
  if (step.op == Op::compare) {
    return step.outcome != step.exact_outcome;
  }
  return step.op >= Op::floor && step.op <= Op::rint && step.error != 0;
}

/// Either way is often right at an exact tie, so a tie counts only if there is nothing else.
VisibleError first_wrong_turn(const Trace& trace) {
  VisibleError tie;
  for (std::uint32_t at = 0; at < trace.steps().size(); ++at) {
    if (went_the_other_way(trace[at]) && trace[at].exact != 0) {
      return {at, 1};
    }
    tie = went_the_other_way(trace[at]) && tie.step == no_step ? VisibleError{at, 1} : tie;
  }
  return tie;
}

VisibleError visible_error_in(const Trace& trace, const Rerun& rerun, const Trial& failure) {
  const VisibleError turn = first_wrong_turn(trace);
  const VisibleError output = worst_output(trace, rerun.op(), failure);
  const bool branches_are_harmless =
      turn.step == no_step ||
      (output.step != no_step &&
       rerun.is_cured_by(failure, rounded_reply(rerun.target(), trace.unrounded_reply())));
  return branches_are_harmless ? output : turn;
}

LostDigits lost_in(const Trace& trace, VisibleError visible, const Rerun& rerun) {
  LostDigits lost{suspects_behind(trace, visible, epsilon_of(rerun.target().type) / 2),
                  {},
                  trace.steps().size()};
  const std::vector<bool> feeds = trace.feeding({&visible.step, 1});
  for (std::uint32_t at = 0; at < feeds.size(); ++at) {
    if (const exact_run::Site& site = rerun.build().site(trace[at].site);
        feeds[at] && is_in_subject(site)) {
      lost.feeding.insert(site.shown);
    }
  }
  return lost;
}

}  // namespace

LostDigits lost_digits(const Rerun& rerun, const Trial& failure) {
  // A leak between two shapes may be the fault of either call.
  for (const RelatedCall& call : failure.verdict.fault.value().related) {
    if (call.asked.target == rerun.target()) {
      const Trace trace(rerun, call.asked.in);
      if (const VisibleError turn = first_wrong_turn(trace); turn.step != no_step) {
        return lost_in(trace, turn, rerun);
      }
    }
  }

  const Trace trace(rerun, failure.in);
  return lost_in(trace, visible_error_in(trace, rerun, failure), rerun);
}

}  // namespace plumbline::explain
