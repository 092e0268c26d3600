// The integer versions run the same kernels in one stage, on integers too wide to overflow.

#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>

#include "math/kernels/planes.hpp"
#include "math/kernels/segments_2d.hpp"

namespace plumbline {
namespace {

__extension__ using Int128 = __int128;

template <class T, int Degree>
class IntegerStage {
 public:
  /// A difference has one bit more than T, and a formula sums at most 6 products of Degree of them.
  /// With the sign that is 68 bits at degree 2 and 100 at degree 3 for int32; 132 and 196 for
  /// int64.
  static constexpr int bits = Degree * (std::numeric_limits<T>::digits + 1) + 3 + 1;
  using Number = std::conditional_t<sizeof(T) == 4, Int128, exact::FixedInteger<256>>;
  static_assert(bits <= (sizeof(T) == 4 ? 128 : 256));

  static Number lift(T x) { return x; }
  static exact::V2<Number> lift(Vec2<T> v) { return {v.x, v.y}; }
  static exact::V3<Number> lift(Vec3<T> v) { return {v.x, v.y, v.z}; }

  static int sign(const Number& x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

  static double quotient(const Number& numerator, const Number& denominator) {
    return exact::plus_zero(
        *exact::rounded_quotient<double>(to_big(numerator), to_big(denominator)));
  }

  static Vec2<T> point(const exact::V2<Number>& numerator, const Number& denominator) {
    return {nearest(numerator.x, denominator), nearest(numerator.y, denominator)};
  }

 private:
  using Big = exact::Big<2048>;

  static Big to_big(const Number& x) {
    constexpr std::int64_t radix = std::int64_t{1} << 52;
    const Big low(static_cast<double>(static_cast<std::int64_t>(x % radix)));
    return x / radix == 0 ? low : to_big(x / radix) * Big(0x1p52) + low;
  }

  /// Ties to even. The point lies on a segment, so it is within the range of T.
  static T nearest(const Number& numerator, const Number& denominator) {
    const Number whole = numerator / denominator;
    const Number rest = numerator % denominator;
    const int excess = sign(2 * rest * sign(rest) - denominator * sign(denominator));
    const bool away = excess > 0 || (excess == 0 && whole % 2 != 0);
    return static_cast<T>(away ? whole + sign(rest) * sign(denominator) : whole);
  }
};

template <class Kernel, class T, class... Inputs>
auto on_integers(Inputs... inputs) {
  IntegerStage<T, Kernel::degree> stage;
  return Kernel::run(stage, inputs...);
}

}  // namespace

template <Integer T>
int orient_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept {
  return on_integers<kernels::Orient2d, T>(a, b, c);
}

template <Integer T>
int orient_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) noexcept {
  return on_integers<kernels::Orient3d, T>(a, b, c, d);
}

template <Integer T>
bool segment_test_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept {
  return on_integers<kernels::SegmentTest2d, T>(p1, p2, q1, q2);
}

template <Integer T>
SegmentIntersection<T> segment_intersect_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                            Vec2<T> q2) noexcept {
  return on_integers<kernels::SegmentIntersect2d, T>(p1, p2, q1, q2);
}

#define PLUMBLINE_INSTANTIATE(T)                                              \
  template int orient_2d(Vec2<T>, Vec2<T>, Vec2<T>) noexcept;                 \
  template int orient_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>) noexcept;        \
  template bool segment_test_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>) noexcept; \
  template SegmentIntersection<T> segment_intersect_2d(Vec2<T>, Vec2<T>, Vec2<T>, Vec2<T>) noexcept;

PLUMBLINE_INSTANTIATE(std::int32_t)
PLUMBLINE_INSTANTIATE(std::int64_t)

}  // namespace plumbline
