// The integer versions run the same kernels in one stage, on integers too wide to overflow.

#include <array>
#include <plumbline/geometry_2d.hpp>
#include <plumbline/geometry_3d.hpp>

#include "math/compiler.hpp"
#include "math/exact/sized_int.hpp"
#include "math/kernels/planes.hpp"
#include "math/kernels/segments_2d.hpp"

namespace plumbline {
namespace {

using exact::Coordinate;
using exact::SizedInt;
using exact::widened;

/// The bits of each expression in the kernels, the sign included.
template <class T>
struct BitsNeeded {
  using Point = exact::V2<Coordinate<T>>;
  using Edge = decltype(Point() - Point());
  using Edge3 = exact::V3<decltype(Edge::x)>;

  static constexpr int difference = decltype(Edge::x)::bits;

  /// orient_2d, and Antonio's d, e and f.
  static constexpr int area = decltype(cross(Edge(), Edge()))::bits;

  /// The crossing point, before it is divided by f.
  static constexpr int point =
      decltype(kernels::crossing(Point(), Edge(), Point(), Edge()).point.x)::bits;

  /// orient_3d.
  static constexpr int volume = decltype(dot(cross(Edge3(), Edge3()), Edge3()))::bits;
};

using Bits32 = BitsNeeded<std::int32_t>;
using Bits64 = BitsNeeded<std::int64_t>;
static_assert(Bits32::difference == 33 && Bits64::difference == 65);
static_assert(Bits32::area == 66 && Bits64::area == 130);
static_assert(Bits32::point == 99 && Bits64::point == 195);
static_assert(Bits32::volume == 100 && Bits64::volume == 196);

template <class A, class B>
int compare(const A& a, const B& b) {
  return static_cast<int>(a > b) - static_cast<int>(a < b);
}

template <class T>
class IntegerStage {
 public:
  static Coordinate<T> lift(T x) { return {{x}}; }
  static auto lift(Vec2<T> v) { return exact::V2{lift(v.x), lift(v.y)}; }
  static auto lift(Vec3<T> v) { return exact::V3{lift(v.x), lift(v.y), lift(v.z)}; }

  template <int Bits>
  static int sign(const SizedInt<Bits>& x) {
    return compare(x.value, 0);
  }

  /// A parameter on a segment, which is from 0 to 1.
  template <int Bits>
  static double quotient(const SizedInt<Bits>& numerator, const SizedInt<Bits>& denominator) {
    constexpr std::int64_t exact_in_double = std::int64_t{1} << 53;
    if (numerator.value == 0) {
      return 0;
    }
    if (-exact_in_double < denominator.value && denominator.value < exact_in_double) {
      return static_cast<double>(static_cast<std::int64_t>(numerator.value)) /
             static_cast<double>(static_cast<std::int64_t>(denominator.value));
    }

    // The shift leaves a quotient of 62 or 63 bits.
    static_assert(Bits + 62 <= 256);
    const exact::BoostInt<256> top = abs(widened<256>(numerator));
    const exact::BoostInt<256> bottom = abs(widened<256>(denominator));
    const int shift = 62 + static_cast<int>(msb(bottom) - msb(top));

    exact::BoostInt<256> whole;
    exact::BoostInt<256> rest;
    divide_qr(top << shift, bottom, whole, rest);
    return exact::round_truncated<double>(
        {static_cast<std::uint64_t>(whole), -shift, false, rest != 0});
  }

  template <int Top, int Bottom>
  static Vec2<T> point(const exact::V2<SizedInt<Top>>& numerator,
                       const SizedInt<Bottom>& denominator) {
    static_assert(Bottom + 1 <= Top, "twice a remainder must fit");
    const auto divisor = widened<Top>(denominator);
    return {nearest(numerator.x.value, divisor), nearest(numerator.y.value, divisor)};
  }

 private:
  /// Ties to even. The point lies on a segment, so it is within the range of T.
  template <class Number>
  static T nearest(const Number& numerator, const Number& denominator) {
    const Number quotient = numerator / denominator;
    const Number rest = numerator - quotient * denominator;
    const int rest_sign = compare(rest, 0);
    const int denominator_sign = compare(denominator, 0);
    const int excess = compare(rest * (2 * rest_sign), denominator * denominator_sign);

    const auto whole = static_cast<T>(quotient);
    const bool away = excess > 0 || (excess == 0 && whole % 2 != 0);
    return away ? whole + rest_sign * denominator_sign : whole;
  }
};

/// |a - b|, which always fits without its sign.
std::uint64_t gap(std::int64_t a, std::int64_t b) {
  return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
}

}  // namespace

/// An area takes 130 bits, but the sizes of its two products take 128. Comparing those spares the
/// 2D predicates all arithmetic wider than the machine's.
template <>
inline int kernels::Orient2d::run(IntegerStage<std::int64_t>&, Vec2<std::int64_t> a,
                                  Vec2<std::int64_t> b, Vec2<std::int64_t> c) {
  static_assert(2 * (Bits64::difference - 1) <= 128);
  const int left = compare(a.x, c.x) * compare(b.y, c.y);
  const int right = compare(a.y, c.y) * compare(b.x, c.x);
  if (left != right) {
    return left > right ? 1 : -1;
  }
  return left * compare(exact::Unsigned128{gap(a.x, c.x)} * gap(b.y, c.y),
                        exact::Unsigned128{gap(a.y, c.y)} * gap(b.x, c.x));
}

namespace {

template <class Kernel, class T, class... Inputs>
auto on_integers(Inputs... inputs) {
  IntegerStage<T> stage;
  return Kernel::run(stage, inputs...);
}

/// Segments that are near each other are moved to the origin, where 128 bits are enough. An even
/// shift keeps the rounding of ties. Empty if they are too far apart for that.
std::optional<SegmentIntersection<std::int64_t>> intersect_nearby(
    const std::array<Vec2<std::int64_t>, 4>& ends) {
  const Vec2<std::int64_t> origin{ends[0].x & ~std::int64_t{1}, ends[0].y & ~std::int64_t{1}};
  std::array<Vec2<std::int32_t>, 4> near{};
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (subtraction_overflows(ends[i].x, origin.x, near[i].x) ||
        subtraction_overflows(ends[i].y, origin.y, near[i].y)) {
      return std::nullopt;
    }
  }

  const auto found = segment_intersect_2d(near[0], near[1], near[2], near[3]);
  const auto moved_back = [&](Vec2<std::int32_t> point, bool defined) {
    return defined ? Vec2<std::int64_t>{origin.x + point.x, origin.y + point.y}
                   : Vec2<std::int64_t>{};
  };
  return {{found.kind, found.s, found.t, moved_back(found.point, found.kind != Kind::none),
           moved_back(found.end, found.kind == Kind::overlap)}};
}

}  // namespace

template <class T, class, class>
int orient_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept {
  return on_integers<kernels::Orient2d, T>(a, b, c);
}

template <class T, class, class>
int orient_3d(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) noexcept {
  return on_integers<kernels::Orient3d, T>(a, b, c, d);
}

template <class T, class, class>
PLUMBLINE_FLATTEN bool segment_test_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept {
  return on_integers<kernels::SegmentTest2d, T>(p1, p2, q1, q2);
}

template <class T, class, class>
SegmentIntersection<T> segment_intersect_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                            Vec2<T> q2) noexcept {
  if constexpr (std::is_same_v<T, std::int64_t>) {
    if (const auto found = intersect_nearby({p1, p2, q1, q2})) {
      return *found;
    }
  }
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
