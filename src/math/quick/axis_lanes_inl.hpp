// The operations of the quick stage for a single call. batch/lanes_inl.hpp has the same for many.
//
// Lane i holds the one input with its axes turned by i places, and the last lane repeats the first.
// So the x of a point, computed once, is all of its coordinates.

namespace plumbline::quick::PLUMBLINE_LANES {

using Element = double;
using Lane [[gnu::vector_size(32)]] = double;
using Floats [[gnu::vector_size(16)]] = float;
using Mask = decltype(Lane{} < Lane{});

/// As many numbers of type T as a Lane has doubles.
template <class T>
using Numbers = std::conditional_t<std::is_same_v<T, float>, Floats, Lane>;

#ifdef __x86_64__
inline Lane widened(Floats x) { return _mm256_cvtps_pd(x); }
inline Lane sqrt(Lane x) { return _mm256_sqrt_pd(x); }
inline Lane mul_add(Lane a, Lane b, Lane c) { return _mm256_fmadd_pd(a, b, c); }
inline Floats nan_if_infinite(Floats x) { return _mm_fmadd_ps(x, Floats{}, x); }
inline Lane larger(Lane a, Lane b) { return _mm256_max_pd(a, b); }
inline Lane smaller(Lane a, Lane b) { return _mm256_min_pd(a, b); }
inline Lane alternating(Lane a, Lane b) { return _mm256_blend_pd(a, b, 0b1010); }
inline int bits_of(Mask a) { return _mm256_movemask_pd(Lane(a)); }

/// The intrinsic keeps g++ from building the result anew from the scalars that went into x.
template <int A, int B, int C, int D>
Lane picked(Lane x) {
  return _mm256_permute4x64_pd(x, A | B << 2 | C << 4 | D << 6);
}
#else
template <int A, int B, int C, int D>
Lane picked(Lane x) {
  return __builtin_shufflevector(x, x, A, B, C, D);
}

inline float64x2_t front(Lane x) { return __builtin_shufflevector(x, x, 0, 1); }
inline float64x2_t back(Lane x) { return __builtin_shufflevector(x, x, 2, 3); }
inline Lane joined(float64x2_t a, float64x2_t b) {
  return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}

inline Lane widened(Floats x) { return __builtin_convertvector(x, Lane); }
inline Lane sqrt(Lane x) { return joined(vsqrtq_f64(front(x)), vsqrtq_f64(back(x))); }

inline Lane mul_add(Lane a, Lane b, Lane c) {
  return joined(vfmaq_f64(front(c), front(a), front(b)), vfmaq_f64(back(c), back(a), back(b)));
}

inline Floats nan_if_infinite(Floats x) { return vfmaq_f32(x, x, Floats{}); }
inline Lane larger(Lane a, Lane b) { return a > b ? a : b; }
inline Lane smaller(Lane a, Lane b) { return a < b ? a : b; }
inline Lane alternating(Lane a, Lane b) { return __builtin_shufflevector(a, b, 0, 5, 2, 7); }
inline int bits_of(Mask a) {
  return static_cast<int>((a[0] & 1) | (a[1] & 2) | (a[2] & 4) | (a[3] & 8));
}
#endif

inline Mask everywhere() { return ~Mask{}; }
inline bool any(Mask a) { return bits_of(a) != 0; }
inline bool all(Mask a) { return bits_of(a) == 0xf; }

inline Lane splat(double x) { return Lane{x, x, x, x}; }
inline Lane negated(Lane x) { return -x; }
inline Lane abs(Lane x) { return Lane(Mask(x) & INT64_MAX); }
inline Lane mul_sub(Lane a, Lane b, Lane c) { return mul_add(a, b, -c); }
inline Lane neg_mul_add(Lane a, Lane b, Lane c) { return mul_add(-a, b, c); }

inline Lane with_sign_of(Lane x, Lane sign) {
  return Lane(Mask(abs(x)) | (Mask(sign) & INT64_MIN));
}

inline Mask below(Lane a, Lane b) { return a < b; }
inline Mask at_most(Lane a, Lane b) { return a <= b; }
inline Mask is_zero(Lane x) { return x == 0; }

inline Lane select(Mask which, Lane a, Lane b) { return which < 0 ? a : b; }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | (~which & b); }
inline Lane zero_where(Mask which, Lane x) { return Lane(Mask(x) & ~which); }
inline Lane only_where(Mask which, Lane x) { return Lane(Mask(x) & which); }

/// x where a and b are the same finite number. Elsewhere all bits are set, which is a NaN.
inline Floats nan_unless_same(Floats x, Floats a, Floats b) {
  using Flags = decltype(a != b);
  return Floats(Flags(x) | (nan_if_infinite(a) != b));
}

/// For a <= 1.
inline Lane smaller_unless_zero(Lane a, Lane b) {
  return smaller(a, Lane(Mask(b) | (is_zero(b) & Mask(splat(1)))));
}

inline Mask signs_differ(Lane a, Lane b) { return (Mask(a) ^ Mask(b)) < 0; }
inline Mask have_few_bits(Lane a, Lane b) { return ((Mask(a) | Mask(b)) & fine_bits) == 0; }

/// For x >= 0.
inline Lane without_last_bit(Lane x) { return Lane(Mask(x) & (Mask(x) - 1)); }

inline Lane widened(Lane x) { return x; }

template <class T>
Numbers<T> narrowed(Lane x) {
  return __builtin_convertvector(x, Numbers<T>);
}

/// The first `wanted` matter, but a whole vector must be there.
template <class T>
Lane load_entries(const T* numbers, std::size_t /*wanted*/) {
  Numbers<T> four;
  std::memcpy(&four, numbers, sizeof four);
  return widened(four);
}

inline constexpr bool lanes_are_axes = true;

/// The point whose x is given. In the plane, only the first lane of its y is right.
inline Vec3<Lane> from_x(Lane x) { return {x, picked<1, 2, 0, 1>(x), picked<2, 0, 1, 2>(x)}; }

inline Lane to_lanes(double x) { return splat(x); }

/// In the plane the turn is a mirror, which leaves parameters as they are.
template <class T>
Vec2<Lane> to_lanes(const Vec2<T>& v) {
  if constexpr (std::is_same_v<T, double>) {
    // They came in two registers. One load of both would have to wait for the two stores.
    return {alternating(splat(v.x), splat(v.y)), alternating(splat(v.y), splat(v.x))};
  } else {
    const Lane x = widened(Numbers<T>{v.x, v.y, v.x, v.y});
    return {x, picked<1, 0, 3, 2>(x)};
  }
}

template <class T>
Vec3<Lane> to_lanes(const Vec3<T>& v) {
  return from_x(widened(Numbers<T>{v.x, v.y, v.z, v.x}));
}

template <class T>
std::array<Vec3<Lane>, 3> to_lanes(const std::array<Vec3<T>, 3>& three) {
  return {to_lanes(three[0]), to_lanes(three[1]), to_lanes(three[2])};
}

template <class T>
Plane<Lane> to_lanes(const Plane<T>& plane) {
  return {to_lanes(plane.normal), splat(plane.d)};
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
