#include "explain/wrong_values.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "check/judge/compare.hpp"
#include "explain/comparisons.hpp"
#include "explain/step_text.hpp"

namespace plumbline::explain {
namespace {

using namespace check;

/// Each costs some passes over the trace.
constexpr std::size_t most_guards = 16;
constexpr std::size_t longest_repaired = 400;
constexpr int most_repair_rounds = 24;

/// A number is wrong if it has this share of the largest error, and repaired if less is left.
constexpr Number negligible_share = 1e-4L;

/// The reply less the right answer, for each of the reply's numbers that has one.
std::vector<Number> errors_of(const Operation& op, const Truth& right, const Record& reply) {
  std::vector<Number> errors(reply.numbers.size());
  const Record got = aligned(op, right, reply, true);
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    const Slot& slot = got.slots[field];
    const bool compares = in_both(right, got, field) && slot.count == right.out.slots[field].count;
    for (std::size_t i = 0; compares && i < slot.count; ++i) {
      errors[slot.offset + i] =
          got.numbers[slot.offset + i] - numbers_of(right.out, field)[i].nearest;
    }
  }
  return errors;
}

/// In the type of the step's result.
Number as_shown(Number x, const Step& step) {
  return round_to(step.digits == digits_of(Type::f32) ? Type::f32 : Type::f64, x);
}

Number dot_product(std::span<const Number> a, std::span<const Number> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Number{0});
}

/// The value of the step that makes the whole reply right, by Gauss and Newton's method.
std::optional<Number> repairing_value(const Operation& op, const Truth& right, const Trace& trace,
                                      std::uint32_t step, Number allowed) {
  Number value = trace[step].exact;
  Number before = INFINITY;
  for (int round = 0; round < most_repair_rounds; ++round) {
    const std::vector<Number> errors = errors_of(op, right, trace.reply_with(step, value));
    const Number left = std::sqrt(dot_product(errors, errors));
    if (left <= allowed) {
      return value;
    }
    if (!std::isfinite(left) || std::fabs(left - before) <= allowed) {
      break;
    }
    before = left;

    const Number move = value == 0 ? 0x1p-40L : 0x1p-24L * value;
    std::vector<Number> slope = errors_of(op, right, trace.reply_with(step, value + move));
    std::transform(slope.begin(), slope.end(), errors.begin(), slope.begin(), std::minus());
    value -= move * dot_product(slope, errors) / dot_product(slope, slope);
  }
  return std::nullopt;
}

Suspects repairing_step(const Operation& op, const Truth& right, const Trace& trace,
                        Number allowed) {
  const std::vector<bool> feeds = trace.feeding(trace.steps_of_out());
  for (auto at = static_cast<std::uint32_t>(feeds.size()); at-- > 0;) {
    const Step& step = trace[at];
    if (!feeds[at] || step.op == exact_build::Op::input) {
      continue;
    }
    if (const std::optional<Number> value = repairing_value(op, right, trace, at, allowed)) {
      return {{step.site, 1,
               result_text(step) + ", and the answer is right with " +
                   number_text(as_shown(*value, step), step.digits) + " in its place"}};
    }
  }
  return {};
}

Suspects output_and_its_terms(const Rerun& rerun, const Trace& trace, std::uint32_t output) {
  Suspects suspects{
      {trace[output].site, 4, result_text(trace[output]) + ", which is the wrong output"}};
  for (const std::uint32_t at : steps_before_line(rerun, trace, output)) {
    suspects.push_back({trace[at].site, 1, result_text(trace[at]) + ", which that is made from"});
  }
  return suspects;
}

}  // namespace

Suspects origin_of_nan(const Trace& trace) {
  const auto is_lost = [&](std::uint32_t at) {
    return at != no_step && !std::isfinite(trace[at].exact);
  };
  const std::vector<std::uint32_t>& outputs = trace.steps_of_out();
  const auto output = std::ranges::find_if(outputs, is_lost);
  if (output == outputs.end()) {
    return {};
  }

  for (const Step* step = &trace[*output];;) {
    const auto* const operand = std::ranges::find_if(step->from, is_lost);
    if (operand == step->from.end()) {
      Step exactly = *step;
      exactly.rounded = step->exact;
      for (unsigned place = 0; place < step->from.size(); ++place) {
        exactly.operands[place] = as_shown(trace.exact_operand(*step, place), *step);
      }
      return {{step->site, 1, result_text(exactly)}};
    }
    step = &trace[*operand];
  }
}

Suspects harmful_guards(const Rerun& rerun, const Trial& failure, const Trace& trace) {
  const std::vector<bool> feeds = trace.feeding(trace.steps_of_out());
  Suspects suspects;
  std::size_t tried = 0;
  for (std::uint32_t at = 0; at < feeds.size() && tried < most_guards; ++at) {
    const Step& step = trace[at];
    const bool is_sum = step.op == exact_build::Op::add || step.op == exact_build::Op::subtract;
    if (!feeds[at] || !is_sum || !(is_small_constant(step, 0) || is_small_constant(step, 1))) {
      continue;
    }

    ++tried;
    const Number sense = step.op == exact_build::Op::add ? 1 : -1;
    const Number unguarded = is_small_constant(step, 0) ? sense * trace.exact_operand(step, 1)
                                                        : trace.exact_operand(step, 0);
    if (rerun.is_cured_by(failure,
                          rounded_reply(rerun.target(), trace.reply_with(at, unguarded)))) {
      suspects.push_back(
          {step.site, 1, result_text(step) + ", and the case passes without the constant", true});
    }
  }
  return suspects;
}

Suspects wrong_term(const Rerun& rerun, const Trial& failure, const Trace& trace) {
  const Operation& op = rerun.op();
  const std::vector<Number> errors = errors_of(op, failure.truth, trace.unrounded_reply());
  std::uint32_t output = no_step;
  Number worst = 0;
  for (std::size_t i = 0; i < errors.size(); ++i) {
    if (trace.steps_of_out()[i] != no_step && std::fabs(errors[i]) > worst) {
      worst = std::fabs(errors[i]);
      output = trace.steps_of_out()[i];
    }
  }
  if (output == no_step) {
    return {};
  }

  // Any step can be made to fit one number, so it takes two to tell anything.
  const Number allowed = negligible_share * worst;
  const auto is_wrong = [&](Number error) { return std::fabs(error) > allowed; };
  const bool tells =
      std::ranges::count_if(errors, is_wrong) > 1 && trace.steps().size() <= longest_repaired;
  const Suspects repaired = tells ? repairing_step(op, failure.truth, trace, allowed) : Suspects();
  return repaired.empty() ? output_and_its_terms(rerun, trace, output) : repaired;
}

std::vector<std::uint32_t> steps_before_line(const Rerun& rerun, const Trace& trace,
                                             std::uint32_t step) {
  const auto line_of = [&](std::uint32_t at) { return rerun.build().site(trace[at].site).shown; };
  std::map<exact_run::SourceLine, std::uint32_t> latest;
  for (std::set<std::uint32_t, std::greater<>> open{step}; !open.empty();) {
    const std::uint32_t at = open.extract(open.begin()).value();
    if (at != no_step && line_of(at) == line_of(step)) {
      open.insert(trace[at].from.begin(), trace[at].from.end());
    } else if (at != no_step && trace[at].op != exact_build::Op::input) {
      latest.emplace(line_of(at), at);
    }
  }

  std::vector<std::uint32_t> steps;
  steps.reserve(latest.size());
  for (const auto& entry : latest) {
    steps.push_back(entry.second);
  }
  return steps;
}

}  // namespace plumbline::explain
