// The pictures of capsules, cylinders, circles and quadratics.

#include <numbers>

#include "report/html/rays.hpp"

namespace plumbline::report::html {
namespace quadrics {
namespace {

using check::V3;
using rays::point_at;
using rays::rough;

/// The straight pieces of a rim, and of a parabola.
constexpr int rim_pieces = 24;
constexpr int curve_pieces = 48;

struct Rod {
  Point a, b;
  Number radius;
  bool round;

  [[nodiscard]] V3 axis() const { return rough(b - a); }

  /// The point of the axis at this share of the way from a to b, or the nearer end.
  [[nodiscard]] Point on_axis(Number share) const {
    return a + (b - a) * (std::isfinite(share) ? std::clamp(share, 0.0L, 1.0L) : 0);
  }

  /// Outward, and of any length.
  [[nodiscard]] Point normal_at(const Point& point) const {
    const Number share = dot(rough(point - a), axis()) / dot(axis(), axis());
    const Point spoke = point - on_axis(share);
    const Number to_cap = std::min(share, 1 - share) * length_of(axis());
    return round || radius - norm(spoke) <= to_cap ? spoke : (b - a) * (2 * share - 1);
  }
};

/// Two of its lines are the outline that is seen along `sight`.
void add_tube(Drawing& d, const Rod& rod, V3 sight) {
  V3 side = cross(rod.axis(), sight);
  for (const V3 other : {V3{1, 0, 0}, V3{0, 1, 0}}) {
    side = side == V3{} ? cross(rod.axis(), other) : side;
  }
  const auto spoke = [&](int piece) {
    const Number angle = 2 * std::numbers::pi_v<Number> * piece / rim_pieces;
    const V3 front = unit_of(cross(rod.axis(), side));
    return point_at((unit_of(side) * std::cos(angle) + front * std::sin(angle)) * rod.radius);
  };

  for (int i = 0; i < rim_pieces; ++i) {
    const Point from = spoke(i);
    const Point to = spoke(i + 1);
    d.scene.faces.push_back({{rod.a + from, rod.b + from, rod.b + to, rod.a + to}, Tone::second});
    for (const Point& end : {rod.a, rod.b}) {
      d.scene.strokes.push_back(
          {end + from, end + to, Tone::second, Reach::segment, Shown::projected});
    }
    if (i % (rim_pieces / 2) == 0) {
      d.scene.strokes.push_back(
          {rod.a + from, rod.b + from, Tone::second, Reach::segment, Shown::projected});
    }
  }
}

/// Seen along the ray, the outline is a radius from the nearest point of the axis, but for a rim.
void add_approach(Drawing& d, const Rod& rod, const Point& origin, const Point& direction) {
  const Point drift = cross(rod.b - rod.a, direction);
  const Number share =
      dot(cross(origin - rod.a, direction), drift).approximate() / dot(drift, drift).approximate();
  const Point nearest = rod.on_axis(share);
  if (rod.round || is_zero(drift) || (share >= 0 && share <= 1)) {
    d.scene.approaches.push_back(
        {origin, "the ray's line", {nearest, nearest, Tone::second}, "the outline", rod.radius});
  }
  if (!is_zero(direction) && dot(nearest - origin, direction).sign() >= 0) {
    d.scene.sight = direction;
  }
}

void draw_ray_rod(Drawing& d, bool round) {
  const Point origin = d.mark("o", Tone::first);
  const Point direction = d.in.point("d").value();
  const Rod rod{d.mark("a", Tone::second), d.mark("b", Tone::second),
                std::max(0.0L, d.in.number("radius").value()), round};
  d.scene.strokes = {{origin, origin + direction, Tone::first, Reach::ray},
                     {rod.a, rod.b, Tone::guide, Reach::segment, Shown::projected}};
  if (!is_zero(rod.b - rod.a)) {
    add_tube(d, rod, rough(direction));
  }
  if (round) {
    d.scene.balls = {{rod.a, rod.radius, Tone::second, Shown::projected},
                     {rod.b, rod.radius, Tone::second, Shown::projected}};
  }
  add_approach(d, rod, origin, direction);

  const auto hit_of = [&](const Values& values) {
    const std::optional<Number> t = values.number("t");
    return t ? std::optional(origin + direction * *t) : std::nullopt;
  };
  if (rays::blames_normal(d)) {
    const Point hit = (hit_of(d.got) ? hit_of(d.got) : hit_of(d.right)).value();
    return rays::compare_normals(d, hit, rod.normal_at(hit),
                                 rod.radius + length_of(rod.axis()) / 4);
  }

  d.compare(hit_of(d.right), hit_of(d.got), "t");
  if (const std::optional<Point> hit = hit_of(d.right); hit && !is_zero(rod.normal_at(*hit))) {
    const Point normal = rod.normal_at(*hit);
    d.scene.sheets.push_back(
        {normal, -dot(normal, *hit), "the surface", Tone::second, Shown::in_section});
    d.scene.section_hint = normal;
  }
}

/// Each point is paired with the nearest of the other list, so the zoom is on one that is missed
/// as well as on one that is false, and their order does not count.
void compare_lists(Drawing& d, const std::vector<Point>& right, const std::vector<Point>& got) {
  const auto nearest = [](const std::vector<Point>& points, const Point& to) {
    return std::ranges::min(points, {}, [&](const Point& point) { return norm(point - to); });
  };
  for (const Point& point : right) {
    d.compare(point, {});
    if (!got.empty()) {
      d.scene.pairs.emplace_back(point, nearest(got, point));
    }
  }
  for (const Point& point : got) {
    d.compare({}, point);
    if (!right.empty()) {
      d.scene.pairs.emplace_back(nearest(right, point), point);
    }
  }
}

/// The point of the second circle that comes nearest to touching the first.
void add_touching_place(Drawing& d, const Ball& first, const Ball& second) {
  const V3 step = rough(second.centre - first.centre);
  const Number distance = length_of(step);
  if (distance == 0 || first.radius <= 0) {
    return;
  }

  const Number sense = std::fabs(distance + second.radius - first.radius) <
                               std::fabs(std::fabs(distance - second.radius) - first.radius)
                           ? 1
                           : -1;
  const V3 spoke = step * (sense * second.radius);
  d.scene.sight = Point{0, 0, 1};
  d.scene.approaches.push_back({second.centre + Point{spoke.x / distance, spoke.y / distance, 0},
                                "circle 2",
                                {first.centre, first.centre, first.tone},
                                "circle 1",
                                first.radius});
}

void draw_circles(Drawing& d) {
  d.scene.balls = {{d.mark("center1", Tone::first), d.in.number("radius1").value(), Tone::first},
                   {d.mark("center2", Tone::second), d.in.number("radius2").value(), Tone::second}};
  add_touching_place(d, d.scene.balls[0], d.scene.balls[1]);
  compare_lists(d, d.right.points("points"), d.got.points("points"));
}

/// Where the curve's corners go: evenly about the places that matter, and ever closer to each, so
/// that a zoom still shows where it crosses.
std::vector<Number> stations_about(const std::vector<Number>& places) {
  const auto [low, high] = std::ranges::minmax(places);
  const Number width = high > low ? high - low : std::max(std::fabs(low), 1.0L);
  std::vector<Number> stations;
  for (int i = 0; i <= curve_pieces; ++i) {
    stations.push_back((low + high) / 2 + width * (1.5L * i / curve_pieces - 0.75L));
  }
  for (const Number place : places) {
    for (int bits = 6; bits < std::numeric_limits<double>::digits; bits += 6) {
      const Number step = std::scalbn(width, -bits);
      stations.insert(stations.end(), {place - step, place + step});
    }
  }
  std::ranges::sort(stations);
  return stations;
}

void draw_parabola(Drawing& d) {
  const Number a = d.in.number("a").value();
  const Number b = d.in.number("b").value();
  const Number c = d.in.number("c").value();
  std::vector<Number> places = d.right.numbers("roots");
  if (places.empty()) {
    places.push_back(a == 0 ? 0 : -b / (2 * a));
  }

  std::vector<Point> curve;
  Number highest = 0;
  for (const Number x : stations_about(places)) {
    curve.push_back({x, (oracle::Exact(a) * x + b) * x + c, 0});
    highest = std::max(highest, std::fabs(curve.back()[1].approximate()));
  }
  const Number width = (curve.back()[0] - curve.front()[0]).approximate();
  for (Point& point : curve) {
    point[1] = point[1] * (highest == 0 ? 1 : width / (2 * highest));
  }

  const Point left{curve.front()[0], 0, 0};
  d.scene.strokes.push_back({left, {curve.back()[0], 0, 0}, Tone::guide, Reach::line});
  d.scene.marks.push_back({left, "y = 0", Tone::guide, Sign::none});
  for (std::size_t i = 1; i < curve.size(); ++i) {
    d.scene.strokes.push_back({curve[i - 1], curve[i], Tone::first});
  }
  compare_lists(d, d.right.points("roots"), d.got.points("roots"));
  d.notes.emplace_back("The curve is y = a x\u00b2 + b x + c, with y scaled to fit.");
}

}  // namespace
}  // namespace quadrics

std::span<const Way> quadrics_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"ray_capsule_3d", "rays", [](Drawing& d) { quadrics::draw_ray_rod(d, true); }},
      {"ray_cylinder_3d", "rays", [](Drawing& d) { quadrics::draw_ray_rod(d, false); }},
      {"circle_circle_2d", "points", quadrics::draw_circles, 2},
      {"quadratic_roots", "points", quadrics::draw_parabola, 2},
  });
  return ways;
}

}  // namespace plumbline::report::html
