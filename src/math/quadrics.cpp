#include "math/kernels/quadrics.hpp"

#include <plumbline/quadrics.hpp>

#include "math/exact/working.hpp"
#include "math/quick/quadrics.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace kernels::quadrics {
namespace {

/// Out of line, so that each kernel's stages are compiled once.
template <class Kernel, class... Inputs>
PLUMBLINE_NOINLINE auto evaluate(const Inputs&... inputs) {
  return exact::staged<Kernel, double>(inputs...).result;
}

/// A number rounds to infinity in the caller's type from `largest + half_ulp` on. The functions
/// below give such a number as an infinity, and any other as at most `largest`.
struct Range {
  double largest, half_ulp;
};

template <class T>
constexpr Range range_of{
    std::numeric_limits<T>::max(),
    exact::power_of_two(std::numeric_limits<T>::max_exponent - std::numeric_limits<T>::digits - 1)};

/// A number that is not correctly rounded cannot tell on which side of overflow the true one is.
/// `reaches(high, low)` says whether that is as far from zero as their sum.
template <class Reaches>
double limited(double x, Range range, const Reaches& reaches) {
  const double size = std::fabs(x);
  const double side = x < 0 ? -1 : 1;
  if (size > range.largest / 2 && reaches(side * range.largest, side * range.half_ulp)) {
    return side * std::numeric_limits<double>::infinity();
  }
  return exact::plus_zero(side * std::min(size, range.largest));
}

template <class Equation, class... Inputs>
PLUMBLINE_NOINLINE exact::Staged<double> staged_root(double sense, const Inputs&... inputs) {
  return exact::staged<RootOf<Equation>, double>(sense, inputs...);
}

/// A normal root may be the sum of two subnormal parts. Only the last stage gives such parts.
template <class Equation, class... Inputs>
double unlimited_root(double sense, const Inputs&... inputs) {
  const auto [root, stage] = staged_root<Equation>(sense, inputs...);
  if (stage == exact::StageName::big && (root == 0 || is_near_subnormal(root))) [[unlikely]] {
    return with_subnormals(staged_root<Equation, Inputs...>, sense, inputs...).result;
  }
  return root;
}

/// The smaller root if `sense` is -1, and the larger if it is 1.
template <class Equation, class... Inputs>
double root_of(Range range, int sense, const Inputs&... inputs) {
  const auto reaches = [&](double high, double low) {
    const Probe probe = exact::attempt_big<ProbeOf<Equation>, double>(high, low, inputs...);
    return probe.root_beyond(sense) * high >= 0;
  };
  const double root = unlimited_root<Equation>(sense, inputs...);

  // Rounding errors alone must not make it subnormal, since it may then be flushed.
  if (exact::magnitude_bits(root) - 1 < exact::magnitude_bits(DBL_MIN) - 1) [[unlikely]] {
    if (const double least = std::copysign(DBL_MIN, root); reaches(least, 0)) {
      return least;
    }
  }
  return limited(root, range, reaches);
}

template <class T>
Point2 widen(Vec2<T> v) {
  return {v.x, v.y};
}

template <class T>
Point3 widen(Vec3<T> v) {
  return {v.x, v.y, v.z};
}

Point3 unit_along(const exact::V3<double>& v) {
  const std::array<double, 3> unit = exact::unit<double>(std::array{v.x, v.y, v.z});
  return {unit[0], unit[1], unit[2]};
}

Point3 normal_from(const NormalParts& parts, int sense) {
  const Point3 heading = unit_along(parts.heading);
  const double along = sense * parts.cosine;
  return {parts.across.x + along * heading.x, parts.across.y + along * heading.y,
          parts.across.z + along * heading.z};
}

/// For circles that meet. `side` is 1 for the point to the left of the way from center1 to center2.
Point2 shared_point(Range range, int side, Point2 center1, double radius1, Point2 center2,
                    double radius2) {
  const auto transposed = [](Point2 p) { return Point2{p.y, p.x}; };
  return {root_of<CirclesX>(range, center2.y > center1.y ? -side : side, center1, radius1, center2,
                            radius2),
          root_of<CirclesX>(range, center2.x > center1.x ? side : -side, transposed(center1),
                            radius1, transposed(center2), radius2)};
}

/// A ray with a direction, and a capsule or a cylinder whose radius is not negative.
class Cast {
 public:
  using Hit = SurfaceHit<double>;

  /// `is_safe` says that the plain stage can take these inputs, at every degree that is used here.
  Cast(Range range, bool is_safe, Point3 o, Point3 d, Point3 a, Point3 b, double radius)
      : range_(range),
        is_safe_(is_safe),
        o_(o),
        d_(d),
        ends_{{{a, b}, {b, a}}},
        radius_(radius),
        tube_(signs<SignsOf<Tube>>(o, d, a, b, radius)) {}

  [[nodiscard]] Hit at_capsule() const {
    // The capsule is within the tube, so most rays are turned away here.
    if (misses_tube()) {
      return miss;
    }

    const End* beside = end_at_origin();
    const int outside = beside != nullptr ? ball_signs(*beside).c : tube_.c;
    if (outside == 0) {
      return beside != nullptr ? from_surface(evaluate<Bearing>(beside->center, o_)) : from_side();
    }
    if (outside < 0) {
      const End* last = end_at_exit();
      return last != nullptr ? on_ball(*last, leaving) : on_side(leaving);
    }

    const End* first = tube_.c <= 0 ? beside : end_past_crossing(entering);
    if (first == nullptr) {
      return on_side(entering);
    }
    const auto ball = ball_signs(*first);
    return ball.b > 0 && ball.square >= 0 ? on_ball(*first, entering) : miss;
  }

  [[nodiscard]] Hit at_cylinder() const {
    if (misses_tube()) {
      return miss;
    }

    const End* beside = end_at_origin();
    if (beside != nullptr && level(*beside) > 0) {
      return from_beyond(*beside);
    }
    if (tube_.c > 0) {
      return through_side();
    }
    if (beside != nullptr) {
      return from_surface(evaluate<Bearing>(beside->other, beside->center));
    }
    if (tube_.c == 0) {
      return from_side();
    }
    const End* last = end_at_exit();
    return last != nullptr ? on_disc(*last) : on_side(leaving);
  }

 private:
  struct End {
    Point3 center, other;
  };

  /// The two roots.
  static constexpr int entering = -1;
  static constexpr int leaving = 1;

  static constexpr Hit miss{Kind::none, 0, {}};

  /// As `evaluate`, but the plain stage needs no test of the range.
  template <class Kernel, class... Inputs>
  [[nodiscard]] auto signs(const Inputs&... inputs) const -> decltype(evaluate<Kernel>(inputs...)) {
    static_assert(Kernel::degree <= Tube::degree);
    if (is_safe_) [[likely]] {
      if (const auto result = exact::attempt_plain<Kernel, double>(inputs...)) [[likely]] {
        return *result;
      }
    }
    return evaluate<Kernel>(inputs...);
  }

  [[nodiscard]] bool misses_tube() const {
    return tube_.c > 0 && (tube_.b <= 0 || tube_.square < 0);
  }

  /// 1 if the origin is beyond the end's plane, and 0 if it is in that plane.
  [[nodiscard]] int level(const End& end) const {
    return signs<Outward>(end.center, o_, end.center, end.other);
  }

  /// 1 if the ray leads outward through that plane.
  [[nodiscard]] int climb(const End& end) const {
    return signs<Outward>(Point3{}, d_, end.center, end.other);
  }

  [[nodiscard]] Probe probe_at(const End& end) const {
    return signs<ProbeAtEnd>(o_, d_, end.center, end.other, radius_);
  }

  [[nodiscard]] Coefficients<int, int, int, int> ball_signs(const End& end) const {
    return signs<SignsOf<Ball>>(o_, d_, end.center, radius_);
  }

  /// Null if no end passes the test.
  template <class Test>
  [[nodiscard]] const End* end_where(const Test& test) const {
    if (test(ends_[0])) {
      return ends_.data();
    }
    return test(ends_[1]) ? &ends_[1] : nullptr;
  }

  /// Null if the origin is strictly between the ends' planes.
  [[nodiscard]] const End* end_at_origin() const {
    return end_where([&](const End& end) { return level(end) >= 0; });
  }

  /// The end beyond which the ray's line enters or leaves the tube; null if that is on the side.
  [[nodiscard]] const End* end_past_crossing(int sense) const {
    return end_where([&](const End& end) {
      const int outward = climb(end);
      return (outward == 0 ? level(end) : outward * probe_at(end).root_beyond(sense)) > 0;
    });
  }

  /// For a ray from inside. One that is parallel to the axis never leaves the tube.
  [[nodiscard]] const End* end_at_exit() const {
    return tube_.a == 0 ? &ends_[climb(ends_[0]) > 0 ? 0 : 1] : end_past_crossing(leaving);
  }

  /// For a ray that comes into the tube from outside.
  [[nodiscard]] Hit through_side() const {
    return end_past_crossing(entering) == nullptr ? on_side(entering) : miss;
  }

  /// For a ray that starts beyond a flat cap. It may pass outside the rim and still close in.
  [[nodiscard]] Hit from_beyond(const End& end) const {
    if (climb(end) >= 0) {
      return miss;
    }
    const Probe rim = probe_at(end);
    if (rim.value <= 0) {
      return on_disc(end);
    }
    return rim.slope < 0 ? through_side() : miss;
  }

  /// With no radius the surface has no normal of its own.
  template <class Normal>
  [[nodiscard]] Hit hit_at(double t, const Normal& normal) const {
    return {Kind::hit, t, radius_ == 0 ? unit_along({-d_.x, -d_.y, -d_.z}) : normal()};
  }

  [[nodiscard]] Hit from_surface(const exact::V3<double>& outward) const {
    return hit_at(0, [&] { return unit_along(outward); });
  }

  [[nodiscard]] Hit from_side() const {
    return from_surface(evaluate<Spoke>(o_, ends_[0].center, ends_[1].center));
  }

  template <class Surface, class... Shape>
  [[nodiscard]] Hit on_round(int sense, const Shape&... shape) const {
    RoundHit hit;
    if (quick::find(hit, sense, o_, d_, shape..., radius_) && hit.t <= range_.largest / 2) {
      return hit_at(hit.t, [&] { return normal_from(hit.normal, sense); });
    }
    return hit_at(root_of<Surface>(range_, sense, o_, d_, shape..., radius_), [&] {
      return normal_from(evaluate<NormalOf<Surface>>(o_, d_, shape..., radius_), sense);
    });
  }

  [[nodiscard]] Hit on_side(int sense) const {
    return on_round<Tube>(sense, ends_[0].center, ends_[1].center);
  }

  [[nodiscard]] Hit on_ball(const End& end, int sense) const {
    return on_round<Ball>(sense, end.center);
  }

  [[nodiscard]] Hit on_disc(const End& end) const {
    const auto reaches = [&](double high, double low) {
      return exact::attempt_big<EndIsBeyond, double>(high, low, o_, d_, end.center, end.other);
    };
    return hit_at(limited(evaluate<EndDistance>(o_, d_, end.center, end.other), range_, reaches),
                  [&] { return unit_along(evaluate<Bearing>(end.other, end.center)); });
  }

  Range range_;
  bool is_safe_;
  Point3 o_, d_;
  std::array<End, 2> ends_;
  double radius_;
  Coefficients<int, int, int, int> tube_;
};

enum class Caps : bool { round, flat };

template <class T>
SurfaceHit<T> cast_at(Caps caps, Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b, T radius) {
  const exact::Extent<T> extent(o, d, a, b, radius);
  if (!extent.finite()) {
    return only<SurfaceHit<T>>(Kind::invalid);
  }
  if (is_null(d) || radius < 0 || (caps == Caps::flat && same(a, b))) {
    return only<SurfaceHit<T>>(Kind::degenerate);
  }

  const Cast cast(range_of<T>, extent.template safe<Tube::degree>(), widen(o), widen(d), widen(a),
                  widen(b), radius);
  const auto [kind, t, n] = caps == Caps::round ? cast.at_capsule() : cast.at_cylinder();
  if (!exact::is_finite(t)) {
    return only<SurfaceHit<T>>(Kind::out_of_range);
  }
  return {kind, static_cast<T>(t),
          as_result(Vec3<T>{static_cast<T>(n.x), static_cast<T>(n.y), static_cast<T>(n.z)})};
}

template <class T>
Roots<T> linear_root(T b, T c) {
  if (b == 0) {
    return only<Roots<T>>(c == 0 ? Kind::all : Kind::none);
  }
  const T root = exact::plus_zero(-c / b);
  return exact::is_finite(root) ? Roots<T>{Kind::one, {root, 0}}
                                : only<Roots<T>>(Kind::out_of_range);
}

/// For a positive a.
template <class T>
Roots<T> roots_of(double a, double b, double c) {
  const int discriminant = evaluate<SignsOf<Quadratic>>(a, b, c).square;
  if (discriminant < 0) {
    return only<Roots<T>>(Kind::none);
  }

  const auto root = [&](int sense) {
    return exact::plus_zero(static_cast<T>(root_of<Quadratic>(range_of<T>, sense, a, b, c)));
  };
  const T low = root(-1);
  const T high = discriminant == 0 ? 0 : root(1);
  if (!exact::Extent<T>(low, high).finite()) {
    return only<Roots<T>>(Kind::out_of_range);
  }
  return discriminant == 0 ? Roots<T>{Kind::one, {low, 0}}
                           : Roots<T>{Kind::two, {std::min(low, high), std::max(low, high)}};
}

/// For different centres.
template <class T>
CirclePoints<T> points_of(Point2 center1, double radius1, Point2 center2, double radius2) {
  const int meeting = evaluate<CirclesMeet>(center1, radius1, center2, radius2);
  if (meeting < 0) {
    return only<CirclePoints<T>>(Kind::none);
  }

  const auto point = [&](int side) {
    const Point2 p = shared_point(range_of<T>, side, center1, radius1, center2, radius2);
    return as_result(Vec2<T>{static_cast<T>(p.x), static_cast<T>(p.y)});
  };
  const Vec2<T> left = point(1);
  const Vec2<T> right = meeting == 0 ? Vec2<T>{} : point(-1);
  if (!exact::Extent<T>(left, right).finite()) {
    return only<CirclePoints<T>>(Kind::out_of_range);
  }
  return {meeting == 0 ? Kind::point : Kind::two, {left, right}};
}

template <class T>
PLUMBLINE_NOINLINE Roots<T> doubtful_roots(T a, T b, T c) {
  if (!exact::Extent<T>(a, b, c).finite()) {
    return only<Roots<T>>(Kind::invalid);
  }
  if (a == 0) {
    return linear_root(b, c);
  }
  return a > 0 ? roots_of<T>(a, b, c) : roots_of<T>(-a, -b, -c);
}

template <class T>
PLUMBLINE_NOINLINE CirclePoints<T> doubtful_points(Vec2<T> center1, T radius1, Vec2<T> center2,
                                                   T radius2) {
  if (!exact::Extent<T>(center1, radius1, center2, radius2).finite()) {
    return only<CirclePoints<T>>(Kind::invalid);
  }
  if (radius1 < 0 || radius2 < 0) {
    return only<CirclePoints<T>>(Kind::degenerate);
  }
  if (same(center1, center2)) {
    return only<CirclePoints<T>>(radius1 == radius2 ? Kind::coincident : Kind::none);
  }
  return points_of<T>(widen(center1), radius1, widen(center2), radius2);
}

}  // namespace
}  // namespace kernels::quadrics

namespace quadrics = kernels::quadrics;

template <class T, class>
Roots<T> quadratic_roots(T a, Given<T> b, Given<T> c) noexcept {
  Roots<T> roots;
  if (!quick::find(roots, a, b, c)) [[unlikely]] {
    roots = quadrics::doubtful_roots(a, b, c);
  }
  return roots;
}

template <class T, class>
CirclePoints<T> circle_circle_2d(Vec2<T> center1, Given<T> radius1, Vec2<T> center2,
                                 Given<T> radius2) noexcept {
  CirclePoints<T> points;
  if (radius1 < 0 || radius2 < 0 || !quick::find(points, center1, radius1, center2, radius2))
      [[unlikely]] {
    points = quadrics::doubtful_points(center1, radius1, center2, radius2);
  }
  return points;
}

template <class T, class>
SurfaceHit<T> ray_capsule_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b, Given<T> radius) noexcept {
  return quadrics::cast_at(quadrics::Caps::round, o, d, a, b, radius);
}

template <class T, class>
SurfaceHit<T> ray_cylinder_3d(Vec3<T> o, Vec3<T> d, Vec3<T> a, Vec3<T> b,
                              Given<T> radius) noexcept {
  return quadrics::cast_at(quadrics::Caps::flat, o, d, a, b, radius);
}

#define PLUMBLINE_INSTANTIATE(T)                                                         \
  template Roots<T> quadratic_roots(T, T, T) noexcept;                                   \
  template CirclePoints<T> circle_circle_2d(Vec2<T>, T, Vec2<T>, T) noexcept;            \
  template SurfaceHit<T> ray_capsule_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept; \
  template SurfaceHit<T> ray_cylinder_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
