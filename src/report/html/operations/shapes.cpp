#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html {

ParametricLine add_directed(Drawing& d, const std::string& suffix, Colour colour, Extent extent,
                            std::optional<Number> length) {
  ParametricLine line{d.mark("o" + suffix, colour), d.in.point("d" + suffix).value()};
  d.scene.strokes.push_back(
      {line.origin, *line.at(length.value_or(1)), colour, length ? Extent::arrow : extent});
  return line;
}

void compare_field(Drawing& d, const std::string& name, const std::string& what) {
  d.compare(d.right.point(name), d.got.point(name), what);
  if (d.right.point(name) && d.got.is_not_finite(name)) {
    d.mark_not_finite(*d.right.point(name), name);
  }
}

void compare_parameter(Drawing& d, const ParametricLine& line, const std::string& name) {
  d.compare(line.at(d.right.number(name)), line.at(d.got.number(name)), name);
}

void add_arrow(Drawing& d, const Point& tip, const std::string& label, Colour colour) {
  d.scene.strokes.push_back({{}, tip, colour, Extent::arrow});
  d.scene.marks.push_back({tip, label, colour, Symbol::none});
}

void add_globe(Drawing& d, Number radius) {
  d.scene.balls.push_back({{}, radius, Colour::guide, Shown::projected});
}

std::vector<Point> add_simplex(Drawing& d, std::initializer_list<const char*> names,
                               Colour colour) {
  std::vector<Point> corners;
  for (const char* name : names) {
    const Point corner = d.mark(name, colour);
    for (const Point& other : corners) {
      d.scene.strokes.push_back({other, corner, colour, Extent::segment, Shown::projected});
    }
    corners.push_back(corner);
  }
  return corners;
}

std::array<Point, 3> add_triangle(Drawing& d, Colour colour, Shown edges) {
  std::array corners{d.mark("a", colour), d.mark("b", colour), d.mark("c", colour)};
  d.scene.faces.push_back({{corners.begin(), corners.end()}, colour});
  for (std::size_t i = 0; i < 3; ++i) {
    d.scene.strokes.push_back({corners[i], corners[(i + 1) % 3], colour, Extent::segment, edges});
  }
  return corners;
}

std::array<Point, 3> add_triangle_with_plane(Drawing& d, Colour colour) {
  std::array corners = add_triangle(d, colour, Shown::projected);
  const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (!is_zero(normal)) {
    d.scene.planes.push_back(
        {normal, -dot(normal, corners[0]), "plane abc", colour, Shown::in_section});
    d.scene.section_hint = normal;
  }
  return corners;
}

MaybePoint point_by_weights(const std::array<Point, 3>& corners, const CaseValues& values) {
  if (!values.number("u") || !values.number("v")) {
    return std::nullopt;
  }
  return corners[0] + (corners[1] - corners[0]) * *values.number("u") +
         (corners[2] - corners[0]) * *values.number("v");
}

void add_box_faces(Drawing& d, const std::vector<Point>& corners, Colour colour) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    for (const unsigned base : {0U, 1U << axis}) {
      d.scene.faces.push_back(
          {{corners.at(base), corners.at(base | u), corners.at(base | u | v), corners.at(base | v)},
           colour});
    }
  }
}

void pair_with_nearest(Drawing& d, const std::vector<Point>& right, const std::vector<Point>& got) {
  if (right.empty() || got.empty()) {
    return;
  }

  const auto nearest = [](const std::vector<Point>& points, const Point& to) {
    return std::ranges::min(points, {}, [&](const Point& point) { return norm(point - to); });
  };
  for (const Point& point : right) {
    d.scene.pairs.emplace_back(point, nearest(got, point));
  }
  for (const Point& point : got) {
    d.scene.pairs.emplace_back(nearest(right, point), point);
  }
}

}  // namespace plumbline::report::html
