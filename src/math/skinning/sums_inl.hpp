// Sums of products, of which skinning is made: in a double for floats, and in a pair for doubles.
//
// As in simd/error_rules.hpp, a value has a `high` part, and a `low` part if it is paired. Its
// magnitude M is at least the sum of its terms' magnitudes, each the product of its factors'. The
// caller states M, since one serves a whole vector. With u = 2^-53, to first order and without
// underflow:
//
//   |exact - high| and |low| <= roundings u M        |exact - high - low| <= residue u^2 M
//
// The pairs there find each sum's error in six steps. Skinning needs no proof of a zero or a tie,
// so these start from an anchor of 4 M and find it in one, for a bound that is a few bits wider.

namespace plumbline::simd::PLUMBLINE_TARGET::skin {

template <int Roundings, int Residue>
struct Bound {
  static constexpr int roundings = Roundings;
  static constexpr int residue = Residue;
};

using NoError = Bound<0, 0>;

/// Of a product before it is rounded. The product of the low parts is dropped.
template <class A, class B>
using ProductBound =
    Bound<A::roundings + B::roundings, A::residue + B::residue + A::roundings * B::roundings>;

template <class... Bounds>
struct Worst : Bound<std::max({Bounds::roundings...}), std::max({Bounds::residue...})> {};

/// Of a sum of `Count` terms. In one double, each fused step rounds by u M.
///
/// In a pair, every partial sum is within 3 M to 5 M. So a step rounds by 5 u M, and the difference
/// of two partial sums is exact (Sterbenz). A fused step adds the product to that difference, which
/// gives what was lost to within 5 u^2 M. That and the two mixed products go to the low part, in
/// three steps that each round by u times its bound.
template <bool Paired, int Count, class Term>
using SumBound =
    Bound<Term::roundings + (Paired ? 5 : 1) * Count,
          Paired ? Term::residue + 5 * Count + 3 * Count*(Term::roundings + 5 * Count) : 0>;

/// In place of a number that only pairs need, so that a batch of floats need not store it.
struct Unused {
  Unused() = default;
  Unused(Pack /*dropped*/) {}
  operator Pack() const { return splat(0); }
};

template <bool Paired>
using IfPaired = std::conditional_t<Paired, Pack, Unused>;

template <bool Paired, class B>
struct Value {
  using Error = B;

  Pack high;
  [[no_unique_address]] IfPaired<Paired> low;
};

template <bool P>
using Input = Value<P, NoError>;

template <bool P>
Input<P> input(Pack x) {
  return {x, splat(0)};
}

template <bool P, class B>
Pack rounded(const Value<P, B>& x) {
  if constexpr (P) {
    return x.high + x.low;
  } else {
    return x.high;
  }
}

/// The error over the magnitude.
///
/// A sixth of the slack is for one more rounding of the low part, as a quotient or a unit vector
/// makes: a sum of two or more terms has a residue of at least 6 times its roundings. The rest is
/// for terms of higher order, which are below 2^-15 of the bound wherever a vertex is sure.
template <bool P, class B>
inline constexpr double relative_error =
    (1 + 1.0 / 6 + 0x1p-10) * exact::roundoff*(P ? B::residue* exact::roundoff : B::roundings);

/// A term of a sum. A Value can be one too.
template <bool P, bool Negative, class A, class B>
struct Product {
  using Error = ProductBound<A, B>;
  static constexpr bool negative = Negative;

  /// c plus or minus x y.
  static Pack onto(Pack x, Pack y, Pack c) {
    return Negative ? neg_mul_add(x, y, c) : mul_add(x, y, c);
  }

  Value<P, A> a;
  Value<P, B> b;
};

template <bool P, class A, class B>
Product<P, false, A, B> plus(const Value<P, A>& a, const Value<P, B>& b) {
  return {a, b};
}

template <bool P, class A, class B>
Product<P, true, A, B> minus(const Value<P, A>& a, const Value<P, B>& b) {
  return {a, b};
}

inline Pack anchor_for(Pack magnitude) { return magnitude * splat(4); }

template <bool P>
struct PartialSum {
  template <class Term>
  static PartialSum from(Pack anchor, const Term& first) {
    // Adding to -0 costs no instruction.
    PartialSum partial{P ? anchor : splat(-0.0), splat(-0.0), anchor};
    if constexpr (!P && requires { first.a; }) {
      partial.high = first.a.high * first.b.high;
      static_assert(!Term::negative);
    } else {
      partial.add(first);
    }
    return partial;
  }

  template <bool Negative, class A, class B>
  void add(const Product<P, Negative, A, B>& term) {
    const Pack before = high;
    high = term.onto(term.a.high, term.b.high, before);
    if constexpr (P) {
      Pack lost = term.onto(term.a.high, term.b.high, before - high);
      if constexpr (A::roundings > 0) {
        lost = term.onto(term.a.low, term.b.high, lost);
      }
      if constexpr (B::roundings > 0) {
        lost = term.onto(term.a.high, term.b.low, lost);
      }
      low = low + lost;
    }
  }

  template <class B>
  void add(const Value<P, B>& term) {
    const Pack before = high;
    high = before + term.high;
    if constexpr (P) {
      const Pack lost = (before - high) + term.high;
      low = low + (B::roundings > 0 ? lost + term.low : lost);
    }
  }

  template <class B>
  [[nodiscard]] Value<P, B> value() const {
    return {P ? high - anchor : high, low};
  }

  Pack high, low, anchor;
};

template <bool P, class First, class... Others>
auto sum(Pack magnitude, const First& first, const Others&... others) {
  auto partial = PartialSum<P>::from(anchor_for(magnitude), first);
  (partial.add(others), ...);

  using Term = Worst<typename First::Error, typename Others::Error...>;
  return partial.template value<SumBound<P, 1 + sizeof...(Others), Term>>();
}

template <bool P, class B>
using Vector = Vec3<Value<P, B>>;

/// A matrix by its columns.
template <bool P, class B>
using Columns = Vec3<Vector<P, B>>;

/// A field at a time. g++ would copy the whole through memory, with a slow string instruction.
template <bool P, class B>
void assign(Vector<P, B>& to, const Vector<P, B>& from) {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

template <class N>
Vec3<N> vec3(const N& x, const N& y, const N& z) {
  return {x, y, z};
}

inline Vec3<Pack> thrice(Pack x) { return {x, x, x}; }

template <bool P>
Vector<P, NoError> input(const Vec3<Pack>& v) {
  return {input<P>(v.x), input<P>(v.y), input<P>(v.z)};
}

template <bool P, class B>
Vec3<Pack> high_parts(const Vector<P, B>& v) {
  return {v.x.high, v.y.high, v.z.high};
}

template <bool P, class B>
Vec3<Pack> low_parts(const Vector<P, B>& v) {
  return {v.x.low, v.y.low, v.z.low};
}

/// Where the lanes are the axes, x holds the whole vector, and this spares the work on y and z.
inline Vec3<Pack> spread(const Vec3<Pack>& v) { return lanes_are_axes ? from_x(v.x) : v; }

template <bool P, class B>
Vector<P, B> spread(const Vector<P, B>& v) {
  Vec3<Pack> high = spread(high_parts(v));
  Vec3<Pack> low = spread(low_parts(v));
  return {v.x, {high.y, low.y}, {high.z, low.z}};
}

template <bool P, class A, class B>
auto cross(Pack magnitude, const Vector<P, A>& a, const Vector<P, B>& b) {
  return vec3(sum<P>(magnitude, plus(a.y, b.z), minus(a.z, b.y)),
              sum<P>(magnitude, plus(a.z, b.x), minus(a.x, b.z)),
              sum<P>(magnitude, plus(a.x, b.y), minus(a.y, b.x)));
}

/// m v, plus any further vector of terms. Each component has its own magnitude.
template <bool P, class A, class B, class... Terms>
auto times(const Vec3<Pack>& magnitude, const Columns<P, A>& m, const Vector<P, B>& v,
           const Vec3<Terms>&... more) {
  return spread(
      vec3(sum<P>(magnitude.x, more.x..., plus(m.x.x, v.x), plus(m.y.x, v.y), plus(m.z.x, v.z)),
           sum<P>(magnitude.y, more.y..., plus(m.x.y, v.x), plus(m.y.y, v.y), plus(m.z.y, v.z)),
           sum<P>(magnitude.z, more.z..., plus(m.x.z, v.x), plus(m.y.z, v.y), plus(m.z.z, v.z))));
}

template <bool P, class A, class B>
auto times(Pack magnitude, const Columns<P, A>& m, const Vector<P, B>& v) {
  return times(thrice(magnitude), m, v);
}

// Plain vectors.

inline Vec3<Pack> sizes(const Vec3<Pack>& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Pack largest(const Vec3<Pack>& v) { return larger(v.x, larger(v.y, v.z)); }
inline Pack summed(const Vec3<Pack>& v) { return v.x + (v.y + v.z); }

inline Pack plain_dot(const Vec3<Pack>& a, const Vec3<Pack>& b) {
  return mul_add(a.x, b.x, mul_add(a.y, b.y, a.z * b.z));
}

inline Vec3<Pack> added(const Vec3<Pack>& a, const Vec3<Pack>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vec3<Pack> scaled(const Vec3<Pack>& v, Pack factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}

/// v factor + w.
inline Vec3<Pack> scaled_onto(const Vec3<Pack>& v, Pack factor, const Vec3<Pack>& w) {
  return {mul_add(v.x, factor, w.x), mul_add(v.y, factor, w.y), mul_add(v.z, factor, w.z)};
}

template <bool P, class B>
Pack largest_entry(const Columns<P, B>& m) {
  return largest({largest(sizes(high_parts(m.x))), largest(sizes(high_parts(m.y))),
                  largest(sizes(high_parts(m.z)))});
}

/// a . b from the high parts alone, which is enough for a sign. Clears `sure` if that is in doubt.
template <bool P, class A, class B>
Pack sign_of_dot(Pack magnitude, const Vector<P, A>& a, const Vector<P, B>& b, Mask& sure) {
  constexpr double error = relative_error<false, SumBound<false, 3, ProductBound<A, B>>>;
  const Pack dot = plain_dot(high_parts(a), high_parts(b));
  sure = sure & below(magnitude * splat(error), abs(dot));
  return dot;
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET::skin
