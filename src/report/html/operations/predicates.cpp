// The pictures of the orientation tests, and of a point against a circle or a sphere.

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::predicates {
namespace {

using oracle::Exact;

void draw_orientation_2d(Drawing& d) {
  const Point a = d.mark("a", Colour::first);
  const Point b = d.mark("b", Colour::first);
  const Point c = d.mark("c", Colour::second);
  d.scene.strokes = {{a, b, Colour::guide, Extent::line},
                     {a, b, Colour::guide, Extent::ray},
                     {a, b, Colour::first}};
  d.scene.gap_candidates.push_back({c, "c", d.scene.strokes.front(), "line ab"});
  d.notes.emplace_back(
      "The sign is 1 if c is to the left of the line from a to b, and 0 if it is in line.");
}

void draw_orientation_3d(Drawing& d) {
  add_triangle_with_plane(d, Colour::first);
  d.scene.point_near_plane = d.mark("d", Colour::second);
  d.notes.emplace_back("Seen edge on, the sign is 1 above the plane and -1 below it.");
}

/// A circle or a sphere this many times the size of its points would leave them one dot.
constexpr Number widest_ball = 8;

/// A circle or a sphere, and where it is nearest to a point.
struct Circumsphere {
  Point centre;
  Number radius;
  Point nearest, outward;
};

/// Through `origin` and the ends of three steps from it, whose squared lengths are `squares`.
/// Empty if the steps span no volume. The step to `nearest` comes from the point's exact power, so
/// it is right however small it is.
std::optional<Circumsphere> sphere_through(const Point& origin, const std::array<Point, 3>& steps,
                                           const Point& squares, const Point& point) {
  Point to_centre{};
  for (std::size_t i = 0; i < 3; ++i) {
    to_centre = to_centre + cross(steps[(i + 1) % 3], steps[(i + 2) % 3]) * squares[i];
  }
  const Exact volume = dot(steps[0], cross(steps[1], steps[2]));
  if (volume.is_zero()) {
    return std::nullopt;
  }

  // The centre is origin + to_centre / divisor.
  to_centre = to_centre * volume.sign();
  const Exact divisor = abs(volume) * 2;
  const Point step = point - origin;
  const Point from_centre = step * divisor - to_centre;
  const Point outward = is_zero(from_centre) ? Point{1, 0, 0} : from_centre;

  const Exact power = dot(step, step) * divisor - dot(step, to_centre) * 2;
  const Number gap = power.approximate() / (norm(from_centre) + norm(to_centre));
  return Circumsphere{origin + to_centre * (1 / divisor.approximate()),
                      norm(to_centre) / divisor.approximate(),
                      point - outward * (gap / norm(outward)), outward};
}

/// False if it is too large to show.
bool add_ball(Drawing& d, const Circumsphere& sphere) {
  Number size = 0;
  for (const Mark& mark : d.scene.marks) {
    size = std::max(size, norm(mark.at - d.scene.marks.front().at));
  }
  if (sphere.radius <= widest_ball * size) {
    d.scene.balls.push_back({sphere.centre, sphere.radius, Colour::first, Shown::projected});
  }
  return !d.scene.balls.empty();
}

void draw_incircle(Drawing& d) {
  const std::vector<Point> p = add_simplex(d, {"a", "b", "c"}, Colour::first);
  const Point point = d.mark("d", Colour::second);
  const Point u = p[1] - p[0];
  const Point v = p[2] - p[0];
  const auto circle = sphere_through(p[0], {u, v, {0, 0, 1}}, {dot(u, u), dot(v, v), 0}, point);
  if (!circle) {
    d.notes.emplace_back("The points a, b and c are in line, so the sign tells d's side of them.");
    return;
  }

  const Point& nearest = circle->nearest;
  d.scene.gap_candidates.push_back({point, "d", {nearest, nearest, Colour::first}, "the circle"});
  d.notes.push_back(fmt::format("With a, b and c in this order, the sign is {} inside the circle.",
                                cross(u, v)[2].sign()));
  if (!add_ball(d, *circle)) {
    const Point along = cross(circle->outward, Point{0, 0, 1});
    d.scene.strokes.push_back({nearest, nearest + along, Colour::guide, Extent::line});
    d.notes.emplace_back("The circle is too large to show. The long line is its tangent.");
  }
}

void draw_insphere(Drawing& d) {
  const std::vector<Point> p = add_simplex(d, {"a", "b", "c", "d"}, Colour::first);
  const Point point = d.mark("e", Colour::second);
  const Point u = p[1] - p[0];
  const Point v = p[2] - p[0];
  const Point w = p[3] - p[0];
  const auto sphere = sphere_through(p[0], {u, v, w}, {dot(u, u), dot(v, v), dot(w, w)}, point);
  if (!sphere) {
    d.notes.emplace_back("The points a, b, c and d are in one plane.");
    return;
  }

  d.scene.point_near_plane = point;
  d.scene.planes.push_back({sphere->outward, -dot(sphere->outward, sphere->nearest),
                            "the sphere's surface", Colour::first, Shown::in_section});
  d.notes.push_back(
      fmt::format("With a, b, c and d in this order, the sign is {} inside the sphere. Seen edge "
                  "on, the inside is below.",
                  dot(u, cross(v, w)).sign()));
  if (!add_ball(d, *sphere)) {
    d.notes.emplace_back("The sphere is too large to show.");
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"orient_2d", "segments", draw_orientation_2d, 2},
      {"orient_3d", "planes", draw_orientation_3d},
      {"incircle_2d", "segments", draw_incircle, 2},
      {"insphere_3d", "planes", draw_insphere},
  };
}

}  // namespace plumbline::report::html::predicates
