// Curves and inverse kinematics. Everything here is bounded: see bounds.hpp.
#pragma once

#include <plumbline/scalar.hpp>
#include <plumbline/span.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// `Point` is a number, a Vec2 or a Vec3.
template <class Point>
struct CurvePoint {
  Point point, derivative;
};

/// A cubic Bezier curve and its derivative at `t`.
///
/// The point is exact at t = 0 and t = 1, and inside the control points' box between them.
/// Reversing the control points and using 1 - t gives the same point, if 1 - t is exact.
/// The usual formula gives neither, so here the sums are symmetric, and clamped to the box.
/// Accuracy: bounds::bezier_cubic_ulps of the largest control point, and for the derivative of 3
/// times the largest step between them. bounds.hpp has the growth for t outside [0, 1].
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] CurvePoint<T> bezier_cubic(T p0, T p1, T p2, T p3, Given<T> t) noexcept;

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] CurvePoint<Vec2<T>> bezier_cubic(Vec2<T> p0, Vec2<T> p1, Vec2<T> p2, Vec2<T> p3,
                                               Given<T> t) noexcept;

template <class T, class = detail::IfScalar<T>>
[[nodiscard]] CurvePoint<Vec3<T>> bezier_cubic(Vec3<T> p0, Vec3<T> p1, Vec3<T> p2, Vec3<T> p3,
                                               Given<T> t) noexcept;

/// What fabrik does when its passes have not reached a reachable target.
enum class FabrikFinish : std::uint8_t {
  closed_form,  ///< From root to tip, turn each bone as little as keeps the target within reach.
  none,         ///< Make up to `iterations` passes and stop.
};

/// `error` is the distance from the written tip to the target, and `iterations` the passes made.
template <class T>
struct FabrikResult {
  Kind kind;
  T error;
  int iterations;
};

#ifdef PLUMBLINE_CXX20
template <class Point>
concept ChainPoint = std::same_as<Point, Vec2<float>> || std::same_as<Point, Vec2<double>> ||
    std::same_as<Point, Vec3<float>> || std::same_as<Point, Vec3<double>>;
#endif

namespace detail {

template <class Point>
using IfChainPoint =
    std::enable_if_t<is_one_of<Point, Vec2<float>, Vec2<double>, Vec3<float>, Vec3<double>>>;

}  // namespace detail

/// Poses the chain `joints` so that its tip is at `target`, and writes the pose to `posed`.
///
/// The root stays exactly, and each bone keeps its length. Backward and forward passes run until
/// the tip is within `tolerance`. After `iterations` passes, or bounds::fabrik_passes if that is
/// fewer, `finish` takes over. With `iterations` = 0 a reachable target leaves the pose as it is.
///
/// The published passes alone stall on a straight chain, divide 0 by 0 for a target on a joint, and
/// take hundreds of passes at full reach. Here a bone with no direction keeps the one that it had,
/// and the finish reaches every reachable target if `tolerance` is at least the bound below.
///
/// Kinds: `reached`, exactly when error <= tolerance; `too_far` and `too_close`, with the nearest
/// pose; `not_converged`. It is `invalid` if there is no joint, if `iterations` or `tolerance` is
/// negative, or if `posed` overlaps `joints` or differs from it in size; `posed` is then untouched.
/// Accuracy: bounds::fabrik_length_ulps for a bone's length and bounds::fabrik_reach_ulps for the
/// distance to the target. Both are of the chain's length plus its root's largest coordinate.
template <class Point, class T = decltype(Point::x), class = detail::IfChainPoint<Point>>
[[nodiscard]] FabrikResult<T> fabrik(Given<SpanOf<const Point>> joints, Point target,
                                     int iterations, Given<T> tolerance, Given<SpanOf<Point>> posed,
                                     FabrikFinish finish = FabrikFinish::closed_form) noexcept;

/// The same for a chain that starts out straight, from `root` toward `target`.
///
/// No length may be negative, and `posed` has one more element than `lengths`.
template <class Point, class T = decltype(Point::x), class = detail::IfChainPoint<Point>>
[[nodiscard]] FabrikResult<T> fabrik(Point root, Given<SpanOf<const T>> lengths, Point target,
                                     int iterations, Given<T> tolerance, Given<SpanOf<Point>> posed,
                                     FabrikFinish finish = FabrikFinish::closed_form) noexcept;

}  // namespace plumbline
