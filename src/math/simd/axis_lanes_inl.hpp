// `Pack` and its operations for a single call. batch/doubles_inl.hpp has the same for a batch.
//
// Lane i holds the one input with its axes rotated by i places, and the last lane repeats the
// first. So the expression for a point's x, computed once, gives all three of its coordinates.

namespace plumbline::simd::PLUMBLINE_TARGET {

using Element = double;
using Pack [[gnu::vector_size(32)]] = double;
using Floats [[gnu::vector_size(16)]] = float;
using Mask = decltype(Pack{} < Pack{});

/// As many numbers of type T as a Pack has doubles.
template <class T>
using Numbers = std::conditional_t<std::is_same_v<T, float>, Floats, Pack>;

#ifdef __x86_64__
inline Pack widened(Floats x) { return _mm256_cvtps_pd(x); }
inline Pack sqrt(Pack x) { return _mm256_sqrt_pd(x); }
inline Pack mul_add(Pack a, Pack b, Pack c) { return _mm256_fmadd_pd(a, b, c); }
inline Floats nan_if_infinite(Floats x) { return _mm_fmadd_ps(x, Floats{}, x); }
inline Pack larger(Pack a, Pack b) { return _mm256_max_pd(a, b); }
inline Pack smaller(Pack a, Pack b) { return _mm256_min_pd(a, b); }
inline Pack alternating(Pack a, Pack b) { return _mm256_blend_pd(a, b, 0b1010); }
inline int bits_of(Mask a) { return _mm256_movemask_pd(Pack(a)); }

/// The intrinsic keeps g++ from building the result anew from the scalars that went into x.
template <int A, int B, int C, int D>
Pack picked(Pack x) {
  return _mm256_permute4x64_pd(x, A | B << 2 | C << 4 | D << 6);
}
#else
template <int A, int B, int C, int D>
Pack picked(Pack x) {
  return __builtin_shufflevector(x, x, A, B, C, D);
}

inline float64x2_t front(Pack x) { return __builtin_shufflevector(x, x, 0, 1); }
inline float64x2_t back(Pack x) { return __builtin_shufflevector(x, x, 2, 3); }
inline Pack joined(float64x2_t a, float64x2_t b) {
  return __builtin_shufflevector(a, b, 0, 1, 2, 3);
}

inline Pack widened(Floats x) { return __builtin_convertvector(x, Pack); }
inline Pack sqrt(Pack x) { return joined(vsqrtq_f64(front(x)), vsqrtq_f64(back(x))); }

inline Pack mul_add(Pack a, Pack b, Pack c) {
  return joined(vfmaq_f64(front(c), front(a), front(b)), vfmaq_f64(back(c), back(a), back(b)));
}

inline Floats nan_if_infinite(Floats x) { return vfmaq_f32(x, x, Floats{}); }
inline Pack larger(Pack a, Pack b) { return a > b ? a : b; }
inline Pack smaller(Pack a, Pack b) { return a < b ? a : b; }
inline Pack alternating(Pack a, Pack b) { return __builtin_shufflevector(a, b, 0, 5, 2, 7); }
inline int bits_of(Mask a) {
  return static_cast<int>((a[0] & 1) | (a[1] & 2) | (a[2] & 4) | (a[3] & 8));
}
#endif

inline Mask everywhere() { return ~Mask{}; }
inline bool any(Mask a) { return bits_of(a) != 0; }
inline bool all(Mask a) { return bits_of(a) == 0xf; }

inline Pack splat(double x) { return Pack{x, x, x, x}; }
inline Pack negated(Pack x) { return -x; }
inline Pack abs(Pack x) { return Pack(Mask(x) & INT64_MAX); }
inline Pack mul_sub(Pack a, Pack b, Pack c) { return mul_add(a, b, -c); }
inline Pack neg_mul_add(Pack a, Pack b, Pack c) { return mul_add(-a, b, c); }

inline Pack with_sign_of(Pack x, Pack sign) {
  return Pack(Mask(abs(x)) | (Mask(sign) & INT64_MIN));
}

inline Mask below(Pack a, Pack b) { return a < b; }
inline Mask at_most(Pack a, Pack b) { return a <= b; }
inline Mask is_zero(Pack x) { return x == 0; }

inline Pack select(Mask which, Pack a, Pack b) { return which < 0 ? a : b; }
inline Mask select(Mask which, Mask a, Mask b) { return (which & a) | (~which & b); }
inline Pack zero_where(Mask which, Pack x) { return Pack(Mask(x) & ~which); }
inline Pack only_where(Mask which, Pack x) { return Pack(Mask(x) & which); }

/// x where a and b are the same finite number. Elsewhere all bits are set, which is a NaN.
inline Floats nan_unless_same(Floats x, Floats a, Floats b) {
  using Flags = decltype(a != b);
  return Floats(Flags(x) | (nan_if_infinite(a) != b));
}

/// For a <= 1.
inline Pack smaller_unless_zero(Pack a, Pack b) {
  return smaller(a, Pack(Mask(b) | (is_zero(b) & Mask(splat(1)))));
}

inline Mask signs_differ(Pack a, Pack b) { return (Mask(a) ^ Mask(b)) < 0; }
inline Mask have_few_bits(Pack a, Pack b) { return ((Mask(a) | Mask(b)) & fine_bits) == 0; }

/// For x >= 0.
inline Pack without_last_bit(Pack x) { return Pack(Mask(x) & (Mask(x) - 1)); }

inline Pack widened(Pack x) { return x; }

template <class T>
Numbers<T> narrowed(Pack x) {
  return __builtin_convertvector(x, Numbers<T>);
}

/// The first `wanted` matter, but a whole vector must be there.
template <class T>
Pack load_entries(const T* numbers, std::size_t /*wanted*/) {
  Numbers<T> four;
  std::memcpy(&four, numbers, sizeof four);
  return widened(four);
}

inline constexpr bool lanes_are_axes = true;

/// The point whose x is given. In the plane, only the first lane of its y is right.
inline Vec3<Pack> from_x(Pack x) { return {x, picked<1, 2, 0, 1>(x), picked<2, 0, 1, 2>(x)}; }

inline Pack to_lanes(double x) { return splat(x); }

/// In the plane, rotating the axes is a mirror, which leaves parameters as they are.
template <class T>
Vec2<Pack> to_lanes(const Vec2<T>& v) {
  if constexpr (std::is_same_v<T, double>) {
    // They came in two registers. One load of both would have to wait for the two stores.
    return {alternating(splat(v.x), splat(v.y)), alternating(splat(v.y), splat(v.x))};
  } else {
    const Pack x = widened(Numbers<T>{v.x, v.y, v.x, v.y});
    return {x, picked<1, 0, 3, 2>(x)};
  }
}

template <class T>
Vec3<Pack> to_lanes(const Vec3<T>& v) {
  return from_x(widened(Numbers<T>{v.x, v.y, v.z, v.x}));
}

template <class T>
std::array<Vec3<Pack>, 3> to_lanes(const std::array<Vec3<T>, 3>& three) {
  return {to_lanes(three[0]), to_lanes(three[1]), to_lanes(three[2])};
}

template <class T>
Plane<Pack> to_lanes(const Plane<T>& plane) {
  return {to_lanes(plane.normal), splat(plane.d)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
