// Code that the exact run must follow, and code at which it must stop.
#include <algorithm>
#include <cassert>
#include <cfenv>
#include <cmath>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <random>
#include <thread>

#include "other_code.hpp"
#include "residuals.hpp"

#ifdef __x86_64__
#include <emmintrin.h>
#endif

template <class To, class From>
static To bits_as(From x) {
  To y;
  std::memcpy(&y, &x, sizeof y);
  return y;
}

static std::uint32_t bits_of(float x) { return bits_as<std::uint32_t>(x); }

FUNCTION(signs_by_bits) {
  const float negated = bits_as<float>(bits_of(a / 3) ^ 0x80000000);
  const float size = bits_as<float>(bits_of(negated) & 0x7FFFFFFF);
  const float like_b = bits_as<float>(bits_of(size) | (bits_of(b / 7) & 0x80000000));
  return residual(bits_of(b / 7) >> 31 != 0 ? -like_b : like_b, a);
}

FUNCTION(sign_as_a_number) {
  const auto sign = bits_as<float>((bits_of(-a / 3) & bits_of(-1.0F)) | bits_of(1.0F));
  return residual(-a / 3 * sign, a);
}

FUNCTION(classes) {
  const float x = a / 3;
  const bool is_plain = !std::isnan(x) && !std::isinf(x) && std::isfinite(x) && std::isnormal(x) &&
                        std::fpclassify(x) == FP_NORMAL && std::signbit(-x) &&
                        !std::signbit(x / 7.0L);
  return is_plain ? residual(x, a) : 1;
}

FUNCTION(parts_of_a_number) {
  int exponent = 0;
  float whole = 0;
  const float part = std::modf(std::frexp(a / 3, &exponent) * 8, &whole);
  return residual(std::ldexp(whole + part, exponent - 3), a) + (std::ilogb(a / 3) - exponent + 1);
}

FUNCTION(static_constant) {
  static const float two = std::sqrt(2.0F);
  return residual(a * two / 3 / two, a);
}

FUNCTION(lazy_table) {
  static std::vector<float> table;
  for (std::size_t i = table.size(); i < 8; ++i) {
    table.push_back(1 / static_cast<float>(i + 3));
  }
  return residual(a * table[4] / 3 / table[4], a);
}

FUNCTION(containers) {
  std::vector<float> values{a, a / 3, a / 2, a / 7, a / 3};
  std::sort(values.begin(), values.end());
  const std::map<float, int> places{{a / 3, 1}, {a, 2}};
  return residual(values[places.at(a / 6 * 2)], a);
}

FUNCTION(sorted_by_the_c_library) {
  float values[]{a, a / 3, a / 7};
  std::qsort(values, 3, sizeof(float), [](const void* x, const void* y) {
    return *static_cast<const float*>(x) < *static_cast<const float*>(y) ? -1 : 1;
  });
  return residual(values[1], a);
}

struct Scaler {
  virtual ~Scaler() = default;
  [[nodiscard]] virtual float of(float x) const = 0;
};

FUNCTION(indirect_calls) {
  struct Third : Scaler {
    [[nodiscard]] float of(float x) const override { return x / 3; }
  };
  const std::unique_ptr<Scaler> scaler = std::make_unique<Third>();
  const std::function<float(float)> call = [&](float x) { return scaler->of(x); };
  float (*volatile same)(float) = cpp_third;
  return residual(same(call(a / 7) * 21), a);
}

FUNCTION(pointers_to_mathematics) {
  double (*volatile functions[])(double){::exp, ::log, ::fabs};
  return residual(static_cast<float>(functions[1](functions[0](functions[2](-a / 3)))), a);
}

#ifdef __cpp_exceptions
FUNCTION(exceptions) {
  try {
    throw Pair{a / 3, b};
  } catch (const Pair& pair) {
    return residual(pair.first, a);
  }
}
#endif

FUNCTION(integers_beside_floats) {
  struct Item {
    float value;
    std::uint8_t tag;
    std::uint32_t hash;
  };
  std::mt19937 random(static_cast<std::uint32_t>(a));
  Item item{a / 3, 0x7F, 0};
  for (int i = 0; i < 200; ++i) {
    item.hash = (item.hash ^ random()) * 16777619U + item.tag;
    item.value = item.value * static_cast<float>(item.hash | 1) / static_cast<float>(item.hash | 1);
  }
  return residual(item.value, a) * compiled_count(0);
}

FUNCTION(complex_numbers) {
  const std::complex<float> z(a / 3, b), w(b / 7, a);
  const std::complex<float> root = std::sqrt(z * w / w);
  const std::complex<double> wide = std::exp(std::log(std::complex<double>(root * root)));
  return residual(static_cast<float>(std::polar(std::abs(wide), std::arg(wide)).real()), a);
}

FUNCTION(further_cpp_file) { return residual(cpp_third(a), a); }
FUNCTION(further_c_file) { return residual(c_third(a), a); }
FUNCTION(extern_template) { return residual(extern_third(a), a); }

#ifdef __x86_64__

[[gnu::noinline]] static float first_of_least(float x, float y, bool litters) {
  float lanes[4];
  if (litters) {
    lanes[2] = lanes[3] = x / 11;
  }
  lanes[0] = lanes[1] = x;
  const __m128 all = _mm_loadu_ps(lanes);
  return _mm_cvtss_f32(_mm_min_ps(_mm_div_ps(all, _mm_set_ss(3)), _mm_set1_ps(y)));
}

FUNCTION(garbage_in_unused_lanes) { return residual(first_of_least(a, a, b > 0), a); }

FUNCTION(unused_lanes_out_of_range) {
  const __m128 lanes = _mm_div_ps(_mm_set_ps(0, 1, 1e30F, a), _mm_set_ps(0, 0, 1, a));
  return residual(a / 3, a) + (_mm_cvtsi128_si32(_mm_cvttps_epi32(lanes)) - 1);
}

FUNCTION(vector_masks) {
  const __m128 x = _mm_set_ps(b / 7, a, b, -a / 3);
  const __m128 is_negative = _mm_cmplt_ps(x, _mm_setzero_ps());
  const __m128 flipped = _mm_xor_ps(x, _mm_set1_ps(-0.0F));
  return residual(
      _mm_cvtss_f32(_mm_or_ps(_mm_and_ps(is_negative, flipped), _mm_andnot_ps(is_negative, x))), a);
}

FUNCTION(optimisation_barrier) {
  float x = a / 3;
  asm("" : "+x"(x));
  return residual(x, a);
}

#endif

// The rest stop the exact run. Each one's comment has words of the message, and is on its line.
// A signal does not tell its line, and std::map compares keys too deep in the standard library.

FUNCTION(library_by_value) {
  return compiled_seventh(a / 3);  // stops: source was not given
}

FUNCTION(library_by_pointer) {
  float x = a / 3;
  compiled_seventh_at(&x);  // stops: source was not given
  return x;
}

FUNCTION(library_with_plain_input) {
  return compiled_seventh(a);  // stops: source was not given
}

FUNCTION(library_with_plain_input_by_pointer) {
  compiled_seventh_at(&a);  // stops: source was not given
  return a;
}

FUNCTION(library_operator) {
  return (Pair{a, b} / 7).first;  // stops: source was not given
}

FUNCTION(library_without_effects) {
  const float x = compiled_pure_seventh(a);  // stops: source was not given
  return b > -200 ? x : 0;
}

FUNCTION(library_through_a_pointer) {
  float (*volatile function)(float) = compiled_seventh;
  return function(a);  // stops: source was not given
}

FUNCTION(library_on_bits_through_a_pointer) {
  return compiled_function()(a / 3);  // stops: source was not given
}

FUNCTION(unknown_mathematics) {
  return std::tgamma(a / 30);  // stops: source was not given
}

FUNCTION(inverse_root_by_bits) {
  return bits_as<float>(0x5F3759DF - (bits_of(a / 3) >> 1));  // stops: bits of a float
}

FUNCTION(next_by_bits) {
  return bits_as<double>(bits_as<std::uint64_t>(a / 3.0) + 1);  // stops: bits of a float
}

FUNCTION(digits_by_bits) {
  return bits_as<float>((bits_of(a / 3) & 0x807FFFFF) | 0x3F000000);  // stops: bits of a float
}

FUNCTION(high_word) {
  const double x = a / 3.0;
  std::int32_t high = 0;
  std::memcpy(&high, reinterpret_cast<const char*>(&x) + 4, 4);  // stops: bits of a float
  return high >> 20;
}

FUNCTION(low_word) {
  const union {
    double real;
    std::int32_t words[2];
  } x{a / 3.0 + 0x1p40};
  return x.words[0];  // stops: bits of a float
}

FUNCTION(hash_of_bytes) {
  const float x = a / 3;
  std::uint32_t hash = 0;
  for (std::size_t i = 0; i < sizeof x; ++i) {
    hash = hash * 31 + reinterpret_cast<const unsigned char*>(&x)[i];  // stops: bits of a float
  }
  return hash;
}

FUNCTION(hash_of_a_pair) {
  return bits_as<std::uint64_t>(Pair{a / 3, b / 3}) % 1000;  // stops: bits of a float
}

FUNCTION(swapped_bytes) {
  return __builtin_bswap32(bits_of(a / 3)) % 1000;  // stops: bits of a float
}

FUNCTION(switch_on_bits) {
  switch (bits_of(a / 3)) {  // stops: bits of a float
    case 0x3EAAAAAB:
      return 1;
    default:
      return 2;
  }
}

FUNCTION(standard_hash) {
  return std::hash<float>()(a / 3) % 1000;  // stops: bits of a float
}

FUNCTION(bits_as_keys) {
  const std::map<std::uint64_t, int> seen{{bits_as<std::uint64_t>(a / 3.0), 1}};
  return seen.count(bits_as<std::uint64_t>(a / 3.0));  // stops elsewhere: bits of a float
}

FUNCTION(compared_bytes) {
  const float third = a / 3;
  return std::memcmp(&b, &third, sizeof b) == 0;  // stops: bits of a float
}

FUNCTION(cached_number) {
  static float latest = 0;
  const bool is_larger = a / 3 > latest;  // stops: from one call to the next
  latest = a / 3;
  return is_larger;
}

FUNCTION(second_thread) {
  float x = 0;
  std::thread([&] { x = a / 3; }).join();  // stops: starts a thread
  return x;
}

FUNCTION(rounding_upward) {
  std::fesetround(FE_UPWARD);  // stops: rounding mode
  const long whole = std::lrint(a);
  std::fesetround(FE_TONEAREST);
  return whole;
}

FUNCTION(endless_loop) {
  const volatile bool differs = a + 1e-20F != a;
  while (differs) {  // stops: did not end
  }
  return a;
}

FUNCTION(too_many_numbers) {
  for (float x = a; x + 1e-20F != x;) {  // stops: makes more than
  }
  return a;
}

FUNCTION(assertion) {
  assert(a + 1e-20F == a);  // stops: Assertion
  return a;
}

FUNCTION(crash) {
  float* volatile place = a + 1e-20F == a ? &a : nullptr;
  return *place;  // stops elsewhere: Segmentation fault
}

#ifdef __x86_64__

FUNCTION(assembly) {
  asm("rsqrtss %0, %0" : "+x"(a));  // stops: assembly
  return a;
}

FUNCTION(assembly_on_memory) {
  asm("flds %0; fsqrt; fstps %0" : "+m"(a));  // stops: assembly
  return a;
}

FUNCTION(quadruple_precision) {
  return static_cast<double>(static_cast<__float128>(a) / 3);  // stops: type of float
}

#if defined(__FLT16_MAX__) && __clang_major__ >= 15
FUNCTION(half_precision) {
  return static_cast<_Float16>(a);  // stops: type of float
}
#endif

FUNCTION(vectors_rounding_down) {
  const unsigned usual = _mm_getcsr();
  _mm_setcsr(usual | _MM_ROUND_DOWN);  // stops: rounding mode
  const int whole = _mm_cvtss_si32(_mm_set_ss(a));
  _mm_setcsr(usual);
  return whole;
}

#endif
