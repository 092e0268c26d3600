// Private: the bodies of the converters that PLUMBLINE_CONVERT and PLUMBLINE_CONVERT_ALSO write.
#pragma once

#include <cstring>
#include <plumbline/sdk/types/numbers.hpp>

#define PLUMBLINE_SET(member, place) void(yours.member = std::get<place>(parts))

#define PLUMBLINE_BY_MEMBERS(Ours, Yours, count, first, assignments, members)                    \
  static Yours from(const ::plumbline::Ours& ours) {                                             \
    return ::plumbline::sdk::assemble<Yours, count, decltype((std::declval<Yours&>().first))>(   \
        ours, [](auto& yours, const auto& parts) -> decltype(assignments) { assignments; }, to); \
  }                                                                                              \
  /* NOLINTNEXTLINE(performance-unnecessary-value-param): an accessor may not be const. */       \
  static ::plumbline::Ours to(Yours yours) {                                                     \
    return ::plumbline::sdk::join<::plumbline::Ours> members;                                    \
  }

#define PLUMBLINE_CONVERTER_1(Ours, Yours, order)                                                \
  static Yours from(const ::plumbline::Ours& ours) {                                             \
    return ::plumbline::sdk::stored<Yours>(ours, ::plumbline::sdk::Order::order);                \
  }                                                                                              \
  static ::plumbline::Ours to(const Yours& yours) {                                              \
    return ::plumbline::sdk::loaded(::plumbline::Ours{}, yours, ::plumbline::sdk::Order::order); \
  }
#define PLUMBLINE_CONVERTER_2(Ours, Yours, x, y)                                      \
  PLUMBLINE_BY_MEMBERS(Ours, Yours, 2, x, (PLUMBLINE_SET(x, 0), PLUMBLINE_SET(y, 1)), \
                       (yours.x, yours.y))
#define PLUMBLINE_CONVERTER_3(Ours, Yours, x, y, z)                                     \
  PLUMBLINE_BY_MEMBERS(Ours, Yours, 3, x,                                               \
                       (PLUMBLINE_SET(x, 0), PLUMBLINE_SET(y, 1), PLUMBLINE_SET(z, 2)), \
                       (yours.x, yours.y, yours.z))
#define PLUMBLINE_CONVERTER_4(Ours, Yours, x, y, z, w)                                      \
  PLUMBLINE_BY_MEMBERS(                                                                     \
      Ours, Yours, 4, x,                                                                    \
      (PLUMBLINE_SET(x, 0), PLUMBLINE_SET(y, 1), PLUMBLINE_SET(z, 2), PLUMBLINE_SET(w, 3)), \
      (yours.x, yours.y, yours.z, yours.w))
#define PLUMBLINE_FIFTH(a, b, c, d, fifth, ...) fifth

// MSVC's traditional preprocessor passes __VA_ARGS__ on as one argument, unless it is read again.
#define PLUMBLINE_AGAIN(text) text
#define PLUMBLINE_CONVERTER_FOR(...)                                                         \
  PLUMBLINE_AGAIN(PLUMBLINE_FIFTH(__VA_ARGS__, PLUMBLINE_CONVERTER_4, PLUMBLINE_CONVERTER_3, \
                                  PLUMBLINE_CONVERTER_2, PLUMBLINE_CONVERTER_1, ))
#define PLUMBLINE_CALL(macro, arguments) macro arguments
#define PLUMBLINE_CONVERTER(Ours, Yours, ...) \
  PLUMBLINE_CALL(PLUMBLINE_CONVERTER_FOR(__VA_ARGS__), (Ours, Yours, __VA_ARGS__))

namespace plumbline::sdk {

/// The numbers of a vector, a quaternion or a plane, on their way from one type to another.
template <class Ours>
struct Components {
  using T = typename ops::Nesting<Ours>::Part;
  static constexpr std::size_t size = ops::Nesting<Ours>::size;

  std::array<T, size> numbers{};
  std::size_t next = 0;
};

/// Two members for four numbers are a vector and a number, as a plane's normal and offset are.
template <class Ours, std::size_t Members, class First>
inline constexpr bool starts_with_vector =
    Members == 2 && Components<Ours>::size == 4 &&
    !std::is_constructible_v<typename Components<Ours>::T, First>;

template <class Ours>
struct ComponentSource : Components<Ours> {
  template <class X>
  void number(X& value) {
    value = static_cast<X>(this->numbers[this->next++]);
  }
};

template <class Ours>
struct ComponentSink : Components<Ours> {
  template <class X>
  void number(X value) {
    this->numbers[this->next++] = static_cast<typename Components<Ours>::T>(value);
  }
};

/// What each of the user's members gets.
template <std::size_t Members, class First, class Ours>
auto split(const Ours& ours) {
  ComponentSource<Ours> source;
  std::size_t count = 0;
  ops::Nesting<Ours>::each(ours, [&](auto number) { source.numbers[count++] = number; });

  if constexpr (starts_with_vector<Ours, Members, First>) {
    static_assert(info_of<std::decay_t<First>>.count == 3,
                  "PLUMBLINE_CONVERT: list four numbers, or a vector of a known type and a number");
    auto vector = blank<std::decay_t<First>>();
    sdk::take_numbers(vector, source);
    return std::pair(vector, source.numbers[3]);
  } else {
    static_assert(Members <= Components<Ours>::size,
                  "PLUMBLINE_CONVERT: there are more members than our type has numbers");
    return source.numbers;
  }
}

template <class Ours, class First, class... Rest>
Ours join(First first, Rest... rest) {
  ComponentSink<Ours> sink;
  if constexpr (starts_with_vector<Ours, 1 + sizeof...(Rest), First&>) {
    sdk::give_numbers(first, sink);
  } else {
    sink.number(first);
  }
  (sink.number(rest), ...);

  Ours ours{};
  std::size_t count = 0;
  ops::Nesting<Ours>::each(ours, [&](auto& number) { number = sink.numbers[count++]; });
  return ours;
}

template <class Yours, class T>
Yours construct(const std::array<T, 4>& parts, Quat<T> (*to)(Yours)) {
  // Libraries differ in whether the constructor takes w first or last, so this asks it.
  static const bool w_first = to(Yours(T{1}, T{0}, T{0}, T{0})).w != 0;
  const auto& [x, y, z, w] = parts;
  return w_first ? Yours(w, x, y, z) : Yours(x, y, z, w);
}

template <class Yours, class Parts, class To>
Yours construct(const Parts& parts, To) {
  return std::apply(
      [](const auto&... part) {
        static_assert(
            std::is_constructible_v<Yours, decltype(part)...>,
            "PLUMBLINE_CONVERT: the members cannot be assigned to, and no constructor takes them");
        return Yours(part...);
      },
      parts);
}

/// By assignment where the members allow it, and otherwise by the constructor.
template <class Yours, std::size_t Members, class First, class Ours, class Assign>
Yours assemble(const Ours& ours, [[maybe_unused]] Assign assign,
               [[maybe_unused]] Ours (*to)(Yours)) {
  const auto parts = split<Members, First>(ours);

  // An assignment to the vector that a getter returns would compile, and be lost.
  constexpr bool gets_copy =
      starts_with_vector<Ours, Members, First> && !std::is_reference_v<First>;
  if constexpr (!gets_copy && std::is_default_constructible_v<Yours> &&
                std::is_invocable_v<Assign, Yours&, decltype(parts)&>) {
    Yours yours{};
    assign(yours, parts);
    return yours;
  } else {
    return sdk::construct<Yours>(parts, to);
  }
}

enum class Order : std::uint8_t { by_rows, by_columns };

/// Where an entry is among the bytes of a user's matrix. SIMD code pads a row of 3 numbers to 4.
template <class Yours, class T, std::size_t N>
constexpr std::size_t offset_of(std::size_t row, std::size_t column, Order order) {
  static_assert(sizeof(Yours) == N * N * sizeof(T) || sizeof(Yours) == N * 4 * sizeof(T),
                "PLUMBLINE_CONVERT: your matrix does not have the size of ours");
  const std::size_t stride = sizeof(Yours) / N;
  return order == Order::by_rows ? row * stride + column * sizeof(T)
                                 : column * stride + row * sizeof(T);
}

template <class Yours, class T, std::size_t N>
Yours stored(const Mat<T, N>& ours, Order order) {
  Yours yours{};
  auto* bytes = reinterpret_cast<unsigned char*>(&yours);
  std::memset(bytes, 0, sizeof yours);
  for (std::size_t i = 0; i < N * N; ++i) {
    std::memcpy(bytes + offset_of<Yours, T, N>(i / N, i % N, order), &ours.rows[i / N][i % N],
                sizeof(T));
  }
  return yours;
}

template <class Yours, class T, std::size_t N>
Mat<T, N> loaded(Mat<T, N> ours, const Yours& yours, Order order) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(&yours);
  for (std::size_t i = 0; i < N * N; ++i) {
    std::memcpy(&ours.rows[i / N][i % N], bytes + offset_of<Yours, T, N>(i / N, i % N, order),
                sizeof(T));
  }
  return ours;
}

}  // namespace plumbline::sdk
