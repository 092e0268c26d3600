// A box is a float that stands for a number which its type cannot hold.
//
// It is a signalling NaN whose payload is the number's ticket, and whose sign is the number's. So
// copies, shuffles, negation, fabs and sign masks work on it untouched. Any arithmetic that the
// rewriter has not replaced raises the processor's invalid flag, which is how an escape is seen.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>

namespace plumbline::twin {

/// A float's payload has 22 bits, beside the one that would make it quiet.
inline constexpr std::uint32_t ticket_mask = (1U << 22) - 1;

template <class T>
class BoxBits {
  static constexpr std::size_t size = std::numeric_limits<T>::digits == 64 ? 10 : sizeof(T);
  using Bytes = std::array<unsigned char, size>;

  static Bytes bytes_of(const T& x) {
    Bytes bytes;
    std::memcpy(bytes.data(), &x, size);
    return bytes;
  }

  static std::uint32_t low_word(const Bytes& bytes) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    return word;
  }

  static void toggle(Bytes& bytes, std::uint32_t ticket) {
    const std::uint32_t word = low_word(bytes) ^ ticket;
    std::memcpy(bytes.data(), &word, sizeof word);
  }

 public:
  static bool is_negative(const T& x) { return (bytes_of(x).back() & 0x80) != 0; }

  /// 0 if it is no box.
  static std::uint32_t ticket_of(const T& x) {
    Bytes bytes = bytes_of(x);
    const std::uint32_t ticket = low_word(bytes) & ticket_mask;
    toggle(bytes, ticket);
    bytes.back() &= 0x7F;
    return bytes == bytes_of(std::numeric_limits<T>::infinity()) ? ticket : 0;
  }

  static T box(std::uint32_t ticket, bool negative) {
    Bytes bytes = bytes_of(std::numeric_limits<T>::infinity());
    toggle(bytes, ticket);
    bytes.back() |= negative ? 0x80 : 0;

    T x{};
    std::memcpy(&x, bytes.data(), size);
    return x;
  }
};

}  // namespace plumbline::twin
