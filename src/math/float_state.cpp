#include <plumbline/float_state.hpp>

#include "math/exact/floating.hpp"

namespace plumbline {

FloatState float_state() noexcept {
  using Limits = std::numeric_limits<double>;

  // Volatile, since a compiler would work these out in the default state.
  const volatile double one = 1;
  const volatile double least_normal = Limits::min();
  const volatile double subnormal = Limits::denorm_min();

  // Bits are tested, since a comparison would itself read a subnormal as zero. They are volatile,
  // or clang 23 would turn the test back into that comparison.
  const auto is_zero = [](double x) {
    const volatile std::uint64_t bits = exact::magnitude_bits(x);
    return bits == 0;
  };

  return {.directed_rounding = one + exact::roundoff != 1 || one + 1.5 * exact::roundoff == 1,
          .flush_to_zero = is_zero(least_normal / 3),
          .denormals_are_zero = is_zero(subnormal * 0x1p100)};
}

}  // namespace plumbline
