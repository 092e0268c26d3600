// The SIMD filter's numbers and vectors, with the error bounds of error_rules.hpp. A paired number
// is a double-double. `Pack`, `Mask` and their operations must be defined first.
//
// Local structs are not const in the *_inl.hpp files: g++ 12 would keep them in memory, at twice
// the time.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// `low` means nothing unless it is `Paired` and has been rounded.
template <bool Paired, Rule R>
struct Number {
  static_assert(R.roundings <= most_roundings && R.residue <= most_residue);

  Pack high, low, magnitude;
};

template <bool Paired>
Number<Paired, input_rule> number(Pack x) {
  return {x, splat(0), abs(x)};
}

template <bool P, Rule A>
Number<P, A> operator-(const Number<P, A>& a) {
  return {negated(a.high), negated(a.low), a.magnitude};
}

template <bool P, Rule A, Rule B>
Number<P, sum_rule(A, B)> operator+(const Number<P, A>& a, const Number<P, B>& b) {
  const Pack high = a.high + b.high;
  const Pack b_part = high - a.high;
  const Pack lost = (a.high - (high - b_part)) + (b.high - b_part);
  if constexpr (A.roundings + B.roundings == 0) {
    return {high, lost, abs(high)};
  } else {
    return {high, (a.low + b.low) + lost, a.magnitude + b.magnitude};
  }
}

template <bool P, Rule A, Rule B>
Number<P, sum_rule(A, B)> operator-(const Number<P, A>& a, const Number<P, B>& b) {
  const Pack high = a.high - b.high;
  const Pack b_part = a.high - high;
  const Pack lost = (a.high - (high + b_part)) + (b_part - b.high);
  if constexpr (A.roundings + B.roundings == 0) {
    return {high, lost, abs(high)};
  } else {
    return {high, (a.low - b.low) + lost, a.magnitude + b.magnitude};
  }
}

template <bool P, Rule A, Rule B>
Number<P, product_rule(A, B)> operator*(const Number<P, A>& a, const Number<P, B>& b) {
  const Pack high = a.high * b.high;
  Pack low = mul_sub(a.high, b.high, high);
  if constexpr (B.roundings > 0) {
    low = mul_add(a.high, b.low, low);
  }
  if constexpr (A.roundings > 0) {
    low = mul_add(a.low, b.high, low);
  }
  return {high, low, a.magnitude * b.magnitude};
}

/// a b + c. Fusing them saves a rounding, so the rule for the two steps still holds.
template <bool P, Rule A, Rule B, Rule C>
Number<P, sum_rule(product_rule(A, B), C)> mul_add(const Number<P, A>& a, const Number<P, B>& b,
                                                   const Number<P, C>& c) {
  if constexpr (P) {
    return a * b + c;
  } else {
    return {mul_add(a.high, b.high, c.high), splat(0),
            mul_add(a.magnitude, b.magnitude, c.magnitude)};
  }
}

template <bool P, Rule A, Rule B>
Number<P, either_rule(A, B)> select(Mask which, const Number<P, A>& a, const Number<P, B>& b) {
  return {select(which, a.high, b.high), select(which, a.low, b.low),
          select(which, a.magnitude, b.magnitude)};
}

template <bool P, Rule A>
Number<P, A> zero_where(Mask which, const Number<P, A>& a) {
  return {zero_where(which, a.high), zero_where(which, a.low), zero_where(which, a.magnitude)};
}

template <bool P, Rule A>
Number<P, A> one_where(Mask which, const Number<P, A>& a) {
  return {select(which, splat(1), a.high), zero_where(which, a.low),
          select(which, splat(1), a.magnitude)};
}

template <class N>
Vec3<N> select(Mask which, const Vec3<N>& a, const Vec3<N>& b) {
  return {select(which, a.x, b.x), select(which, a.y, b.y), select(which, a.z, b.z)};
}

template <class N>
Vec2<N> zero_where(Mask which, const Vec2<N>& v) {
  return {zero_where(which, v.x), zero_where(which, v.y)};
}

template <class N>
Vec3<N> zero_where(Mask which, const Vec3<N>& v) {
  return {zero_where(which, v.x), zero_where(which, v.y), zero_where(which, v.z)};
}

template <bool P, Rule A>
auto operator-(const Vec2<Number<P, A>>& a, const Vec2<Number<P, A>>& b) {
  return Vec2<Number<P, sum_rule(A, A)>>{a.x - b.x, a.y - b.y};
}

template <bool P, Rule A>
auto operator-(const Vec3<Number<P, A>>& a, const Vec3<Number<P, A>>& b) {
  return Vec3<Number<P, sum_rule(A, A)>>{a.x - b.x, a.y - b.y, a.z - b.z};
}

/// a b - c d.
template <bool P, Rule A, Rule B, Rule C, Rule D>
Number<P, sum_rule(product_rule(A, B), product_rule(C, D))> determinant(const Number<P, A>& a,
                                                                        const Number<P, B>& b,
                                                                        const Number<P, C>& c,
                                                                        const Number<P, D>& d) {
  auto taken = c * d;
  if constexpr (P) {
    return a * b - taken;
  } else {
    return {mul_sub(a.high, b.high, taken.high), splat(0),
            mul_add(a.magnitude, b.magnitude, taken.magnitude)};
  }
}

/// u a + v b.
template <class U, class A, class V, class B>
auto mix(const Vec2<U>& u, const A& a, const Vec2<V>& v, const B& b) {
  auto x = mul_add(u.x, a, v.x * b);
  return Vec2<decltype(x)>{x, mul_add(u.y, a, v.y * b)};
}

/// u a + v.
template <class U, class A, class V>
auto mul_add(const Vec3<U>& u, const A& a, const Vec3<V>& v) {
  auto x = mul_add(u.x, a, v.x);
  return Vec3<decltype(x)>{x, mul_add(u.y, a, v.y), mul_add(u.z, a, v.z)};
}

template <bool P, Rule A, Rule B>
auto operator*(const Vec3<Number<P, A>>& v, const Number<P, B>& factor) {
  return Vec3<Number<P, product_rule(A, B)>>{v.x * factor, v.y * factor, v.z * factor};
}

template <bool P, Rule A, Rule B>
auto cross(const Vec2<Number<P, A>>& a, const Vec2<Number<P, B>>& b) {
  return determinant(a.x, b.y, a.y, b.x);
}

template <bool P, Rule A, Rule B>
auto cross(const Vec3<Number<P, A>>& a, const Vec3<Number<P, B>>& b) {
  auto x = determinant(a.y, b.z, a.z, b.y);
  return Vec3<decltype(x)>{x, determinant(a.z, b.x, a.x, b.z), determinant(a.x, b.y, a.y, b.x)};
}

template <bool P, Rule A, Rule B>
auto dot(const Vec3<Number<P, A>>& a, const Vec3<Number<P, B>>& b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

template <class N>
auto dot_plus(const Vec3<N>& a, const Vec3<N>& b, const N& c) {
  return dot(a, b) + c;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
