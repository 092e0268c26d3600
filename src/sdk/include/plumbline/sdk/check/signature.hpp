// Private: works out a function's inputs and outputs from the types of its parameters and result.
#pragma once

#include <plumbline/sdk/check/roles.hpp>
#include <plumbline/sdk/types/numbers.hpp>

namespace plumbline::sdk {

/// What a pointer to void, to a function or to an incomplete type is taken to point to.
struct Opaque {};

template <class X, class = void>
struct Storable : Found<Opaque> {};

template <class X>
struct Storable<X, decltype(void(sizeof(X[1])))> : Found<std::remove_cv_t<X>> {};

/// Holds the value behind a parameter of type P for the length of one call.
template <class P, class Target = std::remove_pointer_t<std::remove_reference_t<P>>>
struct Argument {
  using Value = typename Storable<Target>::Type;
  static constexpr bool is_pointer = std::is_pointer_v<std::remove_reference_t<P>>;
  static constexpr bool is_output =
      (is_pointer || std::is_lvalue_reference_v<P>)&&!std::is_const_v<Target>;

  template <class V = Value, If<std::is_array_v<V>> = 0>
  Argument() : value{} {}

  template <class V = Value, If<!std::is_array_v<V>> = 0>
  Argument() : value(blank<V>()) {}

  decltype(auto) passed() {
    if constexpr (is_pointer) {
      return &value;
    } else if constexpr (std::is_lvalue_reference_v<P>) {
      return static_cast<P>(value);
    } else {
      return std::move(value);
    }
  }

  Value value;
};

template <class R>
struct Returned {
  using Value = R;
  static constexpr bool is_optional = false;
};

template <class R>
struct Returned<std::optional<R>> {
  using Value = R;
  static constexpr bool is_optional = true;
};

/// The places in a list of flags that have the value `Wanted`.
template <bool Wanted, bool... Flags>
struct Places {
  static constexpr std::size_t at(std::size_t nth) {
    constexpr bool flags[]{Flags..., Wanted};
    std::size_t place = 0;
    for (std::size_t seen = 0; flags[place] != Wanted || seen++ < nth;) {
      ++place;
    }
    return place;
  }

  template <std::size_t... Nth>
  static std::index_sequence<at(Nth)...> pick(std::index_sequence<Nth...>);

  using Sequence =
      decltype(pick(std::make_index_sequence<(std::size_t{Flags == Wanted} + ... + 0)>{}));
};

template <class... X>
constexpr std::size_t narrowest_real() {
  std::size_t size = 0;
  ((size = narrower(size, info_of<X>.real_size)), ...);
  return size;
}

template <class R, class... P>
struct Signature {
  using Result = std::decay_t<R>;
  using Arguments = std::tuple<Argument<P>...>;
  using Inputs = typename Places<false, Argument<P>::is_output...>::Sequence;
  using Outputs = typename Places<true, Argument<P>::is_output...>::Sequence;

  template <std::size_t Place>
  using ValueAt = typename std::tuple_element_t<Place, Arguments>::Value;

  /// A bool beside out-parameters says whether they were set.
  static constexpr bool returns_kind = std::is_same_v<Result, bool> && Outputs::size() > 0;
  static constexpr bool has_kind = returns_kind || Returned<Result>::is_optional;
  static constexpr bool returns_value = !returns_kind && !std::is_void_v<Result>;

  template <std::size_t... Place>
  static constexpr FieldTypes values_at(FieldTypes before, std::index_sequence<Place...>) {
    (before.add(info_of<ValueAt<Place>>), ...);
    return before;
  }

  static constexpr FieldTypes input_values() { return values_at({}, Inputs{}); }

  /// The value that it returns, and then its out-parameters.
  static constexpr FieldTypes output_values() {
    FieldTypes returned;
    if constexpr (returns_value) {
      returned.add(info_of<typename Returned<Result>::Value>);
    }
    return values_at(returned, Outputs{});
  }

  static constexpr FieldTypes unstated_outputs() {
    const FieldTypes values = output_values();
    FieldTypes outputs;
    for (std::size_t i = 0; i < values.size && !values.overflows(); ++i) {
      add_unstated(outputs, *values.types[i]);
    }
    return values.overflows() ? values : outputs;
  }

  /// The bytes of its narrowest real number. 0 if it has none.
  static constexpr std::size_t real_size() {
    return narrowest_real<typename Returned<Result>::Value, typename Argument<P>::Value...>();
  }

  /// The type of its cases, unless it is an IntegerSignature.
  using Scalar =
      std::conditional_t<narrowest_real<typename Returned<Result>::Value,
                                        typename Argument<P>::Value...>() == sizeof(float),
                         float, double>;

  static constexpr bool has_long_integer =
      (info_of<typename Returned<Result>::Value>.has_long_integer || ... ||
       info_of<typename Argument<P>::Value>.has_long_integer);

  /// What `Other` returns if it is called as the function is.
  template <class Other>
  using ResultOf = std::decay_t<
      std::invoke_result_t<Other&, decltype(std::declval<Argument<P>&>().passed())...>>;
};

/// That of a function whose inputs are all integers, and whose cases are `i32` or `i64`.
template <class S>
struct IntegerSignature : S {
  using Scalar = std::conditional_t<S::has_long_integer, std::int64_t, std::int32_t>;
};

template <class S, class... Roles>
constexpr bool is_in_integers() {
  constexpr FieldTypes inputs = S::input_values();
  std::size_t place = 0;
  return S::real_size() == 0 || (has_integer_coordinates<Roles>(*inputs.types[place++]) || ...);
}

template <class S, class... Roles>
using WithRoles = std::conditional_t<is_in_integers<S, Roles...>(), IntegerSignature<S>, S>;

template <class R, class... P>
Signature<R, P...> signature_of(R (*)(P...));

/// The object is the first argument.
template <class R, class Object, class... P>
Signature<R, const Object&, P...> signature_of(R (Object::*)(P...) const);

template <class R, class Object, class... P>
Signature<R, P...> signature_of_call(R (Object::*)(P...) const);

template <class R, class Object, class... P>
Signature<R, P...> signature_of_call(R (Object::*)(P...));

template <class Lambda>
auto signature_of(const Lambda&) -> decltype(sdk::signature_of_call(&Lambda::operator()));

void signature_of(...);

/// void if there is not exactly one.
template <class Function>
using SignatureOf = decltype(sdk::signature_of(std::declval<Function>()));

}  // namespace plumbline::sdk
