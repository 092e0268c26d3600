// Private: calls a function of `bind`, and turns what it returns into its operation's outputs.
#pragma once

#include <optional>
#include <plumbline/ops/polygons.hpp>
#include <plumbline/ops/signature.hpp>
#include <plumbline/sdk/records.hpp>
#include <plumbline/sdk/types/converters.hpp>
#include <type_traits>
#include <utility>

namespace plumbline::sdk {

template <class Ours>
void store(std::optional<Ours>& field, const Ours& value) {
  field = value;
}

template <class Ours, class Yours, class = void>
inline constexpr bool has_also_converter = false;

template <class Ours, class Yours>
inline constexpr bool
    has_also_converter<Ours, Yours, decltype(void(sizeof(PlumblineAlso<Yours>)))> =
        std::is_same_v<Ours, OursFor<Yours>>;

/// A plain number is never converted, so that a bool cannot pass for one.
template <class Ours, class Yours,
          If<!std::is_signed_v<Ours> && !has_also_converter<Ours, Yours>> = 0>
auto store(std::optional<Ours>& field, const Yours& value)
    -> decltype(void(PlumblineNative<Ours>::to(value))) {
  field = PlumblineNative<Ours>::to(value);
}

template <class Ours, class Yours, If<has_also_converter<Ours, Yours>> = 0>
void store(std::optional<Ours>& field, const Yours& value) {
  field = PlumblineAlso<Yours>::to(value);
}

template <class Out>
using MainOutput = std::decay_t<decltype(*std::declval<Out&>().main_output())>;

template <class Out, class = void>
inline constexpr Kind main_kind = Kind::ok;

template <class Out>
inline constexpr Kind main_kind<Out, decltype(void(Out::main_kind))> = Out::main_kind;

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.main_output(), value)) {
  sdk::store(out.main_output(), value);
}

/// By its bits, since under fast math a compiler takes it that there is no NaN. In the exact
/// build any number may have the bits of a NaN, and only a comparison looks behind them.
template <class Value>
bool is_nan(Value value) {
#ifdef PLUMBLINE_EXACT_BUILD
  return value != value;
#else
  const volatile auto wide = static_cast<double>(value);
  const double number = wide;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  return bits << 1 > std::uint64_t{0x7FF} << 53;
#endif
}

/// A determinant will do for its sign. A bool will not, since it cannot tell 0 from negative.
template <class T, class Value, If<std::is_signed_v<Value>> = 0>
void store_main(ops::SignOut<T>& out, const Value& value) {
  out.sign =
      is_nan(value) ? ops::not_a_sign : static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// A number will not do, since libraries differ in which of -1, 0 and 1 is the boundary.
template <class T, class Value, If<std::is_same_v<Value, bool>> = 0>
void store_main(ops::LocationOut<T>& out, const Value& inside) {
  out.kind = inside ? Kind::inside : Kind::outside;
}

template <class Out>
void fill(Out& out, const Out& whole) {
  out = whole;
}

/// A function that cannot say "none" makes no claim about the kind.
template <class Out, class Value>
auto fill(Out& out, const Value& value) -> decltype(void(sdk::store_main(out, value))) {
  sdk::store_main(out, value);
}

template <class Out, class Value>
auto fill(Out& out, const std::optional<Value>& value)
    -> decltype(sdk::store_main(out, *value), void(out.kind)) {
  out.kind = value ? main_kind<Out> : Kind::none;
  if (value) {
    sdk::store_main(out, *value);
  }
}

/// Where the main output is one number, such as a ray's t, a bool says only whether there is one.
template <class Out, class Value,
          If<std::is_same_v<Value, bool> && std::is_signed_v<MainOutput<Out>>> = 0>
auto fill(Out& out, const Value& hit) -> decltype(void(Out::main_kind)) {
  out.kind = hit ? Out::main_kind : Kind::none;
}

template <class Op, class T, class Function, class = void>
inline constexpr bool fills = false;

template <class Op, class T, class Function>
inline constexpr bool fills<
    Op, T, Function,
    decltype(sdk::fill(std::declval<typename Op::template Out<T>&>(),
                       std::declval<Function&>()(std::declval<typename Op::template In<T>&>())))> =
    true;

template <class Op, class T, class Function>
constexpr bool fits() {
  return std::is_signed_v<T> && (sizeof(T) == 4 || sizeof(T) == 8) && fills<Op, T, Function>;
}

template <class Op, class T, class Function>
std::optional<std::string> answer(Function& function, std::string_view record) {
  typename Op::template In<T> in{};
  if (!take_struct(record, ops::type_of<T>(), in)) {
    return std::nullopt;
  }

  typename Op::template Out<T> out;
  sdk::fill(out, function(in));
  return record_of(out, ops::type_of<T>());
}

}  // namespace plumbline::sdk
