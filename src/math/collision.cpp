#include <plumbline/collision.hpp>

#include "math/exact/predicates.hpp"
#include "math/kernels/boxes.hpp"
#include "math/kernels/triangles.hpp"
#include "math/kernels/widened.hpp"

namespace plumbline {
namespace {

using exact::highest_of;
using kernels::in_double;
using Point = Vec3<double>;
using Bounds = exact::Bounds<Point>;
using Triangle = std::array<Point, 3>;

/// The most by which `a` is above `b` on any axis. A rounded difference has the exact one's sign,
/// unless it is subnormal and has been flushed to zero.
double excess(const Point& a, const Point& b) {
  return highest_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

bool is_above(const Point& a, const Point& b) { return a.x > b.x || a.y > b.y || a.z > b.z; }

/// Positive only if they are apart, and negative only if not. A NaN in them may give anything.
double gap(const Bounds& a, const Bounds& b) {
  return highest_of(excess(a.min, b.max), excess(b.min, a.max));
}

/// One branch that a predictor may miss, in place of six. Comparisons settle only a gap of zero.
bool are_apart(const Bounds& a, const Bounds& b) {
  const double width = gap(a, b);
  return width > 0 || (width == 0 && (is_above(a.min, b.max) || is_above(b.min, a.max)));
}

/// A finite sum shows it at less cost than a scan, which is left for a sum that overflows.
template <class... Points>
bool all_finite(const Points&... points) {
  const auto sum = [](const Point& p) { return p.x + p.y + p.z; };
  return exact::is_finite((sum(in_double(points)) + ...)) ||
         exact::Extent<double>(in_double(points)...).finite();
}

bool share_a_corner(const Triangle& one, const Triangle& two) {
  return std::any_of(one.begin(), one.end(), [&](const Point& p) {
    return kernels::same(p, two[0]) || kernels::same(p, two[1]) || kernels::same(p, two[2]);
  });
}

/// Neighbours in a mesh are the commonest triangles that no filter can decide.
PLUMBLINE_NOINLINE bool doubtful_triangles_meet(const Triangle& one, const Triangle& two) {
  if (share_a_corner(one, two)) {
    return all_finite(one[0], one[1], one[2], two[0], two[1], two[2]);
  }
  return exact::past_the_filter<kernels::TriangleTriangle3d, double>(one, two);
}

/// Out of line, so that input which comparisons decide does not pay for its stack and registers.
PLUMBLINE_FLATTEN PLUMBLINE_NOINLINE bool triangle_cuts_box(const Bounds& bounds,
                                                            const Triangle& triangle,
                                                            const std::array<Point, 2>& box) {
  using Kernel = kernels::TriangleBox3d;
  const auto hit = exact::attempt_semi_static<Kernel>(bounds, triangle, box);
  return hit ? *hit : exact::past_the_filter<Kernel, double>(triangle, box);
}

PLUMBLINE_NOINLINE bool boxes_meet(const Point& center1, const Point& center2,
                                   const std::array<Point, 6>& half_edges) {
  // The plain stage has a bound for each term, and so is sure of the zero axes of upright boxes.
  using Kernel = kernels::BoxBox3d;
  if (exact::Extent<double>(center1, center2, half_edges).safe<Kernel::degree>()) {
    if (const auto hit = exact::attempt_plain<Kernel, double>(center1, center2, half_edges)) {
      return *hit;
    }
  }
  return exact::past_the_filter<Kernel, double>(center1, center2, half_edges);
}

}  // namespace

template <class T, class>
PLUMBLINE_FLATTEN bool triangle_triangle_3d(const Vec3<T>& a1, const Vec3<T>& b1, const Vec3<T>& c1,
                                            const Vec3<T>& a2, const Vec3<T>& b2,
                                            const Vec3<T>& c2) noexcept {
  const Bounds first = exact::bounds_of(in_double(a1), in_double(b1), in_double(c1));
  const Bounds second = exact::bounds_of(in_double(a2), in_double(b2), in_double(c2));
  if (are_apart(first, second)) {
    return false;
  }

  const Triangle one{in_double(a1), in_double(b1), in_double(c1)};
  const Triangle two{in_double(a2), in_double(b2), in_double(c2)};
  const auto hit =
      exact::attempt_semi_static<kernels::TriangleTriangle3d>(joined(first, second), one, two);
  return hit ? *hit : doubtful_triangles_meet(one, two);
}

template <class T, class>
PLUMBLINE_FLATTEN bool triangle_box_3d(const Vec3<T>& a, const Vec3<T>& b, const Vec3<T>& c,
                                       const Vec3<T>& min, const Vec3<T>& max) noexcept {
  const Bounds own = exact::bounds_of(in_double(a), in_double(b), in_double(c));
  const Bounds box{in_double(min), in_double(max)};
  if (are_apart(own, box) || is_above(box.min, box.max)) {
    return false;
  }

  const auto outside = [&](const Vec3<T>& p) { return gap({in_double(p), in_double(p)}, box); };
  const auto holds = [&](const Vec3<T>& p) {
    return !are_apart({in_double(p), in_double(p)}, box);
  };
  const double nearest = exact::lowest_of(outside(a), outside(b), outside(c));
  if (nearest < 0 || (nearest == 0 && (holds(a) || holds(b) || holds(c)))) {
    return all_finite(a, b, c, min, max);
  }
  return triangle_cuts_box(joined(own, box), {in_double(a), in_double(b), in_double(c)},
                           {box.min, box.max});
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
