// Private: finds what is wrong with a call of `check` or of its methods, so that the compiler gives
// one readable error, on the caller's line.
#pragma once

#include <plumbline/sdk/check/invoker.hpp>
#include <plumbline/sdk/platform.hpp>

namespace plumbline::sdk {

enum class Misuse : std::uint8_t {
  none,
  no_signature,
  not_a_role,
  role_count,
  unknown_argument,
  unknown_output,
  wrong_role,
  no_output,
  no_real,
  mixed_inputs,
  too_many,
  reference,
  assume,
  ensure,
  gives,
};

struct Diagnosis {
  Misuse misuse = Misuse::none;

  /// Counted from 1, where the misuse is in one input.
  std::size_t input = 0;
};

template <class... Roles, std::size_t... Place>
constexpr Diagnosis diagnose_inputs(const FieldTypes& inputs, std::index_sequence<Place...>) {
  const std::array<std::size_t, sizeof...(Roles)> fields{
      field_types_for<Roles>(*inputs.types[Place]).size...};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] == 0) {
      return {inputs.types[i]->is_known() ? Misuse::wrong_role : Misuse::unknown_argument, i + 1};
    }
  }
  return {};
}

/// A case has one type, so coordinates that are integers do not go with real inputs.
template <class S>
constexpr Diagnosis diagnose_integers() {
  const FieldTypes inputs = S::input_values();
  for (std::size_t i = 0; i < inputs.size; ++i) {
    if (inputs.types[i]->real_size != 0) {
      return {Misuse::mixed_inputs, i + 1};
    }
  }
  return {};
}

template <class S>
constexpr Misuse diagnose_outputs() {
  const FieldTypes outputs = S::unstated_outputs();
  if (outputs.size + (S::has_kind ? 1 : 0) > ops::max_fields) {
    return Misuse::too_many;
  }
  for (std::size_t i = 0; i < outputs.size; ++i) {
    if (!outputs.types[i]->is_known()) {
      return Misuse::unknown_output;
    }
  }
  if (outputs.size == 0) {
    return Misuse::no_output;
  }
  return S::real_size() <= sizeof(double) ? Misuse::none : Misuse::no_real;
}

template <class S, class... Roles>
constexpr Diagnosis diagnose() {
  if constexpr (std::is_void_v<S>) {
    return {Misuse::no_signature};
  } else if constexpr (!(is_role<Roles> && ...)) {
    return {Misuse::not_a_role};
  } else if constexpr (sizeof...(Roles) != S::Inputs::size() || sizeof...(Roles) == 0) {
    return {Misuse::role_count};
  } else if constexpr ((Roles::static_roles.size() + ...) > ops::max_fields) {
    return {Misuse::too_many};
  } else {
    const Diagnosis inputs =
        diagnose_inputs<Roles...>(S::input_values(), std::index_sequence_for<Roles...>{});
    if (inputs.misuse != Misuse::none) {
      return inputs;
    }
    const Diagnosis integers = is_in_integers<S, Roles...>() ? diagnose_integers<S>() : Diagnosis{};
    return integers.misuse != Misuse::none ? integers : Diagnosis{diagnose_outputs<S>()};
  }
}

template <class Function, class... Roles>
inline constexpr Diagnosis diagnosis = diagnose<SignatureOf<Function>, Roles...>();

/// The type of a parameter after a misuse. Passing anything for it gives the error.
template <Misuse M, std::size_t Input = 0>
struct Refused;

#define PLUMBLINE_MISUSE(misuse, why)         \
  template <std::size_t Input>                \
  struct Refused<Misuse::misuse, Input> {     \
    template <class X>                        \
    PLUMBLINE_REFUSED(Refused(const X&), why) \
  }

PLUMBLINE_MISUSE(
    no_signature,
    "check needs a function, a const member function, or a lambda with no auto parameter");
PLUMBLINE_MISUSE(
    not_a_role,
    "after the function, check takes only roles, each called with a name, such as point(...)");
PLUMBLINE_MISUSE(role_count,
                 "give one role for each input, of which there must be at least one; a reference "
                 "or pointer that is not const is an output, and takes no role");
PLUMBLINE_MISUSE(unknown_argument,
                 "an input has a type that check does not know; declare it with "
                 "PLUMBLINE_CONVERT, or wrap the function in a lambda");
PLUMBLINE_MISUSE(unknown_output,
                 "the result or an out-parameter has a type that check does not know; declare it "
                 "with PLUMBLINE_CONVERT, or wrap the function in a lambda");
PLUMBLINE_MISUSE(
    wrong_role,
    "a role does not fit its input; point, offset, direction and unit take 2 or 3 floats, plane 4, "
    "rotation 4 or 3x3, transform 3x3 or 4x4, and the others one number; a std::vector needs "
    "list(role), and a struct such as a ray members(roles...)");
PLUMBLINE_MISUSE(no_output, "the function must return a value or have an out-parameter");
PLUMBLINE_MISUSE(no_real,
                 "the function must take or give a float or a double, or else only integers");
PLUMBLINE_MISUSE(mixed_inputs,
                 "a function whose coordinates are integers can have no input that is a float");
PLUMBLINE_MISUSE(
    too_many,
    "a function can have at most 8 inputs and 8 outputs; each member of a struct counts as one");

PLUMBLINE_MISUSE(reference,
                 "a reference must take the function's arguments, and return what it returns");
PLUMBLINE_MISUSE(assume,
                 "an assumption must take the function's inputs, by value or const reference, and "
                 "return a bool");
PLUMBLINE_MISUSE(ensure,
                 "a property must take the function's result, its out-parameters and then its "
                 "inputs, by value or const reference, and return a number or a bool");
PLUMBLINE_MISUSE(gives,
                 "gives needs a role that fits each output: the result or each of its members, "
                 "and then each out-parameter");

template <class Function, class... Roles>
inline constexpr bool is_checkable = diagnosis<Function, Roles...>.misuse == Misuse::none;

/// The type of the name that `check` takes.
template <class Function, class... Roles>
using NameFor = std::conditional_t<
    is_checkable<Function, Roles...>, std::string,
    Refused<diagnosis<Function, Roles...>.misuse, diagnosis<Function, Roles...>.input>>;

/// Where both types are known, their numbers decide, so that a bool cannot pass for a float.
template <class Given, class Result>
inline constexpr bool stands_for = info_of<Given>.is_known() && info_of<Result>.is_known() &&
                                           !std::is_same_v<Given, Result>
                                       ? has_same_numbers(info_of<Given>, info_of<Result>)
                                       : std::is_convertible_v<Given, Result>;

template <class S, class Function, class = void>
inline constexpr bool is_reference = false;

template <class S, class Function>
inline constexpr bool
    is_reference<S, Function, std::void_t<typename S::template ResultOf<Function>>> =
        stands_for<typename S::template ResultOf<Function>, typename S::Result>;

template <class S, class Condition, class = void>
inline constexpr bool is_assumption = false;

template <class S, class Condition>
inline constexpr bool
    is_assumption<S, Condition, std::void_t<typename Invoker<S>::template Assumed<Condition>>> =
        std::is_same_v<typename Invoker<S>::template Assumed<Condition>, bool>;

template <class S, class Property, class = void>
inline constexpr bool is_property = false;

template <class S, class Property>
inline constexpr bool
    is_property<S, Property, std::void_t<typename Invoker<S>::template Ensured<Property>>> =
        std::is_arithmetic_v<typename Invoker<S>::template Ensured<Property>>;

/// The outputs that these roles describe. None if they do not fit.
template <class S, class... Roles>
constexpr FieldTypes stated_outputs() {
  if constexpr ((is_single_role<Roles> && ...) &&
                sizeof...(Roles) + (S::has_kind ? 1 : 0) <= ops::max_fields) {
    return matched(S::output_values(), Members<Roles...>::static_roles.data(), sizeof...(Roles));
  } else {
    return {};
  }
}

}  // namespace plumbline::sdk
