// Whether triangles and boxes meet. Comparisons of their bounds come before any arithmetic.

#include <plumbline/collision.hpp>

#include "math/convert.hpp"
#include "math/exact/predicates.hpp"
#include "math/kernels/boxes.hpp"
#include "math/kernels/triangles.hpp"

namespace plumbline {
namespace {

using convert::in_double;
using exact::axes_of;
using exact::AxisSet;
using exact::Bounds;
using exact::bounds_of;
using Point = Vec3<double>;
using Triangle = std::array<Point, 3>;

template <class... Points>
PLUMBLINE_NOINLINE bool each_is_finite(const Points&... points) {
  return exact::Extent<double>(in_double(points)...).finite();
}

/// If the sum of all coordinates is finite, so is each. Only a sum that is not needs the scan.
template <class... Points>
bool all_finite(const Points&... points) {
  const exact::Axes sum = (axes_of(points) + ...);
  return exact::is_finite(sum.front[0] + sum.front[1] + sum.back[1]) || each_is_finite(points...);
}

bool share_a_corner(const Triangle& one, const Triangle& two) {
  return std::any_of(one.begin(), one.end(), [&](const Point& p) {
    return kernels::same(p, two[0]) || kernels::same(p, two[1]) || kernels::same(p, two[2]);
  });
}

/// Neighbours in a mesh are the commonest triangles that no filter can decide.
PLUMBLINE_NOINLINE bool triangles_fallback(const Triangle& one, const Triangle& two) {
  if (share_a_corner(one, two)) {
    return all_finite(one[0], one[1], one[2], two[0], two[1], two[2]);
  }
  return exact::decide_exactly<kernels::TriangleTriangle3d, double>(one, two);
}

/// Out of line, so that input which comparisons decide does not pay for its stack and registers.
template <class T>
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE bool triangle_cuts_box(const Vec3<T>& a, const Vec3<T>& b,
                                                            const Vec3<T>& c, const Vec3<T>& min,
                                                            const Vec3<T>& max) {
  using Kernel = kernels::TriangleBox3d;
  const Triangle triangle{in_double(a), in_double(b), in_double(c)};
  const std::array box{in_double(min), in_double(max)};
  const Bounds bounds = bounds_of(a, b, c, min, max);
  const auto hit = exact::attempt_semi_static<Kernel>(bounds, triangle, box);
  return hit ? *hit : exact::decide_exactly<Kernel, double>(triangle, box);
}

PLUMBLINE_NOINLINE bool boxes_meet(const Point& center1, const Point& center2,
                                   const std::array<Point, 6>& half_edges) {
  // The plain stage has a bound for each term, and so is sure of the zero axes of aligned boxes.
  using Kernel = kernels::BoxBox3d;
  if (exact::Extent<double>(center1, center2, half_edges).safe<Kernel::degree>()) {
    if (const auto hit = exact::attempt_plain<Kernel, double>(center1, center2, half_edges)) {
      return *hit;
    }
  }
  return exact::decide_exactly<Kernel, double>(center1, center2, half_edges);
}

}  // namespace

template <class T, class>
PLUMBLINE_FLATTEN bool triangle_triangle_3d(const Vec3<T>& a1, const Vec3<T>& b1, const Vec3<T>& c1,
                                            const Vec3<T>& a2, const Vec3<T>& b2,
                                            const Vec3<T>& c2) noexcept {
  const Bounds first = bounds_of(a1, b1, c1);
  const Bounds second = bounds_of(a2, b2, c2);
  if ((above(first.min, second.max) | above(second.min, first.max)).any()) {
    return false;
  }

  const Triangle one{in_double(a1), in_double(b1), in_double(c1)};
  const Triangle two{in_double(a2), in_double(b2), in_double(c2)};
  const auto hit =
      exact::attempt_semi_static<kernels::TriangleTriangle3d>(joined(first, second), one, two);
  return hit ? *hit : triangles_fallback(one, two);
}

template <class T, class>
PLUMBLINE_FLATTEN bool triangle_box_3d(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                                       const Vec3<T>& min, const Vec3<T>& max) noexcept {
  const auto under = [&](const Vec3<T>& p) { return above(axes_of(min), axes_of(p)); };
  const auto over = [&](const Vec3<T>& p) { return above(axes_of(p), axes_of(max)); };
  const auto is_out = [&](const Vec3<T>& p) { return (under(p) | over(p)).any() ? 1U : 0U; };

  // One branch for the three corners, since no predictor can guess which is inside.
  if ((is_out(a) & is_out(b) & is_out(c)) == 0) {
    return all_finite(a, b, c, min, max);
  }

  const AxisSet apart = (under(a) & under(b) & under(c)) | (over(a) & over(b) & over(c));
  if ((apart | under(max)).any()) {
    return false;
  }
  return triangle_cuts_box(a, b, c, min, max);
}

template <class T, class>
bool box_box_3d(Vec3<T> center1, const std::array<Vec3<T>, 3>& axes1, Vec3<T> center2,
                const std::array<Vec3<T>, 3>& axes2) noexcept {
  return boxes_meet(in_double(center1), in_double(center2),
                    {in_double(axes1[0]), in_double(axes1[1]), in_double(axes1[2]),
                     in_double(axes2[0]), in_double(axes2[1]), in_double(axes2[2])});
}

#define PLUMBLINE_INSTANTIATE(T)                                                                \
  template bool triangle_triangle_3d(const Vec3<T>&, const Vec3<T>&, const Vec3<T>&,            \
                                     const Vec3<T>&, const Vec3<T>&, const Vec3<T>&) noexcept;  \
  template bool triangle_box_3d(const Vec3<T>&, const Vec3<T>&, const Vec3<T>&, const Vec3<T>&, \
                                const Vec3<T>&) noexcept;                                       \
  template bool box_box_3d(Vec3<T>, const std::array<Vec3<T>, 3>&, Vec3<T>,                     \
                           const std::array<Vec3<T>, 3>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
