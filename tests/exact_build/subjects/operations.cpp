// Every operation that the rewriter knows. Each function takes three doubles, and lists results.
#include <cmath>
#include <cstdint>
#include <cstring>
#include <plumbline/sdk.hpp>
#include <vector>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace {

using Results = std::vector<double>;

/// A long double takes two doubles.
template <class T>
Results listed(std::initializer_list<T> values) {
  Results results;
  for (const T x : values) {
    results.push_back(static_cast<double>(x));
    if (sizeof x > sizeof(double)) {
      results.push_back(static_cast<double>(x - results.back()));
    }
  }
  return results;
}

#define MATHEMATICS(T, s)                                                                      \
  Results of_one##s(double x, double, double) {                                                \
    const T a = x;                                                                             \
    return listed<T>({sqrt##s(a),      cbrt##s(a),  sin##s(a),   cos##s(a),   tan##s(a),       \
                      asin##s(a),      acos##s(a),  atan##s(a),  sinh##s(a),  cosh##s(a),      \
                      tanh##s(a),      asinh##s(a), acosh##s(a), atanh##s(a), exp##s(a),       \
                      exp2##s(a),      exp10##s(a), expm1##s(a), log##s(a),   log2##s(a),      \
                      log10##s(a),     log1p##s(a), erf##s(a),   erfc##s(a),  floor##s(a),     \
                      ceil##s(a),      trunc##s(a), round##s(a), rint##s(a),  nearbyint##s(a), \
                      roundeven##s(a), fabs##s(a),  logb##s(a),  -a});                         \
  }                                                                                            \
  Results of_several##s(double x, double y, double z) {                                        \
    const T a = x, b = y, c = z;                                                               \
    const int n = std::fabs(b) < 2000 ? static_cast<int>(b) : 3;                               \
    const T zero =                                                                             \
        0; /* Adding it hides which of two zeros fmin has chosen, which C leaves open. */      \
    return listed<T>({a + b,                                                                   \
                      a - b,                                                                   \
                      a * b,                                                                   \
                      a / b,                                                                   \
                      a * b + c,                                                               \
                      fma##s(a, b, c),                                                         \
                      atan2##s(a, b),                                                          \
                      pow##s(a, b),                                                            \
                      hypot##s(a, b),                                                          \
                      fmod##s(a, b),                                                           \
                      remainder##s(a, b),                                                      \
                      nextafter##s(a, b),                                                      \
                      copysign##s(a, b),                                                       \
                      fdim##s(a, b),                                                           \
                      fmin##s(a, b) + zero,                                                    \
                      fmax##s(a, b) + zero,                                                    \
                      ldexp##s(a, n),                                                          \
                      scalbn##s(a, n),                                                         \
                      scalbln##s(a, n),                                                        \
                      __builtin_fma##s(a, b, c),                                               \
                      __builtin_fmod##s(a, b),                                                 \
                      __builtin_sqrt##s(a),                                                    \
                      __builtin_floor##s(a),                                                   \
                      __builtin_fmin##s(a, b) + zero});                                        \
  }                                                                                            \
  Results two_results##s(double x, double, double) {                                           \
    const T a = x;                                                                             \
    T whole = 0, sine = 0, cosine = 0;                                                         \
    int exponent = 0;                                                                          \
    const T digits = frexp##s(a, &exponent), part = modf##s(a, &whole);                        \
    sincos##s(a, &sine, &cosine);                                                              \
    return listed<T>(                                                                          \
        {digits, static_cast<T>(std::isfinite(a) ? exponent : 0), part, whole, sine, cosine}); \
  }                                                                                            \
  Results to_integers##s(double x, double, double) {                                           \
    const T a = std::fabs(x) < 2e9 ? x : 0.5;                                                  \
    return listed<long long>({int(a), long(a * 1e6F), unsigned(fabs##s(a)),                    \
                              (long long)(std::uint64_t(fabs##s(a) * 1e6F)), lround##s(a),     \
                              llround##s(a), lrint##s(a), llrint##s(a), ilogb##s(x)});         \
  }

MATHEMATICS(float, f)
MATHEMATICS(double, )
MATHEMATICS(long double, l)

template <class T>
Results tests(double x, double y, double) {
  const T a = x, b = y;
  return listed<int>({a == b, a != b, a<b, a <= b, a> b, a >= b, !a, std::isnan(a), std::isinf(a),
                      std::isfinite(a), std::isnormal(a), std::fpclassify(a), std::signbit(a),
                      std::isunordered(a, b), std::islessgreater(a, b)});
}

template <class T>
Results conversions(double x, double y, double) {
  std::int64_t n = 0;
  std::memcpy(&n, &y, sizeof n);
  const long double wide = x / 3.0L;
  return listed<T>({T(x), T(float(x)), T(wide), T(n), T(std::uint64_t(n)), T(std::int32_t(n >> 30)),
                    T(std::uint32_t(n >> 30)), T(n > 0)});
}

#ifdef __AVX2__

/// The lanes of each vector, read as a Lane. A mask is read as integers.
template <class Lane, class... Vectors>
Results lanes(Vectors... vectors) {
  Results results;
  const auto add = [&](auto vector) {
    Lane parts[sizeof vector / sizeof(Lane)];
    std::memcpy(parts, &vector, sizeof vector);
    for (const Lane part : parts) {
      results.push_back(part);
    }
  };
  (add(vectors), ...);
  return results;
}

/// u and v hold floats, and p and q doubles. The names with a 2 are twice as wide.
#define VECTORS(name, Lane, ...)                                                                  \
  Results name(double x, double y, double z) {                                                    \
    const float a = x, b = y, c = z;                                                              \
    const __m256 u2{a, b, c, a / 3, -b, a + c, 1, b * c}, v2{b, a, c, -c, b / 7, 2.5F, a, a - b}; \
    const __m256d p2{x, y, z, x / 3}, q2{y, -z, z, x - y};                                        \
    const __m128 u = _mm256_castps256_ps128(u2), v = _mm256_castps256_ps128(v2);                  \
    const __m128d p = _mm256_castpd256_pd128(p2), q = _mm256_castpd256_pd128(q2);                 \
    return lanes<Lane>(__VA_ARGS__);                                                              \
  }

#define FLOATS(op) _mm_##op##_ps(u, v), _mm256_##op##_ps(u2, v2)
#define DOUBLES(op) _mm_##op##_pd(p, q), _mm256_##op##_pd(p2, q2)
#define FLOATS_ROUNDED(m) _mm_round_ss(u, v, m), _mm_round_ps(u, m), _mm256_round_ps(u2, m)
#define DOUBLES_ROUNDED(m) _mm_round_sd(p, q, m), _mm_round_pd(p, m), _mm256_round_pd(p2, m)
#define COMPARED(n)                                                                   \
  _mm256_movemask_ps(_mm256_cmp_ps(u2, v2, n)), _mm_movemask_pd(_mm_cmp_pd(p, q, n)), \
      _mm_movemask_ps(_mm_cmp_ss(u, u, n)) & 1, _mm_movemask_pd(_mm_cmp_sd(p, q, n)) & 1
#define FOUR_COMPARED(n) COMPARED(n), COMPARED(n + 1), COMPARED(n + 2), COMPARED(n + 3)
#define ORDERED(op)                                                           \
  _mm_comi##op##_ss(u, v), _mm_ucomi##op##_ss(u, v), _mm_comi##op##_sd(p, q), \
      _mm_ucomi##op##_sd(p, q)

VECTORS(float_arithmetic, float, FLOATS(add), FLOATS(sub), FLOATS(mul), FLOATS(div), FLOATS(min),
        FLOATS(max), _mm_min_ss(u, v), _mm_max_ss(u, v), _mm_div_ss(u, v), _mm_sqrt_ss(u),
        _mm256_sqrt_ps(u2))
VECTORS(float_sums, float, FLOATS(hadd), FLOATS(hsub), FLOATS(addsub), _mm_dp_ps(u, v, 0x7F),
        _mm_dp_ps(u, v, 0xF2), _mm256_dp_ps(u2, v2, 0xB5), _mm_fmadd_ss(u, v, u),
        _mm256_fnmadd_ps(u2, v2, u2), _mm_fmsub_ps(u, v, v), _mm256_fmaddsub_ps(u2, v2, u2),
        _mm_fmsubadd_ps(u, v, u))
VECTORS(float_rounding, float, FLOATS_ROUNDED(8), FLOATS_ROUNDED(9), FLOATS_ROUNDED(10),
        FLOATS_ROUNDED(11), FLOATS_ROUNDED(4), _mm_cvtpd_ps(p), _mm256_cvtpd_ps(p2),
        _mm_cvtsd_ss(u, p), _mm_cvtepi32_ps(_mm_castpd_si128(_mm_set_pd(x, y))),
        _mm_blendv_ps(u, v, _mm_cmplt_ps(u, v)))
VECTORS(double_arithmetic, double, DOUBLES(add), DOUBLES(div), DOUBLES(min), DOUBLES(max),
        DOUBLES(hadd), DOUBLES(hsub), DOUBLES(addsub), _mm_min_sd(p, q), _mm_max_sd(p, q),
        _mm_sqrt_sd(p, q), _mm_dp_pd(p, q, 0x31), _mm256_fmaddsub_pd(p2, q2, p2),
        DOUBLES_ROUNDED(8), DOUBLES_ROUNDED(9), DOUBLES_ROUNDED(10), DOUBLES_ROUNDED(11),
        _mm_cvtps_pd(u), _mm_cvtss_sd(p, u))
VECTORS(comparisons, int, FOUR_COMPARED(0), FOUR_COMPARED(4), FOUR_COMPARED(8), FOUR_COMPARED(12),
        COMPARED(17), COMPARED(30))
VECTORS(ordered_tests, int, ORDERED(eq), ORDERED(neq), ORDERED(lt), ORDERED(le), ORDERED(gt),
        ORDERED(ge))
VECTORS(vectors_to_integers, int, _mm_cvtps_epi32(u), _mm_cvttps_epi32(u), _mm256_cvtps_epi32(u2),
        _mm256_cvttps_epi32(u2), _mm_cvtpd_epi32(p), _mm_cvttpd_epi32(p), _mm256_cvtpd_epi32(p2),
        _mm256_cvttpd_epi32(p2), _mm_cvtss_si32(u), _mm_cvttss_si32(u), _mm_cvtsd_si32(p),
        _mm_cvttsd_si32(p), _mm_cvtss_si64(u), _mm_cvttsd_si64(p))

/// Processors differ in these, and promise only an error of 1.5 * 2^-12. So this lists whether each
/// lane keeps that promise.
Results estimates(double x, double, double) {
  const float a = std::fabs(x) > 1e-30 && std::fabs(x) < 1e30 ? std::fabs(x) : 3;
  const __m256 all = _mm256_set1_ps(a);
  const __m128 four = _mm_set1_ps(a);
  Results results;
  const auto add = [&](const Results& estimated, double right) {
    for (const double estimate : estimated) {
      results.push_back(std::fabs(estimate / right - 1) <= 1.5 * 0x1p-12);
    }
  };
  add(lanes<float>(_mm_rcp_ss(four)[0], _mm_rcp_ps(four), _mm256_rcp_ps(all)), 1.0 / a);
  add(lanes<float>(_mm_rsqrt_ss(four)[0], _mm_rsqrt_ps(four), _mm256_rsqrt_ps(all)),
      1 / std::sqrt(double{a}));
  return results;
}

#endif

}  // namespace

#define CHECK(function) check(#function, function)

PLUMBLINE_SUBJECT(operations) {
  using plumbline::roles::number;
  const auto check = [&](const char* name, Results (*function)(double, double, double)) {
    operations.check(name, function, number("a"), number("b"), number("c"));
  };

  CHECK(of_onef), CHECK(of_one), CHECK(of_onel);
  CHECK(of_severalf), CHECK(of_several), CHECK(of_severall);
  CHECK(two_resultsf), CHECK(two_results), CHECK(two_resultsl);
  CHECK(to_integersf), CHECK(to_integers), CHECK(to_integersl);
  check("testsf", tests<float>), check("tests", tests<double>), check("testsl", tests<long double>);
  check("conversionsf", conversions<float>), check("conversions", conversions<double>);
  check("conversionsl", conversions<long double>);
#ifdef __AVX2__
  CHECK(float_arithmetic), CHECK(float_sums), CHECK(float_rounding), CHECK(double_arithmetic);
  CHECK(comparisons), CHECK(ordered_tests), CHECK(vectors_to_integers), CHECK(estimates);
#endif
}
