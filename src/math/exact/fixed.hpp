// An exact stage for signs: whole numbers in a fixed count of machine words, in two's complement.
//
// It has no loop or branch that depends on a value, and so is many times quicker than Big. It
// serves for input that is whole in a common unit, as the coordinates of one shape mostly are.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <plumbline/types.hpp>

#include "math/compiler.hpp"
#include "math/exact/sized_int.hpp"
#include "math/exact/vector.hpp"

namespace plumbline::exact {

using Word = std::uint64_t;

/// |value| < 2^(Bits - 1), as for SizedInt, so no expression can overflow. The least word is first.
template <int Bits>
struct Fixed {
  static constexpr std::size_t size = (Bits + 63) / 64;

  /// All ones for a negative number, and otherwise zero.
  [[nodiscard]] Word sign_word() const { return Word{0} - (words[size - 1] >> 63); }

  /// Past the last word, the sign goes on.
  [[nodiscard]] Word word(std::size_t place) const {
    return place < size ? words[place] : sign_word();
  }

  std::array<Word, size> words;
};

/// a + b + carry. The carry is 0 or 1, and is replaced.
inline Word add_words(Word a, Word b, Word& carry) {
  const Word part = a + b;
  const Word sum = part + carry;
  carry = static_cast<Word>(part < a) + static_cast<Word>(sum < part);
  return sum;
}

/// a - b - borrow. The borrow is 0 or 1, and is replaced.
inline Word subtract_words(Word a, Word b, Word& borrow) {
  const Word part = a - b;
  const Word difference = part - borrow;
  borrow = static_cast<Word>(a < b) + static_cast<Word>(part < borrow);
  return difference;
}

/// The low word of a b + c + carry, which always fits in two. The high one replaces the carry.
inline Word multiply_words(Word a, Word b, Word c, Word& carry) {
  const Unsigned128 product = Unsigned128{a} * b;
  Word low = static_cast<Word>(product & ~Word{0});
  Word high = static_cast<Word>(product >> 64);
  for (const Word term : {c, carry}) {
    low += term;
    high += static_cast<Word>(low < term);
  }
  carry = high;
  return low;
}

template <int A, int B, class Sum = Fixed<std::max(A, B) + 1>>
Sum operator+(const Fixed<A>& a, const Fixed<B>& b) {
  Sum sum{};
  Word carry = 0;
  PLUMBLINE_UNROLL(8)
  for (std::size_t i = 0; i < Sum::size; ++i) {
    sum.words[i] = add_words(a.word(i), b.word(i), carry);
  }
  return sum;
}

template <int A, int B, class Difference = Fixed<std::max(A, B) + 1>>
Difference operator-(const Fixed<A>& a, const Fixed<B>& b) {
  Difference difference{};
  Word borrow = 0;
  PLUMBLINE_UNROLL(8)
  for (std::size_t i = 0; i < Difference::size; ++i) {
    difference.words[i] = subtract_words(a.word(i), b.word(i), borrow);
  }
  return difference;
}

/// Read without its sign, a negative factor is too large by one unit past its last word. This takes
/// that unit times the other factor out of their product.
template <int P, int A, int B>
void correct_for_sign(Fixed<P>& product, const Fixed<A>& factor, const Fixed<B>& other) {
  Word borrow = 0;
  PLUMBLINE_UNROLL(8)
  for (std::size_t i = Fixed<A>::size; i < Fixed<P>::size; ++i) {
    const Word excess = other.words[i - Fixed<A>::size] & factor.sign_word();
    product.words[i] = subtract_words(product.words[i], excess, borrow);
  }
}

template <int A, int B, class Product = Fixed<A + B - 1>>
Product operator*(const Fixed<A>& a, const Fixed<B>& b) {
#ifdef PLUMBLINE_INT128
  if constexpr (A <= 64 && B <= 64 && Product::size == 2) {
    const Int128 product =
        Int128{static_cast<std::int64_t>(a.words[0])} * static_cast<std::int64_t>(b.words[0]);
    return {{static_cast<Word>(product), static_cast<Word>(product >> 64)}};
  }
#endif

  Product product{};
  PLUMBLINE_UNROLL(8)
  for (std::size_t i = 0; i < Fixed<A>::size; ++i) {
    Word carry = 0;
    PLUMBLINE_UNROLL(8)
    for (std::size_t j = 0; j <= Fixed<B>::size; ++j) {
      if (i + j < Product::size) {
        Word& word = product.words[i + j];
        word = j < Fixed<B>::size ? multiply_words(a.words[i], b.words[j], word, carry) : carry;
      }
    }
  }
  correct_for_sign(product, a, b);
  correct_for_sign(product, b, a);
  return product;
}

template <int Bits>
Fixed<Bits> absolute(const Fixed<Bits>& a) {
  Fixed<Bits> size{};
  Word carry = a.sign_word() & 1;
  PLUMBLINE_UNROLL(8)
  for (std::size_t i = 0; i < Fixed<Bits>::size; ++i) {
    size.words[i] = add_words(a.words[i] ^ a.sign_word(), 0, carry);
  }
  return size;
}

template <int Bits>
bool surely_nonzero(const Fixed<Bits>& a) {
  Word any = 0;
  PLUMBLINE_UNROLL(8)
  for (const Word word : a.words) {
    any |= word;
  }
  return any != 0;
}

/// For whole inputs with |x| < 2^(Bits - 1).
template <int Bits>
struct FixedStage {
  static Fixed<Bits> lift(std::int64_t x) {
    Fixed<Bits> number{};
    number.words.fill(x < 0 ? ~Word{0} : 0);
    number.words[0] = static_cast<Word>(x);
    return number;
  }

  static auto lift(const Vec2<std::int64_t>& v) { return V2{lift(v.x), lift(v.y)}; }
  static auto lift(const Vec3<std::int64_t>& v) { return V3{lift(v.x), lift(v.y), lift(v.z)}; }

  template <int Any>
  static int sign(const Fixed<Any>& x) {
    return static_cast<int>(surely_nonzero(x)) - static_cast<int>(x.sign_word() & 2);
  }
};

}  // namespace plumbline::exact
