// A box is a float that stands for a number which its type cannot hold.
//
// It is a signalling NaN whose payload is a handle to the number, and whose sign is the number's.
// So copies, shuffles, negation, fabs and sign masks work on it untouched. Any arithmetic that the
// rewriter has not replaced raises the processor's invalid flag, which is how an escape is seen.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace plumbline::exact_build {

/// A float's payload has 22 bits, beside the one that would make it quiet.
inline constexpr std::uint32_t handle_mask = (1U << 22) - 1;

template <class T>
class BoxBits {
  /// An x87 number has 10 bytes, and padding after them.
  static constexpr std::size_t size = std::numeric_limits<T>::digits == 64 ? 10 : sizeof(T);

  using Bits = std::conditional_t<size == 4, std::uint32_t,
                                  std::conditional_t<size == 8, std::uint64_t, __uint128_t>>;
  static constexpr Bits sign = Bits{1} << (8 * size - 1);

  static Bits bits_of(const T& x) {
    Bits bits = 0;
    std::memcpy(&bits, &x, size);
    return bits;
  }

 public:
  static bool is_negative(const T& x) { return (bits_of(x) & sign) != 0; }

  /// 0 if it is no box.
  static std::uint32_t handle_of(const T& x) {
    const Bits payload = (bits_of(x) & ~sign) ^ bits_of(std::numeric_limits<T>::infinity());
    return payload <= handle_mask ? static_cast<std::uint32_t>(payload) : 0;
  }

  static T box(std::uint32_t handle, bool negative) {
    const Bits bits = bits_of(std::numeric_limits<T>::infinity()) | handle | (negative ? sign : 0);
    T x{};
    std::memcpy(&x, &bits, size);
    return x;
  }
};

}  // namespace plumbline::exact_build
