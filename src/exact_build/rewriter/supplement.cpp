// Functions of the C library that the runtime lacks, as formulas in those that it has. They are
// rewritten with the user's code. Exact arithmetic needs no care for overflow or cancellation.
//
// It includes nothing, so that it compiles in a moment. Only clang compiles it.

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)

/// `s` ends the name of each function for T, and `m` is T's letter in the compiler's own calls.
#define PLUMBLINE_SUPPLEMENT(T, s, m)                                                             \
  T fdim##s(T a, T b) { return a <= b ? 0 : a - b; }                                              \
  int ilogb##s(T x) {                                                                             \
    int exponent = 0;                                                                             \
    __builtin_frexp##s(x, &exponent);                                                             \
    return x == 0 || x != x ? -__INT_MAX__ - 1 : __builtin_isinf(x) ? __INT_MAX__ : exponent - 1; \
  }                                                                                               \
  T logb##s(T x) {                                                                                \
    return x == 0                  ? -__builtin_inf##s()                                          \
           : __builtin_isfinite(x) ? static_cast<T>(ilogb##s(x))                                  \
                                   : x * x;                                                       \
  }                                                                                               \
                                                                                                  \
  _Complex T __mul##m##c3(T a, T b, T c, T d) { return {a * c - b * d, a * d + b * c}; }          \
  _Complex T __div##m##c3(T a, T b, T c, T d) {                                                   \
    const T square = c * c + d * d;                                                               \
    return square == 0 ? __builtin_complex(a / square, b / square)                                \
                       : __builtin_complex((a * c + b * d) / square, (b * c - a * d) / square);   \
  }                                                                                               \
  T cabs##s(_Complex T z) { return __builtin_hypot##s(__real__ z, __imag__ z); }                  \
  T carg##s(_Complex T z) { return __builtin_atan2##s(__imag__ z, __real__ z); }                  \
  _Complex T csqrt##s(_Complex T z) {                                                             \
    const T x = __real__ z, y = __imag__ z;                                                       \
    const T large = __builtin_sqrt##s((cabs##s(z) + __builtin_fabs##s(x)) / 2);                   \
    const T small = large == 0 ? 0 : __builtin_fabs##s(y) / (2 * large);                          \
    return {x < 0 ? small : large, __builtin_copysign##s(x < 0 ? large : small, y)};              \
  }                                                                                               \
  _Complex T cexp##s(_Complex T z) {                                                              \
    const T size = __builtin_exp##s(__real__ z);                                                  \
    return {size * __builtin_cos##s(__imag__ z), size * __builtin_sin##s(__imag__ z)};            \
  }                                                                                               \
  _Complex T clog##s(_Complex T z) { return {__builtin_log##s(cabs##s(z)), carg##s(z)}; }         \
  _Complex T cpow##s(_Complex T z, _Complex T power) {                                            \
    return z == 0 && __real__ power > 0 ? z : cexp##s(power * clog##s(z));                        \
  }                                                                                               \
  _Complex T csin##s(_Complex T z) {                                                              \
    return {__builtin_sin##s(__real__ z) * __builtin_cosh##s(__imag__ z),                         \
            __builtin_cos##s(__real__ z) * __builtin_sinh##s(__imag__ z)};                        \
  }                                                                                               \
  _Complex T ccos##s(_Complex T z) {                                                              \
    return {__builtin_cos##s(__real__ z) * __builtin_cosh##s(__imag__ z),                         \
            -__builtin_sin##s(__real__ z) * __builtin_sinh##s(__imag__ z)};                       \
  }

extern "C" {
PLUMBLINE_SUPPLEMENT(float, f, s)
PLUMBLINE_SUPPLEMENT(double, , d)
#ifdef __x86_64__
PLUMBLINE_SUPPLEMENT(long double, l, x)
#else
PLUMBLINE_SUPPLEMENT(long double, l, t)
#endif
}

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
