// The shapes that the pictures of several operations share.
#pragma once

#include "report/html/operations/drawing.hpp"

namespace plumbline::report::html {

using MaybePoint = std::optional<Point>;

inline V3 rounded(const Point& p) {
  return {p[0].approximate(), p[1].approximate(), p[2].approximate()};
}
inline Point point_at(V2 p) { return {p.x, p.y, 0}; }
inline Point point_at(V3 v) { return {v.x, v.y, v.z}; }

struct Quaternion {
  Point v;
  oracle::Exact w;

  /// q p q*, which also scales by the square of the quaternion's length.
  [[nodiscard]] Point apply(const Point& p) const {
    return p * (w * w - dot(v, v)) + v * (dot(v, p) * 2) + cross(v, p) * (w * 2);
  }

  [[nodiscard]] Number length() const { return std::sqrt((dot(v, v) + w * w).approximate()); }

  [[nodiscard]] Quaternion then(const Quaternion& next) const {
    return {v * next.w + next.v * w + cross(next.v, v), w * next.w - dot(v, next.v)};
  }
};

using MaybeQuaternion = std::optional<Quaternion>;

inline MaybeQuaternion quaternion_in(const CaseValues& values, std::string_view name) {
  const std::vector<Number> q = values.numbers(name);
  return q.size() == 4 ? MaybeQuaternion({point_of(q), q[3]}) : std::nullopt;
}

struct ParametricLine {
  Point origin, direction;

  [[nodiscard]] std::optional<Point> at(std::optional<Number> t) const {
    return t ? std::optional(origin + direction * *t) : std::nullopt;
  }
};

/// The input's origin "o" and direction "d", each with this suffix. With a length it is an arrow.
ParametricLine add_directed(Drawing& d, const std::string& suffix, Colour colour, Extent extent,
                            std::optional<Number> length = {});

/// Marks both answers' point of this name, or both their points at this parameter of a line.
void compare_field(Drawing& d, const std::string& name, const std::string& what = {});
void compare_parameter(Drawing& d, const ParametricLine& line, const std::string& name);

/// From the origin.
void add_arrow(Drawing& d, const Point& tip, const std::string& label, Colour colour);

/// The outline of a sphere around the origin.
void add_globe(Drawing& d, Number radius);

/// Marks these points of the input, and joins each two.
std::vector<Point> add_simplex(Drawing& d, std::initializer_list<const char*> names, Colour colour);

/// The input's points a, b and c. The second form shows the triangle's plane in a section.
std::array<Point, 3> add_triangle(Drawing& d, Colour colour, Shown edges = Shown::always);
std::array<Point, 3> add_triangle_with_plane(Drawing& d, Colour colour);

/// The point that an answer's barycentric u and v stand for.
MaybePoint point_by_weights(const std::array<Point, 3>& corners, const CaseValues& values);

/// Bit i of a corner's index says at which end of axis i it is.
void add_box_faces(Drawing& d, const std::vector<Point>& corners, Colour colour);

/// For lists in no fixed order. Each point is paired with the nearest of the other list, so the
/// zoom is on one that is missed as well as on one that is false.
void pair_with_nearest(Drawing& d, const std::vector<Point>& right, const std::vector<Point>& got);

}  // namespace plumbline::report::html
