// The operations of the quick stage on one double. batch/lanes_inl.hpp has the same on vectors.

namespace plumbline::quick::PLUMBLINE_LANES {

using Lane = double;

/// Not a bool, whose operators the compiler would turn into branches.
struct Mask {
  unsigned set;
};

inline Mask operator&(Mask a, Mask b) { return {a.set & b.set}; }
inline Mask operator|(Mask a, Mask b) { return {a.set | b.set}; }
inline Mask operator~(Mask a) { return {a.set ^ 1U}; }
inline Mask everywhere() { return {1}; }
inline bool any(Mask a) { return a.set != 0; }
inline bool all(Mask a) { return a.set != 0; }

inline Lane splat(double x) { return x; }
inline double first_of(Lane x) { return x; }
inline Lane negated(Lane x) { return -x; }
inline Lane abs(Lane x) { return __builtin_fabs(x); }
inline Lane sqrt(Lane x) { return __builtin_sqrt(x); }
inline Lane mul_add(Lane a, Lane b, Lane c) { return __builtin_fma(a, b, c); }
inline Lane mul_sub(Lane a, Lane b, Lane c) { return __builtin_fma(a, b, -c); }
inline Lane neg_mul_add(Lane a, Lane b, Lane c) { return __builtin_fma(-a, b, c); }
inline Lane larger(Lane a, Lane b) { return a > b ? a : b; }
inline Lane smaller(Lane a, Lane b) { return a < b ? a : b; }
inline Lane smaller_unless_zero(Lane a, Lane b) { return b == 0 ? a : smaller(a, b); }

inline Mask below(Lane a, Lane b) { return {a < b ? 1U : 0U}; }
inline Mask at_most(Lane a, Lane b) { return {a <= b ? 1U : 0U}; }
inline Mask is_zero(Lane x) { return {x == 0 ? 1U : 0U}; }

inline Lane select(Mask which, Lane a, Lane b) { return any(which) ? a : b; }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | (~which & b); }
inline Lane zero_where(Mask which, Lane x) { return any(which) ? 0 : x; }

inline std::uint64_t bits_of(Lane x) { return std::bit_cast<std::uint64_t>(x); }

inline Mask signs_differ(Lane a, Lane b) {
  return {static_cast<unsigned>((bits_of(a) ^ bits_of(b)) >> 63)};
}

inline Mask have_few_bits(Lane a, Lane b) {
  return {((bits_of(a) | bits_of(b)) & fine_bits) == 0 ? 1U : 0U};
}

inline Lane without_last_bit(Lane x) { return std::bit_cast<Lane>(bits_of(x) & (bits_of(x) - 1)); }

/// The sum of the widths of intervals, with their ends rounded to T. None is negative.
template <class T>
struct Gaps {
  void add(Lane least, Lane greatest) { sum += static_cast<T>(greatest) - static_cast<T>(least); }
  [[nodiscard]] Mask all_closed() const { return {sum == 0 ? 1U : 0U}; }

  T sum;
};

/// Adding to -0 costs nothing.
template <class T>
Gaps<T> no_gaps() {
  return {-T{0}};
}

template <class T>
Vec2<Lane> to_lanes(const Vec2<T>& v) {
  return {v.x, v.y};
}

template <class T>
Vec3<Lane> to_lanes(const Vec3<T>& v) {
  return {v.x, v.y, v.z};
}

template <class T>
Plane<Lane> to_lanes(const Plane<T>& plane) {
  return {to_lanes(plane.normal), plane.d};
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
