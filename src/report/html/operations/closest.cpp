// The pictures of closest points, barycentric weights and the distance between convex bodies.

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::closest {
namespace {

/// Finding a hull's edges takes the fourth power of this in time. Larger bodies show as points.
constexpr std::size_t most_outlined = 16;

/// Marks both closest points, and joins each to `from`.
void compare_closest(Drawing& d, const Point& from, const std::optional<Point>& right,
                     const std::optional<Point>& got, const std::string& what = {}) {
  d.compare(right, got, what);
  if (right) {
    d.scene.strokes.push_back({from, *right, Colour::right});
  }
  if (got) {
    d.scene.strokes.push_back({from, *got, Colour::wrong});
  }
}

/// A distance has no place in the scene, so it is put in words.
void write_distances(Drawing& d) {
  if (d.wrong_output == "distance" || d.check == "true_distance" ||
      (d.wrong_output.empty() && !d.got.point("point") && !d.got.point("point1") &&
       d.check != "kind")) {
    d.wrong_output = "distance";
    d.write_wrong_number();
  }
}

void draw_on_segment(Drawing& d) {
  const Point a = d.mark("a", Colour::first);
  const Point b = d.mark("b", Colour::first);
  const Point p = d.mark("p", Colour::second);
  d.scene.strokes.push_back({a, b, Colour::first});

  const std::optional<Number> t = d.got.number("t");
  if (t && (d.wrong_output == "t" || !d.got.point("point"))) {
    compare_closest(d, p, a + (b - a) * d.right.number("t").value(), a + (b - a) * *t, "t");
  } else {
    compare_closest(d, p, d.right.point("point"), d.got.point("point"));
  }
  write_distances(d);
}

void draw_on_triangle(Drawing& d) {
  add_triangle(d, Colour::first);
  compare_closest(d, d.mark("p", Colour::second), d.right.point("point"), d.got.point("point"));
  write_distances(d);
}

void draw_weights(Drawing& d) {
  const std::array<Point, 3> corners = add_triangle(d, Colour::first);
  compare_closest(d, d.mark("p", Colour::second), point_by_weights(corners, d.right),
                  point_by_weights(corners, d.got), "u, v");
  d.notes.emplace_back("Each answer is drawn at a + u (b - a) + v (c - a).");

  // On a thin triangle, weights that are far off can still name nearly the same point.
  if (!d.wrong_output.empty()) {
    d.write_wrong_number();
  }
}

/// Whether the segment between two of the points is an edge of their hull. Seen along an edge, the
/// other points fit in less than a half turn, which starts at one of them.
bool is_hull_edge(const std::vector<Point>& points, const Point& from, const Point& to) {
  const Point edge = to - from;
  std::vector<Point> spokes;
  for (const Point& point : points) {
    if (Point spoke = cross(edge, point - from); !is_zero(spoke)) {
      spokes.push_back(std::move(spoke));
    }
  }

  const auto starts_the_fan = [&](const Point& first) {
    return std::all_of(spokes.begin(), spokes.end(), [&](const Point& other) {
      const int turn = dot(cross(first, other), edge).sign();
      return turn > 0 || (turn == 0 && dot(first, other).sign() > 0);
    });
  };
  return !is_zero(edge) &&
         (spokes.empty() || std::any_of(spokes.begin(), spokes.end(), starts_the_fan));
}

void add_body(Drawing& d, const std::string& name, Colour colour) {
  const std::vector<Point> points = d.in.points(name);
  for (std::size_t j = 0; j < points.size(); ++j) {
    d.scene.marks.push_back({points[j], j == 0 ? name + "[0]" : "", colour});
    for (std::size_t i = 0; i < j && points.size() <= most_outlined; ++i) {
      if (is_hull_edge(points, points[i], points[j])) {
        d.scene.strokes.push_back({points[i], points[j], colour});
      }
    }
  }
}

/// A gap is often too narrow for the first view, and is then shown edge on.
void add_gap(Drawing& d, const Point& one, const Point& two) {
  d.notes.push_back("The bodies are " + rough_text(d.right.number("distance").value()) + " apart.");
  if (const Point gap = two - one; d.check == "kind" && !is_zero(gap)) {
    d.scene.planes.push_back({gap, -dot(gap, one), "body 1", Colour::first, Shown::in_section});
    d.scene.point_near_plane = two;
  }
}

void draw_bodies(Drawing& d) {
  add_body(d, "points1", Colour::first);
  add_body(d, "points2", Colour::second);
  for (const auto& [values, colour] :
       {std::pair(&d.right, Colour::right), {&d.got, Colour::wrong}}) {
    const std::optional<Point> one = values->point("point1");
    const std::optional<Point> two = values->point("point2");
    for (const std::optional<Point>& end : {one, two}) {
      if (end) {
        d.scene.marks.push_back({*end, "", colour});
      }
    }
    if (one && two) {
      d.scene.strokes.push_back({*one, *two, colour});
    }
  }

  write_distances(d);
  if (d.right.word("kind") == "apart") {
    add_gap(d, d.right.point("point1").value(), d.right.point("point2").value());
  }
  d.notes.emplace_back("The rings mark one right answer, and there may be others.");
}

}  // namespace

PictureTable pictures() {
  return {
      {"closest_point_segment_3d", "segments", draw_on_segment},
      {"closest_point_triangle_3d", "planes", draw_on_triangle},
      {"barycentric_3d", "planes", draw_weights},
      {"convex_distance_3d", "body", draw_bodies},
  };
}

}  // namespace plumbline::report::html::closest
