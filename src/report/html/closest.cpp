// The pictures of closest points, barycentric weights and the distance between convex bodies.

#include "report/html/drawing.hpp"

namespace plumbline::report::html {
namespace closest {
namespace {

/// Finding a hull's edges takes the fourth power of this in time. Larger bodies show as points.
constexpr std::size_t most_outlined = 16;

/// Marks both answers, each at the end of its way from `from`.
void compare_feet(Drawing& d, const Point& from, const std::optional<Point>& right,
                  const std::optional<Point>& got, const std::string& what = {}) {
  d.compare(right, got, what);
  if (right) {
    d.scene.strokes.push_back({from, *right, Tone::right});
  }
  if (got) {
    d.scene.strokes.push_back({from, *got, Tone::wrong});
  }
}

/// A distance has no place in the scene, so it is put in words.
void write_distances(Drawing& d) {
  if (d.blamed == "distance" || d.check == "true_distance" ||
      (d.blamed.empty() && !d.got.point("point") && !d.got.point("point1") && d.check != "kind")) {
    d.blamed = "distance";
    d.write_blamed_number();
  }
}

void draw_segment_foot(Drawing& d) {
  const Point a = d.mark("a", Tone::first);
  const Point b = d.mark("b", Tone::first);
  const Point p = d.mark("p", Tone::second);
  d.scene.strokes.push_back({a, b, Tone::first});

  const std::optional<Number> t = d.got.number("t");
  if (t && (d.blamed == "t" || !d.got.point("point"))) {
    compare_feet(d, p, a + (b - a) * d.right.number("t").value(), a + (b - a) * *t, "t");
  } else {
    compare_feet(d, p, d.right.point("point"), d.got.point("point"));
  }
  write_distances(d);
}

std::array<Point, 3> add_face(Drawing& d) {
  std::array corners{d.mark("a", Tone::first), d.mark("b", Tone::first), d.mark("c", Tone::first)};
  d.scene.faces.push_back({{corners.begin(), corners.end()}, Tone::first});
  for (std::size_t i = 0; i < 3; ++i) {
    d.scene.strokes.push_back({corners[i], corners[(i + 1) % 3], Tone::first});
  }
  return corners;
}

void draw_triangle_foot(Drawing& d) {
  add_face(d);
  compare_feet(d, d.mark("p", Tone::second), d.right.point("point"), d.got.point("point"));
  write_distances(d);
}

void draw_weights(Drawing& d) {
  const std::array<Point, 3> corners = add_face(d);
  const auto weighted = [&](const Values& values) -> std::optional<Point> {
    if (!values.number("u") || !values.number("v")) {
      return {};
    }
    return corners[0] + (corners[1] - corners[0]) * *values.number("u") +
           (corners[2] - corners[0]) * *values.number("v");
  };
  compare_feet(d, d.mark("p", Tone::second), weighted(d.right), weighted(d.got), "u, v");
  d.notes.emplace_back("Each answer is drawn at a + u (b - a) + v (c - a).");

  // On a thin triangle, weights that are far off can still name nearly the same point.
  if (!d.blamed.empty()) {
    d.write_blamed_number();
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

void add_body(Drawing& d, const std::string& name, Tone tone) {
  const std::vector<Point> points = d.in.points(name);
  for (std::size_t j = 0; j < points.size(); ++j) {
    d.scene.marks.push_back({points[j], j == 0 ? name + "[0]" : "", tone});
    for (std::size_t i = 0; i < j && points.size() <= most_outlined; ++i) {
      if (is_hull_edge(points, points[i], points[j])) {
        d.scene.strokes.push_back({points[i], points[j], tone});
      }
    }
  }
}

/// A gap is often too narrow for the first view, and is then shown edge on.
void add_gap(Drawing& d, const Point& one, const Point& two) {
  d.notes.push_back("The bodies are " + rough_text(d.right.number("distance").value()) + " apart.");
  if (const Point gap = two - one; d.check == "kind" && !is_zero(gap)) {
    d.scene.sheets.push_back({gap, -dot(gap, one), "body 1", Tone::first, Shown::in_section});
    d.scene.suspect = two;
  }
}

void draw_bodies(Drawing& d) {
  add_body(d, "points1", Tone::first);
  add_body(d, "points2", Tone::second);
  for (const auto& [values, tone] : {std::pair(&d.right, Tone::right), {&d.got, Tone::wrong}}) {
    const std::optional<Point> one = values->point("point1");
    const std::optional<Point> two = values->point("point2");
    for (const std::optional<Point>& end : {one, two}) {
      if (end) {
        d.scene.marks.push_back({*end, "", tone});
      }
    }
    if (one && two) {
      d.scene.strokes.push_back({*one, *two, tone});
    }
  }

  write_distances(d);
  if (d.right.word("kind") == "apart") {
    add_gap(d, d.right.point("point1").value(), d.right.point("point2").value());
  }
  d.notes.emplace_back("The rings mark one right answer, and there may be others.");
}

}  // namespace
}  // namespace closest

std::span<const Way> closest_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"closest_point_segment_3d", "segments", closest::draw_segment_foot},
      {"closest_point_triangle_3d", "planes", closest::draw_triangle_foot},
      {"barycentric_3d", "planes", closest::draw_weights},
      {"convex_distance_3d", "body", closest::draw_bodies},
  });
  return ways;
}

}  // namespace plumbline::report::html
