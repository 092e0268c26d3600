#include "shader/device/built_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "format/numbers.hpp"

namespace plumbline::shader {
namespace {

using check::Number;

/// What the same step is good to in C++, in ulps. To correct a smaller error would give a fragile
/// formula more accuracy than any platform has, and so excuse it.
constexpr Number as_ieee = 0.501L;
constexpr Number as_libm = 1;
constexpr Number as_root_and_quotient = 2;
constexpr Number as_sum_of_squares = 4;

constexpr Number undefined = std::numeric_limits<Number>::quiet_NaN();

struct BuiltIn {
  std::uint32_t number;
  std::string_view name;
  std::uint32_t arguments;
  Number fair_ulps;

  /// For one component. Null for a function of whole vectors.
  Number (*exact)(Number, Number);
};

constexpr std::uint32_t length_number = 66;
constexpr std::uint32_t distance_number = 67;
constexpr std::uint32_t normalize_number = 69;

constexpr auto built_ins = std::to_array<BuiltIn>({
    {division, "division", 2, as_ieee, [](Number a, Number b) { return a / b; }},
    {13, "sin", 1, as_libm, [](Number x, Number) { return std::sin(x); }},
    {14, "cos", 1, as_libm, [](Number x, Number) { return std::cos(x); }},
    {15, "tan", 1, as_libm, [](Number x, Number) { return std::tan(x); }},
    {16, "asin", 1, as_libm, [](Number x, Number) { return std::asin(x); }},
    {17, "acos", 1, as_libm, [](Number x, Number) { return std::acos(x); }},
    {18, "atan", 1, as_libm, [](Number x, Number) { return std::atan(x); }},
    {19, "sinh", 1, as_libm, [](Number x, Number) { return std::sinh(x); }},
    {20, "cosh", 1, as_libm, [](Number x, Number) { return std::cosh(x); }},
    {21, "tanh", 1, as_libm, [](Number x, Number) { return std::tanh(x); }},
    {22, "asinh", 1, as_libm, [](Number x, Number) { return std::asinh(x); }},
    {23, "acosh", 1, as_libm, [](Number x, Number) { return std::acosh(x); }},
    {24, "atanh", 1, as_libm, [](Number x, Number) { return std::atanh(x); }},
    {25, "atan", 2, as_libm,
     [](Number y, Number x) { return y == 0 && x <= 0 ? undefined : std::atan2(y, x); }},
    {26, "pow", 2, as_libm, [](Number x, Number y) { return x > 0 ? std::pow(x, y) : undefined; }},
    {27, "exp", 1, as_libm, [](Number x, Number) { return std::exp(x); }},
    {28, "log", 1, as_libm, [](Number x, Number) { return std::log(x); }},
    {29, "exp2", 1, as_libm, [](Number x, Number) { return std::exp2(x); }},
    {30, "log2", 1, as_libm, [](Number x, Number) { return std::log2(x); }},
    {31, "sqrt", 1, as_ieee, [](Number x, Number) { return std::sqrt(x); }},
    {32, "inversesqrt", 1, as_root_and_quotient, [](Number x, Number) { return 1 / std::sqrt(x); }},
    {length_number, "length", 1, as_sum_of_squares, nullptr},
    {distance_number, "distance", 2, as_sum_of_squares, nullptr},
    {normalize_number, "normalize", 1, as_sum_of_squares, nullptr},
});

const BuiltIn* find_built_in(std::uint32_t number) {
  const auto found = std::ranges::find(built_ins, number, &BuiltIn::number);
  return found == built_ins.end() ? nullptr : &*found;
}

Number least_normal(check::Type type) { return check::smallest_of(type) / check::epsilon_of(type); }

/// Whether it is zero or a normal number. A device may flush subnormals.
bool is_in_range(Number x, check::Type type) {
  return x == 0 || (std::fabs(x) >= least_normal(type) && std::fabs(x) <= check::largest_of(type));
}

/// The languages define it by the sum of the squares, so that must stay in range.
Number exact_length(const BuiltInCall& call) {
  Number sum = 0;
  for (std::uint32_t i = 0; i < call.width; ++i) {
    const Number x = call.a[i] - (call.built_in == distance_number ? call.b[i] : 0);
    sum += x * x;
  }
  const bool keeps_digits = is_in_range(sum * check::epsilon_of(call.type), call.type);
  return keeps_digits && is_in_range(sum, call.type) ? std::sqrt(sum) : undefined;
}

Number exact_component(const BuiltIn& built_in, const BuiltInCall& call, std::uint32_t i) {
  if (built_in.exact == nullptr) {
    return call.built_in == normalize_number ? call.a[i] / exact_length(call) : exact_length(call);
  }
  const bool is_defined = is_in_range(call.a[i], call.type) && is_in_range(call.b[i], call.type);
  return is_defined ? built_in.exact(call.a[i], call.b[i]) : undefined;
}

std::string call_text(const BuiltIn& built_in, const BuiltInCall& call, std::uint32_t i) {
  const auto text = [&](Number x) { return format::write_short_number(x, call.type).text; };
  if (built_in.exact == nullptr) {
    return fmt::format("{} at a length of {}", built_in.name,
                       text(check::round_to(call.type, exact_length(call))));
  }
  if (call.built_in == division) {
    return text(call.a[i]) + " / " + text(call.b[i]);
  }
  return fmt::format("{}({}{})", built_in.name, text(call.a[i]),
                     built_in.arguments == 2 ? ", " + text(call.b[i]) : "");
}

}  // namespace

std::uint32_t argument_count(std::uint32_t built_in) {
  const BuiltIn* found = find_built_in(built_in);
  return found == nullptr ? 0 : found->arguments;
}

std::optional<AccurateValue> accurate_value(const BuiltInCall& call) {
  const BuiltIn* built_in = find_built_in(call.built_in);
  if (built_in == nullptr || call.width > call.value.size()) {
    return std::nullopt;
  }

  AccurateValue accurate{call.value, {}};
  std::optional<std::uint32_t> worst;
  for (std::uint32_t i = 0; i < call.width; ++i) {
    const Number exact = exact_component(*built_in, call, i);
    if (!is_in_range(exact, call.type) || !std::isfinite(call.value[i])) {
      continue;
    }

    const Number error = std::fabs(call.value[i] - exact);
    const Number ulp = check::ulp_of(call.type, call.built_in == normalize_number ? 1 : exact);
    if (error > built_in->fair_ulps * ulp) {
      accurate.value[i] = check::round_to(call.type, exact);
      if (error > accurate.error.absolute) {
        accurate.error = {std::string(built_in->name), {}, error, error / ulp};
        worst = i;
      }
    }
  }
  if (!worst) {
    return std::nullopt;
  }
  accurate.error.call = call_text(*built_in, call, *worst);
  return accurate;
}

}  // namespace plumbline::shader
