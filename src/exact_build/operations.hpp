// What an exact build's code asks of its runtime. The rewriter, the runtime and the tool all read
// this.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace plumbline::exact_build {

/// A place in the source, as an index into the exact build's table of them.
using SiteId = std::uint32_t;
inline constexpr SiteId no_site = UINT32_MAX;

/// The fields of each entry in that table, in order. Each ends with a NUL. The first two are the
/// line to show; the rest are the operation's own place, which may be inside a small helper.
enum SiteField : std::uint8_t { file, line, inner_file, inner_line, inner_column, site_fields };

// clang-format off
enum class Op : std::uint32_t {
  // Of one number.
  input, convert, estimate, exponent,
  sqrt, cbrt, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh,
  exp, exp2, exp10, expm1, log, log2, log10, log1p, erf, erfc, floor, ceil, trunc, round, rint,

  // Of two.
  compare, add, subtract, multiply, divide,
  atan2, pow, hypot, fmod, remainder, ldexp, nextafter,

  // Of three.
  fma,
};

/// Those that the C library has are named as they are there. `estimate` is the loss of all but 12
/// bits in an approximate reciprocal, and `exponent` is that of frexp.
inline constexpr std::string_view op_names[]{
    "(input)", "(convert)", "(estimate)", "(exponent)",
    "sqrt", "cbrt", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh",
    "acosh", "atanh", "exp", "exp2", "exp10", "expm1", "log", "log2", "log10", "log1p", "erf",
    "erfc", "floor", "ceil", "trunc", "round", "rint",
    "(compare)", "+", "-", "*", "/",
    "atan2", "pow", "hypot", "fmod", "remainder", "ldexp", "nextafter",
    "fma"};
// clang-format on
static_assert(std::size(op_names) == static_cast<std::size_t>(Op::fma) + 1);

constexpr std::string_view name_of(Op op) { return op_names[static_cast<std::size_t>(op)]; }
constexpr unsigned arity_of(Op op) { return op < Op::compare ? 1 : op < Op::fma ? 2 : 3; }

/// How two numbers stand. A comparison is the set of these for which it is true, as in LLVM.
enum Order : std::uint32_t { equal = 1, greater = 2, less = 4, unordered = 8 };

/// What an integer instruction does with bits that may be a number's.
enum class BitUse : std::uint32_t { arithmetic, conjunction, disjunction, exclusive };

}  // namespace plumbline::exact_build
