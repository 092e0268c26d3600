// The pictures of triangles and boxes that may meet.

#include "oracle/convex.hpp"
#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::collision {
namespace {

using oracle::Convex;
using oracle::Exact;

Convex add_face(Drawing& d, std::initializer_list<const char*> names, Colour colour) {
  const std::vector<Point> corners = add_simplex(d, names, colour);
  d.scene.faces.push_back({corners, colour});
  return {corners};
}

Convex add_box(Drawing& d, const Convex& box, Colour colour) {
  const std::vector<Point> corners = corners_of(box);
  for (const auto& [from, to] : edges_of(box)) {
    d.scene.strokes.push_back({corners[from], corners[to], colour});
  }

  add_box_faces(d, corners, colour);
  return box;
}

/// The corners that reach furthest along a direction.
std::vector<Point> foremost(const Convex& shape, const Point& direction) {
  std::vector<Point> corners = corners_of(shape);
  const auto height = [&](const Point& p) { return dot(direction, p); };
  const Exact top = height(std::ranges::max(corners, {}, height));
  std::erase_if(corners, [&](const Point& p) { return height(p) < top; });
  return corners;
}

/// A direction across the normal. It follows an edge if one will do, which is then seen end on.
Point sight_across(const Point& normal, const Convex& one, const Convex& two) {
  for (const Convex& shape : {one, two, Convex{{}, {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}}}) {
    for (const Point& direction : directions_of(shape)) {
      if (dot(direction, normal).is_zero()) {
        return direction;
      }
    }
  }
  return cross(normal, Point{0, 1, 0});
}

/// Shows the shapes side on to the plane that parts them best, and measures between them.
void add_separation(Drawing& d, const Convex& one, const std::string& one_name, const Convex& two,
                    const std::string& two_name) {
  const oracle::Separation separation = widest_separation(one, two);
  const Point& normal = separation.normal;
  d.scene.sight = sight_across(normal, one, two);
  d.scene.sight_name = "Side on";

  // Of the corners that face each other, the middle one is abreast of the other shape.
  const Point step = normal * (separation.gap.approximate() / dot(normal, normal).approximate());
  std::vector<Point> facing = foremost(two, Point{} - normal);
  for (const Point& corner : foremost(one, normal)) {
    facing.push_back(corner + step);
  }
  const Point sideways = cross(normal, *d.scene.sight);
  const auto place = [&](const Point& p) { return dot(sideways, p); };
  std::ranges::sort(facing, {}, place);
  const auto abreast = [&](const Point& a, const Point& b) { return place(a) == place(b); };
  facing.erase(std::unique(facing.begin(), facing.end(), abreast), facing.end());

  const Point& from = facing[facing.size() / 2];
  d.scene.gap_candidates.push_back({from,
                                    two_name,
                                    {from - step, from - step, Colour::first},
                                    (separation.gap.sign() < 0 ? "clearing " : "") + one_name});
}

void draw_triangles(Drawing& d) {
  Convex one = add_face(d, {"a1", "b1", "c1"}, Colour::first);
  const Convex two = add_face(d, {"a2", "b2", "c2"}, Colour::second);

  // Coplanar triangles touch however far they overlap. A long prism has the gap within their plane.
  const Point normal = cross(one.points[1] - one.points[0], one.points[2] - one.points[0]);
  Number size = 0;
  bool coplanar = !is_zero(normal);
  for (const Mark& mark : d.scene.marks) {
    size = std::max(size, norm(mark.at - one.points[0]));
    coplanar = coplanar && dot(normal, mark.at - one.points[0]).is_zero();
  }
  if (coplanar) {
    one.half_edges.push_back(normal * (4 * size / norm(normal)));
  }

  add_separation(d, one, "triangle 1", two, "triangle 2");
  if (coplanar) {
    d.scene.sight_name = "In their plane";
  }
}

void draw_triangle_box(Drawing& d) {
  const Convex triangle = add_face(d, {"a", "b", "c"}, Colour::first);
  const Point min = d.mark("min", Colour::second);
  const Point max = d.mark("max", Colour::second);
  const Convex box = add_box(d, oracle::box_between(min, max), Colour::second);
  if (min[0] > max[0] || min[1] > max[1] || min[2] > max[2]) {
    d.notes.emplace_back("The box is empty, since min is above max.");
  } else {
    add_separation(d, box, "the box", triangle, "the triangle");
  }
}

void draw_boxes(Drawing& d) {
  const auto box = [&](const std::string& suffix, Colour colour) {
    return add_box(d, {{d.mark("center" + suffix, colour)}, d.in.points("axes" + suffix)}, colour);
  };
  const Convex one = box("1", Colour::first);
  const Convex two = box("2", Colour::second);
  add_separation(d, one, "box 1", two, "box 2");
}

}  // namespace

PictureTable pictures() {
  return {
      {"triangle_triangle_3d", "body", draw_triangles},
      {"triangle_box_3d", "body", draw_triangle_box},
      {"box_box_3d", "body", draw_boxes},
  };
}

}  // namespace plumbline::report::html::collision
