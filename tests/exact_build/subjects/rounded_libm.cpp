// Correctly rounded stand-ins for the functions of the C library that IEEE 754 leaves free.
#include <mpfr.h>

namespace {

/// Rounding twice can differ from rounding once only if the 400 or so bits between are all alike.
struct Wide {
  explicit Wide(long double x) {
    mpfr_init2(value, 500);
    mpfr_set_ld(value, x, MPFR_RNDN);
  }
  ~Wide() { mpfr_clear(value); }
  mpfr_t value;
};

}  // namespace

#define ROUNDED(name, s, T, get)              \
  extern "C" T name##s(T x) {                 \
    Wide y(x);                                \
    mpfr_##name(y.value, y.value, MPFR_RNDN); \
    return get(y.value, MPFR_RNDN);           \
  }

#define ROUNDED_OF_TWO(name, s, T, get)                      \
  extern "C" T name##s(T a, T b) {                           \
    Wide y(a);                                               \
    mpfr_##name(y.value, y.value, Wide(b).value, MPFR_RNDN); \
    return get(y.value, MPFR_RNDN);                          \
  }

#define ALL_TYPES(define, name)                                           \
  define(name, f, float, mpfr_get_flt) define(name, , double, mpfr_get_d) \
      define(name, l, long double, mpfr_get_ld)

// clang-format off
ALL_TYPES(ROUNDED, cbrt) ALL_TYPES(ROUNDED, sin) ALL_TYPES(ROUNDED, cos) ALL_TYPES(ROUNDED, tan)
ALL_TYPES(ROUNDED, asin) ALL_TYPES(ROUNDED, acos) ALL_TYPES(ROUNDED, atan)
ALL_TYPES(ROUNDED, sinh) ALL_TYPES(ROUNDED, cosh) ALL_TYPES(ROUNDED, tanh)
ALL_TYPES(ROUNDED, asinh) ALL_TYPES(ROUNDED, acosh) ALL_TYPES(ROUNDED, atanh)
ALL_TYPES(ROUNDED, exp) ALL_TYPES(ROUNDED, exp2) ALL_TYPES(ROUNDED, exp10) ALL_TYPES(ROUNDED, expm1)
ALL_TYPES(ROUNDED, log) ALL_TYPES(ROUNDED, log2) ALL_TYPES(ROUNDED, log10) ALL_TYPES(ROUNDED, log1p)
ALL_TYPES(ROUNDED, erf) ALL_TYPES(ROUNDED, erfc)
ALL_TYPES(ROUNDED_OF_TWO, atan2) ALL_TYPES(ROUNDED_OF_TWO, pow) ALL_TYPES(ROUNDED_OF_TWO, hypot)

extern "C" void sincosf(float x, float* s, float* c) { *s = sinf(x), *c = cosf(x); }
extern "C" void sincos(double x, double* s, double* c) { *s = sin(x), *c = cos(x); }
extern "C" void sincosl(long double x, long double* s, long double* c) { *s = sinl(x), *c = cosl(x); }
// clang-format on
