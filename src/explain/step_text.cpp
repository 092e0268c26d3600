#include "explain/step_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <span>

namespace plumbline::explain {
namespace {

using exact_build::Op;
using exact_build::Step;

/// A few bits are lost in most sums, and are not worth the word "cancels".
constexpr int least_cancelled = 2;

std::string_view comparison_sign(unsigned predicate) {
  constexpr std::array<std::string_view, exact_build::unordered> signs{
      "unordered with", "==", ">", ">=", "<", "<=", "!=", "ordered with"};
  return signs[predicate % exact_build::unordered];
}

/// The leading bits that the two terms of a sum have in common.
int cancelled_bits(const Step& step) {
  const long double larger = std::max(std::fabs(step.operands[0]), std::fabs(step.operands[1]));
  if (larger == 0 || !std::isfinite(step.rounded)) {
    return 0;
  }
  return step.rounded == 0
             ? step.digits
             : std::min<int>(std::ilogb(larger) - std::ilogb(step.rounded), step.digits);
}

/// The low bits of the smaller term that a sum has no room for.
int absorbed_bits(const Step& step) {
  const long double smaller = std::min(std::fabs(step.operands[0]), std::fabs(step.operands[1]));
  return !std::isnormal(smaller) || !std::isnormal(step.rounded)
             ? 0
             : std::min<int>(std::ilogb(step.rounded) - std::ilogb(smaller), step.digits);
}

/// Empty if the step stays within its type's range.
std::string_view range_fault(const Step& step) {
  const auto operands = std::span(step.operands).first(exact_build::arity_of(step.op));
  const auto is_plain = [](long double x) { return std::isfinite(x) && x != 0; };
  if (step.op == Op::compare || !std::ranges::all_of(operands, is_plain)) {
    return {};
  }
  if (std::isinf(step.rounded)) {
    return "overflows";
  }

  const long double least = step.digits == FLT_MANT_DIG ? FLT_MIN : DBL_MIN;
  const bool is_sum = step.op == Op::add || step.op == Op::subtract;
  return !is_sum && std::fabs(step.rounded) < least && std::fabs(step.exact) < least ? "underflows"
                                                                                     : "";
}

/// Such as "9000000 - 9000001", "acos(1)" or "3e-07 < 1e-06".
std::string operation_text(const Step& step) {
  std::vector<std::string> operands;
  operands.reserve(exact_build::arity_of(step.op));
  for (unsigned i = 0; i < exact_build::arity_of(step.op); ++i) {
    operands.push_back(number_text(step.operands[i], step.digits));
  }

  if (step.op == Op::compare) {
    return fmt::format("{} {} {}", operands[0], comparison_sign(step.predicate), operands[1]);
  }
  if (step.op > Op::compare && step.op <= Op::divide) {
    return fmt::format("{} {} {}", operands[0], exact_build::name_of(step.op),
                       operands[1].starts_with('-') ? "(" + operands[1] + ")" : operands[1]);
  }
  if (step.op == Op::convert || step.op == Op::estimate) {
    return (step.op == Op::convert ? "converting " : "the estimate of ") + operands[0];
  }
  return fmt::format("{}({})", step.op == Op::exponent ? "frexp" : exact_build::name_of(step.op),
                     fmt::join(operands, ", "));
}

}  // namespace

std::string number_text(long double x, int digits) {
  if (std::isnan(x)) {
    return "NaN";
  }
  const auto narrow = static_cast<float>(x);
  return digits == FLT_MANT_DIG && narrow == x ? fmt::format("{}", narrow)
                                               : fmt::format("{}", static_cast<double>(x));
}

std::string result_text(const Step& step) {
  return step.op == Op::compare
             ? fmt::format("{} is {}", operation_text(step), step.outcome)
             : operation_text(step) + " gives " + number_text(step.rounded, step.digits);
}

std::string loss_text(const Step& step, double gain) {
  const std::string operation = operation_text(step);
  if (step.op == Op::compare) {
    return fmt::format("{}, but {} without rounding", result_text(step), step.exact_outcome);
  }
  if (step.op == Op::estimate) {
    return fmt::format("{} has about 12 of {} bits", operation, step.digits);
  }
  if (const std::string_view fault = range_fault(step); !fault.empty()) {
    return fmt::format("{} {}", operation, fault);
  }

  const bool is_sum = step.op == Op::add || step.op == Op::subtract;
  if (is_sum && cancelled_bits(step) >= least_cancelled) {
    return fmt::format("{} cancels {} of {} bits", operation, cancelled_bits(step), step.digits);
  }
  if (is_sum && absorbed_bits(step) >= least_cancelled) {
    return fmt::format("{} drops {} of the smaller term's {} bits", operation, absorbed_bits(step),
                       step.digits);
  }

  const std::string exact =
      fmt::format("{:.{}g}", step.exact, step.digits == FLT_MANT_DIG ? 10 : 19);
  const bool magnifies = gain >= least_cancelled && std::isfinite(step.rounded);
  return fmt::format("{}, but {} without rounding{}", result_text(step), exact,
                     magnifies ? fmt::format(": it loses {:.0f} of {} bits",
                                             std::min<double>(gain, step.digits), step.digits)
                               : "");
}

}  // namespace plumbline::explain
