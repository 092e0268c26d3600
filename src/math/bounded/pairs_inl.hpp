// Arithmetic at twice the precision of T, with no error bound and no branch.
//
// A result is within a few u^2 of the sum of its terms' magnitudes. A pair that has cancelled must
// be `settled` before it is a factor, since a product leaves out the product of the low parts.

namespace plumbline::quick::PLUMBLINE_LANES {

struct Pair {
  Lane high, low;
};

template <class T>
using Twice = std::conditional_t<std::is_same_v<T, float>, Lane, Pair>;

inline Pair sum_of(Lane a, Lane b) {
  const Lane high = a + b;
  const Lane b_part = high - a;
  return {high, (a - (high - b_part)) + (b - b_part)};
}

inline Pair operator+(const Pair& a, const Pair& b) {
  Pair highs = sum_of(a.high, b.high);
  return {highs.high, (a.low + b.low) + highs.low};
}

inline Pair operator-(const Pair& a, const Pair& b) {
  return a + Pair{negated(b.high), negated(b.low)};
}

inline Pair operator*(const Pair& a, Lane b) {
  return {a.high * b, mul_add(a.low, b, product_error(a.high, b))};
}

inline Pair operator*(const Pair& a, const Pair& b) {
  Pair most = a * b.high;
  return {most.high, mul_add(a.high, b.low, most.low)};
}

template <class Factor>
Pair mul_add(const Pair& a, const Factor& b, const Pair& c) {
  return a * b + c;
}

inline Lane settled(Lane x) { return x; }
inline Pair settled(const Pair& x) { return sum_of(x.high, x.low); }

inline Lane rounded(Lane x) { return x; }
inline Lane rounded(const Pair& x) { return x.high + x.low; }

/// The exact product of two numbers of type T.
template <class T>
Twice<T> times(Lane a, Lane b) {
  if constexpr (std::is_same_v<T, float>) {
    return a * b;
  } else {
    return {a * b, product_error(a, b)};
  }
}

template <class T>
Twice<T> minus(Lane a, Lane b) {
  if constexpr (std::is_same_v<T, float>) {
    return a - b;
  } else {
    return sum_of(a, negated(b));
  }
}

template <class T>
Twice<T> twice(Lane x) {
  if constexpr (std::is_same_v<T, float>) {
    return x;
  } else {
    return {x, splat(0)};
  }
}

/// The root and the division do not wait for each other.
inline Lane inverse_root(Lane x) { return sqrt(x) * (splat(1) / x); }

/// One Newton step, which leaves under 40 u^2.
inline Pair inverse_root(const Pair& x) {
  const Lane first = inverse_root(x.high);
  Pair one = (x * first) * first;
  return {first, ((splat(1) - one.high) - one.low) * (first * splat(0.5))};
}

inline Lane square_root(Lane x) { return sqrt(x); }
inline Pair square_root(const Pair& x) { return x * inverse_root(x); }

}  // namespace plumbline::quick::PLUMBLINE_LANES
