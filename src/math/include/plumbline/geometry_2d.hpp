// Orientation and intersection in the plane. Everything here is rounded (see math.hpp).
// The integer overloads take the whole range of std::int32_t and std::int64_t.
#pragma once

#include <optional>
#include <plumbline/scalar.hpp>
#include <plumbline/types.hpp>

namespace plumbline {

/// `s` is the parameter of `point` on the first line or ray, and `t` on the second.
template <class T>
struct Intersection2d {
  Kind kind;
  T s, t;
  Vec2<T> point;
};

/// `s` and `t` run from 0 to 1 along the segments and belong to `point`.
template <class T>
struct SegmentIntersection {
  Kind kind;
  std::conditional_t<detail::is_integer<T>, double, T> s, t;
  Vec2<T> point, end;
};

/// The sign of (b - a) x (c - a): 1 for a left turn, -1 for a right turn, 0 for points in line.
///
/// Input that is not finite gives 0.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] int orient_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept;

template <class T, class = detail::IfInteger<T>, class = void>
[[nodiscard]] int orient_2d(Vec2<T> a, Vec2<T> b, Vec2<T> c) noexcept;

/// Whether two closed segments share a point, decided without division.
///
/// A segment of zero length is a point. Input that is not finite gives false.
///
/// It takes four exact orientations, and compares boxes for segments in line. Antonio's test takes
/// a zero denominator for collinear, though it also means parallel or no length. Rounding makes it
/// miss shared endpoints, and in integers its products overflow beyond a small range.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] bool segment_test_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept;

template <class T, class = detail::IfInteger<T>, class = void>
[[nodiscard]] bool segment_test_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) noexcept;

/// Where two closed segments meet.
///
/// A segment of zero length is a point, whose parameter is 0.
/// Kinds: `none`; `point`; `overlap`, from `point` to `end` in the direction from p1 to p2.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] SegmentIntersection<T> segment_intersect_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                                          Vec2<T> q2) noexcept;

/// The same, with the point rounded to the nearest grid point, ties to even. s and t are doubles.
template <class T, class = detail::IfInteger<T>, class = void>
[[nodiscard]] SegmentIntersection<T> segment_intersect_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                                          Vec2<T> q2) noexcept;

/// Where the lines o1 + s d1 and o2 + t d2 meet.
///
/// Kinds: `point`; `parallel`; `coincident`; `degenerate`, for a zero direction.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Intersection2d<T> line_intersect_2d(Vec2<T> o1, Vec2<T> d1, Vec2<T> o2,
                                                  Vec2<T> d2) noexcept;

/// Where the lines p1 + s (p2 - p1) and q1 + t (q2 - q1) meet. The differences are not rounded.
///
/// Kinds: as line_intersect_2d.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Intersection2d<T> line_intersect_points_2d(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1,
                                                         Vec2<T> q2) noexcept;

/// The first point along ray 1 that lies on ray 2, with 0 <= s <= s_max and 0 <= t <= t_max.
///
/// Leave a limit out for an endless ray. A negative limit leaves nothing to hit.
/// Kinds: `none`; `point`; `overlap`, if more points follow; `degenerate`, for a zero direction.
template <class T, class = detail::IfScalar<T>>
[[nodiscard]] Intersection2d<T> ray_intersect_2d(Vec2<T> o1, Vec2<T> d1, Vec2<T> o2, Vec2<T> d2,
                                                 Given<std::optional<T>> s_max = {},
                                                 Given<std::optional<T>> t_max = {}) noexcept;

}  // namespace plumbline
