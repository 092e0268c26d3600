// Rays against capsules and cylinders. Exact signs first decide which part the ray meets: the tube
// (the endless cylinder), the ball at an end, or a flat cap. Only that one root is then computed.

#include <array>
#include <plumbline/quadrics.hpp>

#include "math/convert.hpp"
#include "math/exact/arrays.hpp"
#include "math/quadrics/root.hpp"
#include "math/simd/quadrics.hpp"

namespace plumbline {
namespace kernels::quadrics {
namespace {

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
      return beside != nullptr ? from_surface(evaluate<DirectionBetween>(beside->center, o_))
                               : from_side();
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
      return from_surface(evaluate<DirectionBetween>(beside->other, beside->center));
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
    return from_surface(evaluate<DirectionFromAxis>(o_, ends_[0].center, ends_[1].center));
  }

  template <class Surface, class... Shape>
  [[nodiscard]] Hit on_round(int sense, const Shape&... shape) const {
    RoundHit hit;
    if (simd::find(hit, sense, o_, d_, shape..., radius_) && hit.t <= range_.largest / 2) {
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
                  [&] { return unit_along(evaluate<DirectionBetween>(end.other, end.center)); });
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

  using convert::in_double;
  const Cast cast(range_of<T>, extent.template safe<Tube::degree>(), in_double(o), in_double(d),
                  in_double(a), in_double(b), radius);
  const auto [kind, t, n] = caps == Caps::round ? cast.at_capsule() : cast.at_cylinder();
  if (!exact::is_finite(t)) {
    return only<SurfaceHit<T>>(Kind::out_of_range);
  }
  return {kind, static_cast<T>(t), convert::narrowed<T>(convert::triple_of(n))};
}

}  // namespace
}  // namespace kernels::quadrics

namespace quadrics = kernels::quadrics;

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
  template SurfaceHit<T> ray_capsule_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept; \
  template SurfaceHit<T> ray_cylinder_3d(Vec3<T>, Vec3<T>, Vec3<T>, Vec3<T>, T) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
