// The pictures of a point of a plane, of a line against a plane, and of three planes.

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::planes {
namespace {

void add_plane(Drawing& d, const Point& normal, const oracle::Exact& offset, std::string label) {
  const auto colour = static_cast<Colour>((d.scene.planes.size() + d.scene.strokes.size()) % 3);
  if (is_zero(normal)) {
    d.notes.push_back("The normal of " + label + " is zero.");
  } else {
    d.scene.planes.push_back({normal, offset, std::move(label), colour});
  }
}

/// A point that should not be there at all is shown by its distance from the planes.
void compare_on_planes(Drawing& d) {
  compare_field(d, "point");
  d.scene.point_near_plane = d.got.point("point");
}

/// Where each two planes cross, since overlapping patches alone give no sense of depth.
void add_creases(Drawing& d, const Point& corner) {
  const std::vector<Plane>& planes = d.scene.planes;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const Point along = cross(planes[i].normal, planes[(i + 1) % planes.size()].normal);
    d.scene.strokes.push_back(
        {corner, corner + along, Colour::guide, Extent::line, Shown::projected});
  }
}

void draw_plane(Drawing& d) {
  std::optional<ParametricLine> line;
  if (d.in.point("d")) {
    line = add_directed(d, "", Colour::first, Extent::line);
  } else {
    d.scene.marks.push_back({{}, "origin", Colour::guide});
  }

  const std::vector<Number> plane = d.in.numbers("plane");
  add_plane(d, point_of(plane), plane.at(3), "the plane");
  d.scene.section_hint = point_of(plane);
  if (line && (d.wrong_output == "t" || (d.got.number("t") && !d.got.point("point")))) {
    compare_parameter(d, *line, "t");
  } else {
    compare_on_planes(d);
  }
}

void draw_three_planes(Drawing& d) {
  for (std::size_t i = 0; i < 3; ++i) {
    const std::string label = fmt::format("plane {}", i);
    if (d.in.point("planes")) {
      const std::vector<Number> plane = d.in.items("planes").at(i);
      add_plane(d, point_of(plane), plane.at(3), label);
    } else {
      const Point normal = d.in.points("normals").at(i);
      add_plane(d, normal, -dot(normal, d.in.points("points").at(i)), label);
    }
  }
  compare_on_planes(d);
  if (const std::optional<Point> corner = d.right.point("point")) {
    add_creases(d, *corner);
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"line_plane_3d", "planes", draw_plane},
      {"plane_point", "planes", draw_plane},
      {"three_planes", "planes", draw_three_planes},
      {"three_planes_points", "planes", draw_three_planes},
  };
}

}  // namespace plumbline::report::html::planes
