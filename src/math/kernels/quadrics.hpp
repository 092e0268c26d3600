// What the exact stages ask of the quadratic equations in equations_inl.hpp.
//
// The kernels are small and run in double, so that each is compiled once, and the last stage holds
// few wide numbers at a time.
#pragma once

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline::kernels::quadrics {

using Point2 = Vec2<double>;
using Point3 = Vec3<double>;

template <class N>
auto twice(const N& x) {
  return x + x;
}

#include "math/kernels/equations_inl.hpp"

/// 1 if two circles cross, 0 if they touch, and -1 if they do not meet.
struct CirclesMeet {
  static constexpr int degree = 2;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static int run(Stage& stage, Point2 center1, double radius1, Point2 center2, double radius2) {
    const auto gaps = circle_gaps(stage, center1, radius1, center2, radius2);
    return std::min(stage.sign(gaps.outer), stage.sign(gaps.inner));
  }
};

/// The normal where a line crosses a round surface is `across`, plus or minus `cosine` times the
/// unit vector along `heading`.
struct NormalParts {
  Point3 across;
  double cosine;
  exact::V3<double> heading;
};

struct RoundHit {
  Kind kind;
  double t;
  NormalParts normal;
};

template <class Surface>
struct NormalOf {
  static constexpr int degree = Surface::normal_degree;
  static constexpr bool homogeneous = true;

  template <class Stage, class... Inputs>
  static NormalParts run(Stage& stage, const Inputs&... inputs) {
    const auto normal = Surface::normal(stage, inputs...);
    return {stage.point(normal.across, normal.scale), stage.root(normal.along, normal.whole),
            stage.direction(normal.heading)};
  }
};

template <class Equation>
struct SignsOf {
  static constexpr int degree = Equation::degree;
  static constexpr bool homogeneous = true;

  template <class Stage, class... Inputs>
  static Coefficients<int, int, int, int> run(Stage& stage, const Inputs&... inputs) {
    const auto f = Equation::of(stage, inputs...);
    return {stage.sign(f.a), stage.sign(f.b), stage.sign(f.c), stage.sign(f.square)};
  }
};

/// The root (b + sense s) / a, where s^2 is `square` and `sense` is 1 or -1. Where those terms
/// would cancel it takes c / (b - sense s), which is the same number.
///
/// No rounded part is larger than the root, so none overflows unless the root does. The result may
/// be past the largest double by its rounding errors alone.
template <class Equation>
struct RootOf {
  static constexpr int degree = Equation::degree;
  static constexpr bool homogeneous = true;

  template <class Stage, class... Inputs>
  static double run(Stage& stage, double sense, const Inputs&... inputs) {
    const auto f = Equation::of(stage, inputs...);
    if (stage.sign(f.b) * sense >= 0 || stage.sign(f.square) == 0) {
      return stage.quotient(f.b, f.a) + sense * stage.root(f.square, f.a * f.a);
    }
    if (stage.sign(f.c) >= 0) {
      return over_sum(stage.quotient(f.c, twice(f.b)), stage.root(f.square, f.b * f.b));
    }
    return sense *
           over_sum(stage.root(f.c * f.c, twice(twice(f.square))), stage.root(f.b * f.b, f.square));
  }
};

/// The signs of a quadratic, and of its slope, at some x.
struct Probe {
  int value, slope;

  /// The sign of that root minus x. The quadratic must have a root.
  [[nodiscard]] int root_beyond(int sense) const {
    return slope * sense < 0 ? sense : -sense * value;
  }
};

/// At x = high + low.
template <class Equation>
struct ProbeOf {
  static constexpr int degree = Equation::degree + 1;

  template <class Stage, class... Inputs>
  static Probe run(Stage& stage, double high, double low, const Inputs&... inputs) {
    const auto f = Equation::of(stage, inputs...);
    const auto x = stage.lift(high) + stage.lift(low);
    const auto slope = f.a * x - f.b;
    return {stage.sign((slope - f.b) * x + f.c), stage.sign(slope)};
  }
};

/// Of a Tube, where the line crosses the plane that is square to the axis at `end`. It must cross.
struct ProbeAtEnd {
  static constexpr int degree = 6;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static Probe run(Stage& stage, Point3 o, Point3 d, Point3 end, Point3 other, double radius) {
    const auto direction = stage.lift(d);
    const auto axis = stage.lift(end) - stage.lift(other);
    const auto climb = dot(direction, axis);

    // The way from the end to the crossing, times `climb`.
    const auto spoke = cross(axis, cross(stage.lift(o) - stage.lift(end), direction));
    const auto rim = climb * stage.lift(radius);
    return {stage.sign(dot(spoke, spoke) - rim * rim),
            stage.sign(dot(spoke, direction)) * stage.sign(climb)};
  }
};

/// The sign of (to - from) . (end - other).
struct Outward {
  static constexpr int degree = 2;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static int run(Stage& stage, Point3 from, Point3 to, Point3 end, Point3 other) {
    return stage.sign(dot(stage.lift(to) - stage.lift(from), stage.lift(end) - stage.lift(other)));
  }
};

/// The t at which a ray crosses that plane.
struct EndDistance {
  static constexpr int degree = 2;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static double run(Stage& stage, Point3 o, Point3 d, Point3 end, Point3 other) {
    const auto axis = stage.lift(end) - stage.lift(other);
    return stage.quotient(dot(stage.lift(end) - stage.lift(o), axis), dot(stage.lift(d), axis));
  }
};

/// Whether that t is at least high + low.
struct EndIsBeyond {
  static constexpr int degree = 3;

  template <class Stage>
  static bool run(Stage& stage, double high, double low, Point3 o, Point3 d, Point3 end,
                  Point3 other) {
    const auto axis = stage.lift(end) - stage.lift(other);
    const auto climb = dot(stage.lift(d), axis);
    const auto rest =
        dot(stage.lift(end) - stage.lift(o), axis) - climb * (stage.lift(high) + stage.lift(low));
    return stage.sign(rest) * stage.sign(climb) >= 0;
  }
};

/// The direction from one point to another.
struct DirectionBetween {
  static constexpr int degree = 1;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static exact::V3<double> run(Stage& stage, Point3 from, Point3 to) {
    return stage.direction(stage.lift(to) - stage.lift(from));
  }
};

/// The direction from the line through a and b to a point.
struct DirectionFromAxis {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class Stage>
  static exact::V3<double> run(Stage& stage, Point3 point, Point3 a, Point3 b) {
    const auto axis = stage.lift(b) - stage.lift(a);
    return stage.direction(cross(axis, cross(stage.lift(point) - stage.lift(a), axis)));
  }
};

}  // namespace plumbline::kernels::quadrics
