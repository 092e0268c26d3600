// The textbook's integer versions. They compute in the input's own width, and wrap as a
// two's-complement machine does.
//
// The published segment test does not say what to do where f is 0. Here such a case is declined.

#include <type_traits>

#include "subjects/textbook/textbook.hpp"

namespace plumbline::subjects::published {
namespace {

constexpr const char* f_is_zero = "f is 0, which the formula leaves open";

/// Unsigned arithmetic wraps by definition, and leaves the bits that signed arithmetic would.
template <class T>
using Word = std::make_unsigned_t<T>;

template <class T>
Vec2<Word<T>> minus(Vec2<T> a, Vec2<T> b) {
  return {Word<T>(a.x) - Word<T>(b.x), Word<T>(a.y) - Word<T>(b.y)};
}

template <class T>
Vec3<Word<T>> minus(Vec3<T> a, Vec3<T> b) {
  return {Word<T>(a.x) - Word<T>(b.x), Word<T>(a.y) - Word<T>(b.y), Word<T>(a.z) - Word<T>(b.z)};
}

/// a . perp(b)
template <class U>
std::make_signed_t<U> perp_dot(Vec2<U> a, Vec2<U> b) {
  return a.y * b.x - a.x * b.y;
}

template <class U>
std::make_signed_t<U> wrapped_det(Vec3<U> a, Vec3<U> b, Vec3<U> c) {
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
         a.z * (b.x * c.y - b.y * c.x);
}

template <class T>
Word<T> magnitude(T x) {
  return x < 0 ? -Word<T>(x) : Word<T>(x);
}

/// start + numerator / denominator, to nearest with ties to even.
template <class T>
T moved(T start, T numerator, T denominator) {
  const Word<T> divisor = magnitude(denominator);
  const Word<T> rest = magnitude(numerator) % divisor;
  const Word<T> direction = (numerator < 0) == (denominator < 0) ? 1 : -1;
  const Word<T> near = Word<T>(start) + direction * (magnitude(numerator) / divisor);

  const bool further = rest > divisor - rest || (rest == divisor - rest && near % 2 != 0);
  return further ? near + direction : near;
}

template <class T>
Antonio<T> wrapped_terms_of(const ops::Segments2dIn<T>& in) {
  const auto a = minus(in.q2, in.q1);
  const auto b = minus(in.p2, in.p1);
  const auto c = minus(in.p1, in.q1);
  return {perp_dot(c, a), perp_dot(c, b), perp_dot(a, b)};
}

template <class T>
std::optional<bool> test(const ops::Segments2dIn<T>& in) {
  const Antonio<T> terms = wrapped_terms_of(in);
  return terms.f == 0 ? std::nullopt : std::optional(terms.hit());
}

template <class T>
ops::SegmentIntersectionOut<T> integer_segments(const ops::Segments2dIn<T>& in) {
  const Antonio<T> terms = wrapped_terms_of(in);
  if (terms.f == 0) {
    return {};
  }
  if (!terms.hit()) {
    return {Kind::none};
  }

  const auto parameter = [&](T x) {
    return x == 0 ? 0 : static_cast<double>(x) / static_cast<double>(terms.f);
  };
  const auto b = minus(in.p2, in.p1);
  return {Kind::point, parameter(terms.d), parameter(terms.e),
          Vec2<T>{moved<T>(in.p1.x, Word<T>(terms.d) * b.x, terms.f),
                  moved<T>(in.p1.y, Word<T>(terms.d) * b.y, terms.f)}};
}

template <class T>
void bind_integers_in(InProcess& s) {
  s.bind_swept<ops::Orient2d, T>(
      [](auto in) { return sign(perp_dot(minus(in.c, in.a), minus(in.b, in.a))); });
  s.bind_swept<ops::Orient3d, T>([](auto in) {
    return sign(wrapped_det(minus(in.b, in.a), minus(in.c, in.a), minus(in.d, in.a)));
  });
  s.bind_swept<ops::SegmentTest2d, T>([](auto in) { return test(in); }, f_is_zero);
  s.bind_swept<ops::SegmentIntersect2d, T>([](auto in) { return integer_segments(in); }, f_is_zero);
}

}  // namespace

void bind_integers(InProcess& subject) {
  bind_integers_in<std::int32_t>(subject);
  bind_integers_in<std::int64_t>(subject);
}

}  // namespace plumbline::subjects::published
