// Integers whose type says how large they can be. An operation's result type follows from its
// operands, so the compiler picks storage in which no expression can overflow.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "math/compiler.hpp"
#include "math/exact/big.hpp"

namespace plumbline::exact {

#ifdef PLUMBLINE_INT128
__extension__ using Int128 = __int128;
__extension__ using Unsigned128 = unsigned __int128;
#else
// Boost keeps the sign apart from the 128 bits, so one type holds the values of both.
using Int128 = BoostInt<128>;
using Unsigned128 = BoostInt<128>;
#endif

/// |value| < 2^(Bits - 1). The sign is one of the bits, and negating is always safe.
template <int Bits>
struct SizedInt {
  static_assert(Bits <= 256, "no storage is wide enough for this expression");
  static constexpr int bits = Bits;
  using Storage = std::conditional_t<(Bits <= 64), std::int64_t,
                                     std::conditional_t<(Bits <= 128), Int128, BoostInt<256>>>;

  Storage value;
};

/// An input. The least T has no negative in T, so it takes one bit more than T has. The difference
/// of two inputs takes no more than that.
template <class T>
struct Coordinate : SizedInt<8 * sizeof(T) + 1> {};

/// The value in the storage of a result of `Bits` bits.
template <int Bits, int From>
typename SizedInt<Bits>::Storage widened(const SizedInt<From>& x) {
  static_assert(From <= Bits);
  return x.value;
}

template <class T>
SizedInt<Coordinate<T>::bits> operator-(const Coordinate<T>& a, const Coordinate<T>& b) {
  return {a.value - b.value};
}

template <int A, int B, int Bits = std::max(A, B) + 1>
SizedInt<Bits> operator+(const SizedInt<A>& a, const SizedInt<B>& b) {
  return {widened<Bits>(a) + widened<Bits>(b)};
}

template <int A, int B, int Bits = std::max(A, B) + 1>
SizedInt<Bits> operator-(const SizedInt<A>& a, const SizedInt<B>& b) {
  return {widened<Bits>(a) - widened<Bits>(b)};
}

template <int A, int B, int Bits = A + B - 1>
SizedInt<Bits> operator*(const SizedInt<A>& a, const SizedInt<B>& b) {
  return {widened<Bits>(a) * widened<Bits>(b)};
}

}  // namespace plumbline::exact
