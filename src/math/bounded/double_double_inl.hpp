// Arithmetic at twice the precision of T, with no branch. exact::Wide is a double-double too, but
// it keeps an error bound and renormalizes after every step, which takes several times the work.
//
// A result is within a few u^2 of the sum of its terms' magnitudes. One that has cancelled must be
// `renormalized` before it is a factor, since a product leaves out the product of the low parts.

namespace plumbline::simd::PLUMBLINE_TARGET {

struct DoubleDouble {
  Pack high, low;
};

template <class T>
using Extended = std::conditional_t<std::is_same_v<T, float>, Pack, DoubleDouble>;

inline DoubleDouble sum_of(Pack a, Pack b) {
  const Pack high = a + b;
  const Pack b_part = high - a;
  return {high, (a - (high - b_part)) + (b - b_part)};
}

inline DoubleDouble operator+(const DoubleDouble& a, const DoubleDouble& b) {
  DoubleDouble highs = sum_of(a.high, b.high);
  return {highs.high, (a.low + b.low) + highs.low};
}

inline DoubleDouble operator-(const DoubleDouble& a, const DoubleDouble& b) {
  return a + DoubleDouble{negated(b.high), negated(b.low)};
}

inline DoubleDouble operator*(const DoubleDouble& a, Pack b) {
  return {a.high * b, mul_add(a.low, b, product_error(a.high, b))};
}

inline DoubleDouble operator*(const DoubleDouble& a, const DoubleDouble& b) {
  DoubleDouble most = a * b.high;
  return {most.high, mul_add(a.high, b.low, most.low)};
}

template <class Factor>
DoubleDouble mul_add(const DoubleDouble& a, const Factor& b, const DoubleDouble& c) {
  return a * b + c;
}

inline Pack renormalized(Pack x) { return x; }
inline DoubleDouble renormalized(const DoubleDouble& x) { return sum_of(x.high, x.low); }

inline Pack rounded(Pack x) { return x; }
inline Pack rounded(const DoubleDouble& x) { return x.high + x.low; }

/// The exact product of two numbers of type T.
template <class T>
Extended<T> times(Pack a, Pack b) {
  if constexpr (std::is_same_v<T, float>) {
    return a * b;
  } else {
    return {a * b, product_error(a, b)};
  }
}

template <class T>
Extended<T> minus(Pack a, Pack b) {
  if constexpr (std::is_same_v<T, float>) {
    return a - b;
  } else {
    return sum_of(a, negated(b));
  }
}

template <class T>
Extended<T> extended(Pack x) {
  if constexpr (std::is_same_v<T, float>) {
    return x;
  } else {
    return {x, splat(0)};
  }
}

/// The root and the division do not wait for each other.
inline Pack inverse_root(Pack x) { return sqrt(x) * (splat(1) / x); }

/// One Newton step, which leaves under 40 u^2.
inline DoubleDouble inverse_root(const DoubleDouble& x) {
  const Pack first = inverse_root(x.high);
  DoubleDouble one = (x * first) * first;
  return {first, ((splat(1) - one.high) - one.low) * (first * splat(0.5))};
}

inline Pack square_root(Pack x) { return sqrt(x); }
inline DoubleDouble square_root(const DoubleDouble& x) { return x * inverse_root(x); }

}  // namespace plumbline::simd::PLUMBLINE_TARGET
