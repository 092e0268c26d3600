// The functions that the rewriter makes the user's code call.
#include "exact_build/runtime/hooks.hpp"

#include <bit>
#include <cfenv>

#include "exact_build/runtime/arithmetic.hpp"

namespace plumbline::exact_build {

Branches* watched_branches = nullptr;

namespace {

/// The latest call that may have left the rewritten code, and the work that was done by then.
SiteId latest_call = no_site;
std::uint64_t work_before_call = 0;

void clear_flags() {
#ifdef __x86_64__
  // The C library's way takes as long as ten operations, and every run makes several calls.
  asm volatile("fnclex");
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() & ~0x3FU);
#else
  std::feclearexcept(FE_ALL_EXCEPT);
#endif
}

template <class T>
void refuse_box(SiteId site, const T& x) {
  if (arithmetic().is_live(x)) {
    arithmetic().stop(Status::escaped, site);
  }
}

template <class T>
void note_sign(SiteId site, const T& x) {
  if (arithmetic().is_exact()) {
    const auto value = static_cast<double>(arithmetic().value_of(site, x));
    arithmetic().decide({site, false, std::signbit(value), value, value, 0});
  }
}

/// The bit of llvm.is.fpclass. A real number is never subnormal.
template <class T>
std::uint32_t class_of(SiteId site, const T& x) {
  const long double value = arithmetic().value_of(site, x);
  if (std::isnan(value)) {
    return 2;
  }
  const bool subnormal =
      !arithmetic().is_exact() && std::fabs(value) < std::numeric_limits<T>::min();
  const int rank = value == 0 ? 0 : std::isinf(value) ? 3 : subnormal ? 1 : 2;
  return 1U << (std::signbit(value) ? 5 - rank : 6 + rank);
}

/// A mask may keep a box, clear it or change its sign. Any other result depends on its handle.
template <class T, class Bits>
void check_bits(SiteId site, BitUse use, Bits a, Bits b) {
  constexpr Bits magnitude = ~Bits{0} >> 1;
  const auto is_harmless = [use](Bits box, Bits other) {
    const Bits rest = other & magnitude;
    const bool keeps =
        rest == (box & magnitude) || (use == BitUse::conjunction && rest == magnitude);
    return !arithmetic().is_live(std::bit_cast<T>(box)) ||
           (use != BitUse::arithmetic && (rest == 0 || keeps));
  };
  if (!is_harmless(a, b) || !is_harmless(b, a)) {
    arithmetic().stop(Status::bits_read, site);
  }
}

template <class T>
void check_bytes(SiteId site, const char* bytes, std::size_t size) {
  for (std::size_t at = 0; at + sizeof(T) <= size; at += sizeof(T)) {
    T x{};
    std::memcpy(&x, bytes + at, sizeof x);
    if (arithmetic().is_live(x)) {
      arithmetic().stop(Status::bits_read, site);
    }
  }
}

/// Whether the T around `piece` is a box. It is aligned, and so on the same page. Padding may hold
/// the rest of an old box, so a piece under 4 bytes counts only if it has the exponent.
template <class T>
bool is_piece_of_box(const char* piece, std::uint32_t size) {
  const std::size_t offset = std::bit_cast<std::uintptr_t>(piece) % sizeof(T);
  if (size >= sizeof(T) || (size < 4 && offset + size != sizeof(T))) {
    return false;
  }
  T x{};
  std::memcpy(&x, piece - offset, sizeof x);
  return arithmetic().is_live(x);
}

}  // namespace

void check_for_escape() {
  if (arithmetic().is_exact() && std::fetestexcept(FE_INVALID) != 0) {
    arithmetic().stop(Status::escaped, latest_call);
  }
}

void clear_escape_flag() {
  latest_call = no_site;
  if (std::fetestexcept(FE_INVALID) != 0) {
    clear_flags();
  }
}

#define PLUMBLINE_CONVERSION(To, to, From, from)                   \
  To plumbline_convert_##from##to(SiteId site, From x) {           \
    return arithmetic().operate<To, From>(site, Op::convert, {x}); \
  }

#define PLUMBLINE_HOOKS(T, t)                                                                  \
  T plumbline_operate_##t(SiteId site, Op op, T a, T b, T c) {                                 \
    return arithmetic().operate<T, T>(site, op, {a, b, c});                                    \
  }                                                                                            \
  std::uint32_t plumbline_compare_##t(SiteId site, std::uint32_t predicate, T a, T b) {        \
    return arithmetic().compare(site, predicate, a, b) ? 1 : 0;                                \
  }                                                                                            \
  long double plumbline_value_##t(SiteId site, T x) { return arithmetic().value_of(site, x); } \
  std::uint32_t plumbline_class_##t(SiteId site, T x) { return class_of(site, x); }            \
  void plumbline_sign_##t(SiteId site, T x) { note_sign(site, x); }                            \
  void plumbline_refuse_##t(SiteId site, T x) { refuse_box(site, x); }                         \
  PLUMBLINE_CONVERSION(float, f, T, t)                                                         \
  PLUMBLINE_CONVERSION(double, d, T, t)                                                        \
  PLUMBLINE_CONVERSION(long double, l, T, t)

extern "C" {

PLUMBLINE_HOOKS(float, f)
PLUMBLINE_HOOKS(double, d)
PLUMBLINE_HOOKS(long double, l)

void plumbline_bits_32(SiteId site, BitUse use, std::uint32_t a, std::uint32_t b) {
  check_bits<float>(site, use, a, b);
}

void plumbline_bits_64(SiteId site, BitUse use, std::uint64_t a, std::uint64_t b) {
  check_bits<double>(site, use, a, b);
}

void plumbline_bytes(SiteId site, const char* bytes, std::size_t size) {
  check_bytes<float>(site, bytes, size);
  check_bytes<double>(site, bytes, size);
}

void plumbline_unfollowed(SiteId site) {
  if (arithmetic().is_exact()) {
    arithmetic().stop(Status::escaped, site);
  }
}

void plumbline_piece(SiteId site, const char* piece, std::uint32_t size) {
  if (is_piece_of_box<float>(piece, size) || is_piece_of_box<double>(piece, size)) {
    arithmetic().stop(Status::bits_read, site);
  }
}

/// Out of range, as an unused lane may be, the processor would raise the flag of an escape.
std::uint64_t plumbline_integer(SiteId /*site*/, long double whole, std::uint32_t signed_bits) {
  const long double limit = signed_bits <= 32 ? 0x1p31L : 0x1p63L;
  if (std::isnan(whole) || whole < -limit || whole >= (signed_bits > 64 ? 2 * limit : limit)) {
    return 0 - static_cast<std::uint64_t>(limit);
  }
  const auto size = static_cast<std::uint64_t>(std::fabs(whole));
  return whole < 0 ? 0 - size : size;
}

void plumbline_other_type(SiteId site) {
  if (arithmetic().is_exact()) {
    arithmetic().stop(Status::other_type, site);
  }
}

void plumbline_rounding_mode(SiteId site, int mode) {
  if (mode != FE_TONEAREST && arithmetic().is_exact()) {
    arithmetic().stop(Status::rounding_changed, site);
  }
}

void plumbline_sse_control(SiteId site, const std::uint32_t* control) {
  constexpr std::uint32_t rounding_bits = 0x6000;
  plumbline_rounding_mode(site, (*control & rounding_bits) == 0 ? FE_TONEAREST : FE_TOWARDZERO);
}

void plumbline_thread(SiteId site) {
  if (arithmetic().is_running()) {
    arithmetic().stop(Status::threaded, site);
  }
}

void plumbline_before_call(SiteId site) {
  check_for_escape();
  latest_call = site;
  work_before_call = arithmetic().work;
  if (arithmetic().is_exact()) {
    clear_flags();
  }
}

/// Other code may also be given plain floats, and round them. Only if none of the rewritten code
/// has run meanwhile can the processor's flag tell, since the runtime raises it too.
void plumbline_after_call(SiteId site) {
  check_for_escape();
  if (site == latest_call && arithmetic().work == work_before_call &&
      std::fetestexcept(FE_INEXACT) != 0) {
    plumbline_unfollowed(site);
  }
}

void plumbline_initialising(SiteId /*site*/, int change) { arithmetic().initialising += change; }

void plumbline_branch(SiteId site, std::uint32_t condition) {
  arithmetic().count_work(site);
  if (watched_branches == nullptr) {
    return;
  }

  const std::uint32_t side = 2 * site + condition;
  std::vector<bool>& taken = watched_branches->taken;
  taken.resize(std::max<std::size_t>(taken.size(), side + 1));
  if (!taken[side]) {
    taken[side] = true;
    watched_branches->unreported.push_back(side);
  }
}
}

}  // namespace plumbline::exact_build
