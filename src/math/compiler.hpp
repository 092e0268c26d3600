// What the library asks of a compiler beyond standard C++. None of it changes a rounded result.
//
// g++ and clang get it all. Any other compiler takes the portable path, and so does any compiler if
// PLUMBLINE_PORTABLE is defined. That path is slower: it has Boost's integers for __int128, no SIMD
// filter, and batch calls that are plain loops. clang-cl takes it too, since it does not link the
// runtime behind its 128-bit division and its test of the processor, and does not define __GNUC__.
#pragma once

#include <cstdint>

#if defined(__GNUC__) && !defined(PLUMBLINE_PORTABLE)
#define PLUMBLINE_GNU
#endif

#ifdef PLUMBLINE_GNU
#define PLUMBLINE_ALWAYS_INLINE [[gnu::always_inline]]
#define PLUMBLINE_COLD [[gnu::cold]]
#define PLUMBLINE_FLATTEN [[gnu::flatten]]
#define PLUMBLINE_PRAGMA(text) _Pragma(#text)
#define PLUMBLINE_UNROLL(count) PLUMBLINE_PRAGMA(GCC unroll count)
#else
#define PLUMBLINE_ALWAYS_INLINE
#define PLUMBLINE_COLD
#define PLUMBLINE_FLATTEN
#define PLUMBLINE_UNROLL(count)
#endif

// It keeps the last stage's large stack frame out of the usual path. Put it after other attributes.
#ifdef PLUMBLINE_GNU
#define PLUMBLINE_NOINLINE [[gnu::noinline]]
#elif defined(_MSC_VER) && !defined(PLUMBLINE_PORTABLE)
#define PLUMBLINE_NOINLINE __declspec(noinline)
#else
#define PLUMBLINE_NOINLINE
#endif

#if defined(PLUMBLINE_GNU) && defined(__SIZEOF_INT128__)
#define PLUMBLINE_INT128
#endif

// On Windows, g++ stores AVX registers with instructions that need 32-byte alignment, on a stack
// that has only 16 (GCC bug 54412). Our CMake file has the assembler replace those instructions,
// and defines PLUMBLINE_UNALIGNED_MOVES if it can. Debian's MinGW already uses unaligned moves, so
// the tests cannot show the crash.
#if defined(PLUMBLINE_GNU) && \
    (!defined(__MINGW32__) || defined(__clang__) || defined(PLUMBLINE_UNALIGNED_MOVES))

// The vector code of the batch calls.
#ifdef PLUMBLINE_HIGHWAY
#define PLUMBLINE_BATCH_VECTORS
#endif

// The vector code of the single calls. g++ has this builtin from version 12.
#if (defined(__x86_64__) || defined(__aarch64__)) && __has_builtin(__builtin_shufflevector)
#define PLUMBLINE_SIMD
#endif

#endif

namespace plumbline {

/// Sets `difference` to a - b, unless that does not fit in it.
inline bool subtraction_overflows(std::int64_t a, std::int64_t b, std::int32_t& difference) {
#ifdef PLUMBLINE_GNU
  return __builtin_sub_overflow(a, b, &difference);
#else
  // The true difference is within 2^64 of zero, so its sign and its low 64 bits decide it.
  const auto wrapped =
      static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
  difference = static_cast<std::int32_t>(wrapped);
  return difference != wrapped || (wrapped < 0) != (a < b);
#endif
}

}  // namespace plumbline
