// Closest points of lines and segments in space.
//
// Axis-aligned input is common, and gives zeros and ties that no rounding test can pass. So a
// coordinate that equals an input's is copied, and a distance along an axis is one subtraction.
#pragma once

#include <array>
#include <plumbline/geometry_3d.hpp>

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline::kernels {

/// origin + t direction, with the direction in a stage's numbers.
template <class T, class Direction>
struct Line {
  Vec3<T> origin;
  Direction direction;
};

template <class T, class Direction>
Line(Vec3<T>, Direction) -> Line<T, Direction>;

template <class T>
T coordinate(const Vec3<T>& v, std::size_t axis) {
  return exact::plus_zero(exact::V3{v.x, v.y, v.z}[axis]);
}

/// The length of the part of `offset` along `gap`, which is sqrt(numerator / denominator).
template <class Stage, class Offset, class Gap, class N, class D>
auto gap_length(Stage& stage, const Offset& offset, const Gap& gap, const N& numerator,
                const D& denominator) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (surely_nonzero(gap[axis]) && surely_zero(gap[(axis + 1) % 3]) &&
        surely_zero(gap[(axis + 2) % 3])) {
      const auto length = stage.rounded(offset[axis]);
      return length < 0 ? -length : length;
    }
  }
  return stage.root(numerator, denominator);
}

template <class T>
ClosestPoints<T> swapped(const ClosestPoints<T>& pair) {
  return {pair.kind, pair.t, pair.s, pair.point2, pair.point1, pair.distance};
}

template <class Stage, class T>
ClosestPoints<T> point_to_point(Stage& stage, Vec3<T> p, T s, Vec3<T> q, T t) {
  const auto gap = stage.lift(q) - stage.lift(p);
  const T distance = gap_length(stage, gap, gap, dot(gap, gap), stage.lift(T{1}));
  return {Kind::ok, s, t, as_result(p), as_result(q), distance};
}

template <class Stage, class T, class Direction>
ClosestPoints<T> point_to_line(Stage& stage, Vec3<T> p, T s, const Line<T, Direction>& line) {
  const auto offset = stage.lift(p) - stage.lift(line.origin);
  const auto span = dot(line.direction, line.direction);
  const auto area = cross(offset, line.direction);
  const auto gap = cross(line.direction, area);
  const auto scaled_foot = stage.lift(p) * span - gap;

  const auto foot = [&](std::size_t axis) {
    return surely_zero(line.direction[axis]) ? coordinate(line.origin, axis)
                                             : stage.quotient(scaled_foot[axis], span);
  };
  return {Kind::ok,
          s,
          stage.quotient(dot(offset, line.direction), span),
          as_result(p),
          {foot(0), foot(1), foot(2)},
          gap_length(stage, offset, gap, dot(area, area), span)};
}

/// For lines that are not parallel. `normal` is the cross product of their directions.
template <class Stage, class T, class Direction, class Normal>
ClosestPoints<T> line_to_line(Stage& stage, const Line<T, Direction>& one,
                              const Line<T, Direction>& two, const Normal& normal) {
  const auto offset = stage.lift(two.origin) - stage.lift(one.origin);
  const auto span = dot(normal, normal);
  const auto s = dot(cross(offset, two.direction), normal);
  const auto t = dot(cross(offset, one.direction), normal);
  const auto volume = dot(offset, normal);
  const bool touching = stage.sign(volume) == 0;

  // The other line is level in this coordinate, and so is the gap: both closest points have it.
  const auto pinned = [&](const auto& other, std::size_t axis) {
    return surely_zero(other.direction[axis]) && (touching || surely_zero(normal[axis]));
  };

  // A pinned coordinate gives the parameter by one subtraction and one division.
  const auto parameter_on = [&](const auto& line, const auto& parameter, const auto& other) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (pinned(other, axis) && surely_nonzero(line.direction[axis])) {
        const auto way = stage.lift(other.origin) - stage.lift(line.origin);
        return stage.quotient(way[axis], line.direction[axis]);
      }
    }
    return stage.quotient(parameter, span);
  };

  const auto point_on = [&](const auto& line, const auto& parameter, const auto& other) {
    const auto scaled = stage.lift(line.origin) * span + line.direction * parameter;
    const auto at = [&](std::size_t axis) {
      if (pinned(other, axis)) {
        return coordinate(other.origin, axis);
      }
      return stage.quotient(scaled[axis], span);
    };
    return Vec3<T>{at(0), at(1), at(2)};
  };

  return {touching ? Kind::intersecting : Kind::skew,
          parameter_on(one, s, two),
          parameter_on(two, t, one),
          point_on(one, s, two),
          point_on(two, t, one),
          touching ? T{0} : gap_length(stage, offset, normal, volume * volume, span)};
}

struct LineClosest3d {
  static constexpr int degree = 6;

  template <class Stage, class T>
  static ClosestPoints<T> run(Stage& stage, Vec3<T> o1, Vec3<T> d1, Vec3<T> o2, Vec3<T> d2) {
    if (is_null(d1) || is_null(d2)) {
      return only<ClosestPoints<T>>(Kind::degenerate);
    }

    const Line one{o1, stage.lift(d1)};
    const Line two{o2, stage.lift(d2)};
    const auto normal = cross(one.direction, two.direction);
    if (!stage.is_zero(normal)) {
      return line_to_line(stage, one, two, normal);
    }

    ClosestPoints<T> result = point_to_line(stage, o1, T{0}, two);
    const bool on_it = stage.is_zero(cross(stage.lift(o1) - stage.lift(o2), two.direction));
    result.kind = on_it ? Kind::coincident : Kind::parallel;
    return result;
  }
};

/// The squared distance is convex in (s, t). So clamp the lines' s, find the best t for it, and if
/// that t needs clamping, find the best s for the clamped t. Parallel segments start from s = 0,
/// which makes that the smallest s of a tie.
struct SegmentClosest3d {
  static constexpr int degree = 6;

  template <class Stage, class T>
  static ClosestPoints<T> run(Stage& stage, Vec3<T> p1, Vec3<T> p2, Vec3<T> q1, Vec3<T> q2) {
    const Segment<T> p{p1, p2};
    const Segment<T> q{q1, q2};
    const auto one = line_of(stage, p);
    const auto two = line_of(stage, q);
    const auto normal = cross(one.direction, two.direction);

    Place on_p = Place::start;
    if (!stage.is_zero(normal)) {
      if (const auto joint = shared_endpoint(p, q)) {
        return *joint;
      }
      on_p = place_of_crossing(stage, p, two, normal);
    }

    const Place on_q = on_p == Place::inside
                           ? place_of_crossing(stage, q, one, cross(two.direction, one.direction))
                           : place_of_foot(stage, p.at(on_p), q);
    if (on_q == Place::inside && on_p == Place::inside) {
      ClosestPoints<T> result = line_to_line(stage, one, two, normal);
      result.kind = Kind::ok;
      return result;
    }
    if (on_q == Place::inside) {
      return point_to_line(stage, p.at(on_p), parameter<T>(on_p), two);
    }

    on_p = place_of_foot(stage, q.at(on_q), p);
    if (on_p == Place::inside) {
      return swapped(point_to_line(stage, q.at(on_q), parameter<T>(on_q), one));
    }
    return point_to_point(stage, p.at(on_p), parameter<T>(on_p), q.at(on_q), parameter<T>(on_q));
  }

 private:
  enum class Place : std::uint8_t { start, inside, end };

  template <class T>
  struct Segment {
    Vec3<T> start, end;

    [[nodiscard]] Vec3<T> at(Place place) const { return place == Place::start ? start : end; }
  };

  template <class T>
  static T parameter(Place place) {
    return place == Place::start ? 0 : 1;
  }

  template <class Stage, class T>
  static auto line_of(const Stage& stage, const Segment<T>& segment) {
    return Line{segment.start, stage.lift(segment.end) - stage.lift(segment.start)};
  }

  /// Where a parameter falls, given a measure that has the sign of its excess over an endpoint's.
  template <class Stage, class T, class Excess>
  static Place clamp(Stage& stage, const Segment<T>& segment, const Excess& excess_over) {
    if (stage.sign(excess_over(segment.start)) <= 0) {
      return Place::start;
    }
    return stage.sign(excess_over(segment.end)) >= 0 ? Place::end : Place::inside;
  }

  template <class Stage, class T>
  static Place place_of_foot(Stage& stage, const Vec3<T>& point, const Segment<T>& segment) {
    const auto direction = line_of(stage, segment).direction;
    return clamp(stage, segment, [&](const Vec3<T>& endpoint) {
      return dot(stage.lift(point) - stage.lift(endpoint), direction);
    });
  }

  /// `normal` is the segment's direction crossed with the line's.
  template <class Stage, class T, class Direction, class Normal>
  static Place place_of_crossing(Stage& stage, const Segment<T>& segment,
                                 const Line<T, Direction>& line, const Normal& normal) {
    return clamp(stage, segment, [&](const Vec3<T>& endpoint) {
      return dot(cross(stage.lift(line.origin) - stage.lift(endpoint), line.direction), normal);
    });
  }

  template <class T>
  static std::optional<ClosestPoints<T>> shared_endpoint(const Segment<T>& p, const Segment<T>& q) {
    for (const Place on_p : {Place::start, Place::end}) {
      for (const Place on_q : {Place::start, Place::end}) {
        if (same(p.at(on_p), q.at(on_q))) {
          const Vec3<T> joint = as_result(p.at(on_p));
          return ClosestPoints<T>{Kind::ok, parameter<T>(on_p), parameter<T>(on_q), joint, joint,
                                  0};
        }
      }
    }
    return std::nullopt;
  }
};

}  // namespace plumbline::kernels
