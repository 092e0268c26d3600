#include "scan/probing/safety.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>

#include "format/members.hpp"
#include "scan/name_words.hpp"

namespace plumbline::scan {
namespace {

constexpr std::string_view mathematics =
    "sqrt cbrt hypot sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp "
    "exp2 expm1 log log2 log10 log1p logb ilogb pow erf erfc tgamma lgamma fabs copysign fmin fmax "
    "fdim fma fmod remainder remquo modf frexp ldexp scalbn floor ceil trunc round lround llround "
    "rint lrint llrint nearbyint nextafter nan";

/// Memory, strings, exceptions and failed assertions. The mangled ones are the operators new and
/// delete, type information, and the standard library's exceptions, strings, trees and lists.
constexpr std::string_view harmless =
    "llvm.* memcpy memmove memset memcmp memchr bcmp strlen strcmp abs labs llabs div qsort malloc "
    "calloc realloc free aligned_alloc "
    "posix_memalign abort __assert* __stack_chk_fail __errno_location __isnan* __isinf* __finite* "
    "__fpclassify* __mulsc3 __muldc3 __divsc3 __divdc3 __cxa_* __gxx_* __dso_handle "
    "_Unwind_* _Zn* _Zd* _ZTI* _ZTV* _ZSt9terminatev _ZSt7nothrow _ZNSa* _ZNSt9exception* "
    "_ZNKSt9exception* _ZNSt8ios_base4Init*";

bool is_mathematics(const std::string& symbol) {
  const bool has_suffix = symbol.ends_with('f') || symbol.ends_with('l');
  return has_any({symbol, has_suffix ? symbol.substr(0, symbol.size() - 1) : ""}, mathematics);
}

bool has_piece(const std::string& text, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(
      pieces, [&](std::string_view piece) { return text.find(piece) != std::string::npos; });
}

/// Without its parameters.
std::string plain_name(const std::string& symbol) {
  const std::string name =
      symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol;
  return name.substr(0, name.find('('));
}

bool is_harmless(const std::string& symbol) {
  const std::string name = plain_name(symbol);
  return is_mathematics(symbol) || has_any({symbol}, harmless) ||
         (name.starts_with("std::") &&
          has_piece(name, {"__throw", "_error", "invalid_argument", "out_of_range", "basic_string<",
                           "_Rb_tree", "_List_node", "_Prime_rehash", "__glibcxx_assert_fail"}));
}

}  // namespace

bool does_io(const std::string& symbol) {
  const std::string name = plain_name(symbol);
  return has_piece(name,
                   {"printf", "scanf", "stream", "std::cout", "std::cerr", "std::filesystem"}) ||
         has_any({name},
                 "puts fputs putc* fputc getc* fget* fopen* freopen fclose fread fwrite fflush "
                 "perror open open64 close read write remove rename unlink system popen socket "
                 "stdin stdout stderr syslog");
}

std::string hazard_of(const format::Json& reach) {
  const Words outside = format::texts_at(reach, "outside");
  if (std::ranges::any_of(outside, does_io)) {
    return "it does I/O";
  }
  if (has_any(outside, "exit _exit _Exit quick_exit")) {
    return "it can end the program";
  }
  if (has_any(outside, "rand random drand48 rand_r")) {
    return "it draws random numbers";
  }
  if (const auto unknown = std::ranges::find_if_not(outside, is_harmless);
      unknown != outside.end()) {
    const std::string name = plain_name(*unknown);
    return has_any(words_of(name), "assert*")
               ? "it needs -DNDEBUG in $CXXFLAGS, or a source file in $LDFLAGS: " + name
               : "it needs a source file in $LDFLAGS: " + name;
  }
  if (format::is_set(reach, "stores")) {
    return "it changes a global variable";
  }
  return format::is_set(reach, "opaque") ? "it calls code that may do I/O, through a pointer" : "";
}

std::string hazard_at_start(const format::Json& reach) {
  if (format::is_set(reach, "has_main")) {
    return "a source file defines main";
  }
  for (const std::string& symbol : format::texts_at(format::member(reach, "start"), "outside")) {
    const std::string name = plain_name(symbol);
    if (does_io(symbol)) {
      return "the constructor of a global variable does I/O, with " + name;
    }
    if (!is_harmless(symbol) && !name.starts_with("std::") &&
        !has_any({name}, "time clock rand getenv")) {
      return "the constructor of a global variable calls " + name +
             "; add the source file that defines it to $LDFLAGS";
    }
  }
  return {};
}

bool computes(const format::Json& reach) {
  const Words outside = format::texts_at(reach, "outside");
  return format::is_set(reach, "computes") ||
         std::ranges::any_of(outside, [](const std::string& symbol) {
           return is_mathematics(symbol) || (symbol.starts_with("llvm.") &&
                                             has_piece(symbol, {"f32", "f64", "x86", "aarch64"}));
         });
}

}  // namespace plumbline::scan
