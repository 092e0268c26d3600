// Private: from what a bound function returns to its operation's output.
#pragma once

#include <array>
#include <optional>
#include <plumbline/ops/rays.hpp>
#include <plumbline/sdk/records.hpp>
#include <type_traits>
#include <utility>

template <class Ours>
struct PlumblineNative;

#define PLUMBLINE_ASSIGN(member) yours.member = next()
#define PLUMBLINE_READ(member) yours.member
#define PLUMBLINE_EACH_2(f, x, y) f(x), f(y)
#define PLUMBLINE_EACH_3(f, x, y, z) f(x), f(y), f(z)
#define PLUMBLINE_EACH_4(f, x, y, z, w) f(x), f(y), f(z), f(w)
#define PLUMBLINE_FIFTH(a, b, c, d, fifth, ...) fifth

// MSVC's traditional preprocessor passes __VA_ARGS__ on as one argument, unless it is read again.
#define PLUMBLINE_AGAIN(text) text
#define PLUMBLINE_EACH_FOR(...) \
  PLUMBLINE_AGAIN(              \
      PLUMBLINE_FIFTH(__VA_ARGS__, PLUMBLINE_EACH_4, PLUMBLINE_EACH_3, PLUMBLINE_EACH_2, , ))
#define PLUMBLINE_CALL(macro, arguments) macro arguments
#define PLUMBLINE_EACH(f, ...) PLUMBLINE_CALL(PLUMBLINE_EACH_FOR(__VA_ARGS__), (f, __VA_ARGS__))

namespace plumbline::sdk {

template <bool Condition>
using If = std::enable_if_t<Condition, int>;

/// Gives `take` a function that returns the components of `ours`, one for each call.
template <class Ours, class Take>
void assign(const Ours& ours, Take take) {
  std::array<typename ops::Nesting<Ours>::Part, 4> parts{};
  std::size_t count = 0;
  ops::Nesting<Ours>::each(ours, [&](auto part) { parts[count++] = part; });

  count = 0;
  take([&] { return parts[count++]; });
}

template <class Ours>
void store(std::optional<Ours>& field, const Ours& value) {
  field = value;
}

template <class Ours, class Yours>
auto store(std::optional<Ours>& field, const Yours& value)
    -> decltype(void(PlumblineNative<Ours>::to(value))) {
  field = PlumblineNative<Ours>::to(value);
}

/// Each of these is an output that can stand for the whole answer, with the kind that it implies.
template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.point, value), Kind()) {
  sdk::store(out.point, value);
  return Kind::point;
}

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.q, value), Kind()) {
  sdk::store(out.q, value);
  return Kind::ok;
}

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.v, value), Kind()) {
  sdk::store(out.v, value);
  return Kind::ok;
}

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.matrix, value), Kind()) {
  sdk::store(out.matrix, value);
  return Kind::ok;
}

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.hit, value), Kind()) {
  sdk::store(out.hit, value);
  return Kind::ok;
}

template <class Out, class Value>
auto store_main(Out& out, const Value& value) -> decltype(sdk::store(out.angles, value), Kind()) {
  sdk::store(out.angles, value);
  return Kind::ok;
}

/// A ray's main output is the parameter of its first hit.
template <class T>
Kind store_main(ops::RayTriangleOut<T>& out, const T& t) {
  out.t = t;
  return Kind::point;
}

template <class T>
Kind store_main(ops::RayBoxOut<T>& out, const T& t) {
  out.t_enter = t;
  return Kind::hit;
}

template <class T>
Kind store_main(ops::RaySphereOut<T>& out, const T& t) {
  out.t = t;
  return Kind::hit;
}

/// By its bits, since under fast math a compiler takes it that there is no NaN.
template <class Value>
bool is_nan(Value value) {
  const volatile auto wide = static_cast<double>(value);
  const double number = wide;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &number, sizeof bits);
  return bits << 1 > std::uint64_t{0x7FF} << 53;
}

/// A determinant will do for its sign. A bool will not, since it cannot tell 0 from negative.
template <class Out, class Value, If<std::is_signed_v<Value>> = 0>
auto store_main(Out& out, const Value& value) -> decltype(void(out.sign), Kind()) {
  out.sign =
      is_nan(value) ? ops::not_a_sign : static_cast<int>(value > 0) - static_cast<int>(value < 0);
  return Kind::ok;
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
    -> decltype(void(out.kind = sdk::store_main(out, *value))) {
  out.kind = value ? sdk::store_main(out, *value) : Kind::none;
}

/// A bool says only whether a ray hits.
template <class Out, class Value, If<std::is_same_v<Value, bool>> = 0>
auto fill(Out& out, const Value& hit) -> decltype(void(Out::hit_kind)) {
  out.kind = hit ? Out::hit_kind : Kind::none;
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
