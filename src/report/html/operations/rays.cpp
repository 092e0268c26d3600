// The pictures of a ray against a triangle, a box, a sphere, a capsule or a cylinder.

#include <numbers>

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::rays {
namespace {

/// The straight pieces of a drawn circle.
constexpr int rim_pieces = 24;

/// Whether the finding is about the hit's normal, and not about its place.
bool is_about_normal(const Drawing& d) {
  return d.wrong_output == "normal" || d.check == "unit_normal" || d.check == "perpendicular" ||
         d.check == "outward";
}

/// Both normals, as arrows of this `length` for a unit. `surface` is the normal's line at the hit,
/// for a right answer that leaves it out.
void compare_normals(Drawing& d, const Point& hit, const Point& surface, Number length) {
  const Point got = d.got.point("normal").value();
  Point right = d.right.point("normal").value_or(surface);
  if (!d.right.point("normal") && !is_zero(got)) {
    const bool agrees = dot(right, got).sign() >= 0;
    right = d.check == "perpendicular" ? right * (agrees ? 1 : -1)
                                       : got * (d.check == "outward" ? -1 : 1);
  }

  d.scene.marks.push_back({hit, "hit", Colour::guide});
  const auto tip_of = [&](const Point& step, Colour colour) {
    d.scene.strokes.push_back({hit, hit + step, colour, Extent::arrow});
    return hit + step;
  };
  const Point wrong_tip = tip_of(got * length, Colour::wrong);
  d.compare(is_zero(right) ? std::optional<Point>()
                           : tip_of(right * (length / norm(right)), Colour::right),
            wrong_tip, "normal");
}

ParametricLine add_ray(Drawing& d) {
  ParametricLine ray = add_directed(d, "", Colour::first, Extent::ray);
  if (!is_zero(ray.direction)) {
    d.scene.sight = ray.direction;
  }
  return ray;
}

/// From the ray to each edge that has been drawn. If they are all behind the ray's origin, a look
/// along the ray would mislead, and so there is none.
void add_outline_gaps(Drawing& d, const ParametricLine& ray) {
  bool ahead = false;
  for (const Stroke& edge : d.scene.strokes) {
    if (edge.colour == Colour::second) {
      d.scene.gap_candidates.push_back({ray.origin, "the ray's line", edge, "the outline"});
      ahead = ahead || dot(edge.a - ray.origin, ray.direction).approximate() >= 0 ||
              dot(edge.b - ray.origin, ray.direction).approximate() >= 0;
    }
  }
  if (!ahead) {
    d.scene.sight.reset();
  }
}

/// Where the subject's normal belongs.
Point hit_on(const Drawing& d, const ParametricLine& ray, const std::string& name) {
  return ray.at(d.got.number(name) ? d.got.number(name) : d.right.number(name)).value();
}

void draw_ray_triangle(Drawing& d) {
  const ParametricLine ray = add_ray(d);
  const std::array<Point, 3> corners = add_triangle_with_plane(d, Colour::second);
  add_outline_gaps(d, ray);

  // A ray that starts on the plane or leads away from it is decided by its origin.
  const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Number closing_speed = dot(normal, ray.direction).approximate();
  if (closing_speed != 0 &&
      dot(normal, corners[0] - ray.origin).approximate() / closing_speed <= 0) {
    d.scene.sight.reset();
    d.scene.point_near_plane = ray.origin;
  }

  if (is_about_normal(d)) {
    const Number size = std::max(norm(corners[1] - corners[0]), norm(corners[2] - corners[0]));
    compare_normals(d, hit_on(d, ray, "t"), normal, size / 2);
  } else if (d.wrong_output == "u" || d.wrong_output == "v") {
    d.compare(point_by_weights(corners, d.right), point_by_weights(corners, d.got), "u, v");
  } else {
    compare_parameter(d, ray, "t");
  }
}

void draw_ray_box(Drawing& d) {
  const ParametricLine ray = add_ray(d);
  const std::array bounds{d.mark("min", Colour::second), d.mark("max", Colour::second)};
  std::vector<Point> corners(8);
  for (unsigned bits = 0; bits < corners.size(); ++bits) {
    corners[bits] = {bounds[bits & 1][0], bounds[bits >> 1 & 1][1], bounds[bits >> 2][2]};
  }
  add_box_faces(d, corners, Colour::second);
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    for (const unsigned side : {0U, 1U}) {
      Point normal{};
      normal[axis] = 1;
      d.scene.planes.push_back({normal, -bounds[side][axis],
                                fmt::format("{}.{}", side == 0 ? "min" : "max", "xyz"[axis]),
                                Colour::second, Shown::in_section});
    }
    for (const unsigned base : {0U, u, v, u | v}) {
      d.scene.strokes.push_back({corners[base], corners[base | 1U << axis], Colour::second,
                                 Extent::segment, Shown::projected});
    }
  }
  add_outline_gaps(d, ray);
  if (is_about_normal(d)) {
    const Point hit = hit_on(d, ray, "t_enter");
    const Plane face = std::ranges::min(d.scene.planes, {}, [&](const Plane& plane) {
      return abs(dot(plane.normal, hit) + plane.offset);
    });
    const bool low = dot(face.normal, hit * 2 - bounds[0] - bounds[1]).sign() < 0;
    compare_normals(d, hit, face.normal * (low ? -1 : 1), norm(bounds[1] - bounds[0]) / 3);
  } else {
    compare_parameter(d, ray, d.wrong_output == "t_exit" ? "t_exit" : "t_enter");
  }
}

void draw_ray_sphere(Drawing& d) {
  const ParametricLine ray = add_ray(d);
  const Point centre = d.mark("center", Colour::second);
  const Number radius = d.in.number("radius").value();
  d.scene.balls.push_back({centre, radius, Colour::second});
  d.scene.gap_candidates.push_back(
      {ray.origin, "the ray's line", {centre, centre, Colour::second}, "the outline", radius});
  d.scene.section_hint = centre - ray.origin;
  if (dot(centre - ray.origin, ray.direction).approximate() < 0) {
    d.scene.sight.reset();
  }
  if (is_about_normal(d)) {
    const Point hit = hit_on(d, ray, "t");
    compare_normals(d, hit, hit - centre, radius);
  } else {
    compare_parameter(d, ray, "t");
  }
}

/// A capsule if it is `round`, and else a cylinder.
struct Rod {
  Point a, b;
  Number radius;
  bool round;

  [[nodiscard]] V3 axis() const { return rounded(b - a); }

  /// The point of the axis at this share of the way from a to b, or the nearer end.
  [[nodiscard]] Point on_axis(Number share) const {
    return a + (b - a) * (std::isfinite(share) ? std::clamp(share, 0.0L, 1.0L) : 0);
  }

  /// Outward, and of any length.
  [[nodiscard]] Point normal_at(const Point& point) const {
    const Number share = dot(rounded(point - a), axis()) / dot(axis(), axis());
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
    d.scene.faces.push_back({{rod.a + from, rod.b + from, rod.b + to, rod.a + to}, Colour::second});
    for (const Point& end : {rod.a, rod.b}) {
      d.scene.strokes.push_back(
          {end + from, end + to, Colour::second, Extent::segment, Shown::projected});
    }
    if (i % (rim_pieces / 2) == 0) {
      d.scene.strokes.push_back(
          {rod.a + from, rod.b + from, Colour::second, Extent::segment, Shown::projected});
    }
  }
}

/// Seen along the ray, the outline is a radius from the nearest point of the axis, but for a rim.
void add_rod_gap(Drawing& d, const Rod& rod, const Point& origin, const Point& direction) {
  const Point drift = cross(rod.b - rod.a, direction);
  const Number share =
      dot(cross(origin - rod.a, direction), drift).approximate() / dot(drift, drift).approximate();
  const Point nearest = rod.on_axis(share);
  if (rod.round || is_zero(drift) || (share >= 0 && share <= 1)) {
    d.scene.gap_candidates.push_back(
        {origin, "the ray's line", {nearest, nearest, Colour::second}, "the outline", rod.radius});
  }
  if (!is_zero(direction) && dot(nearest - origin, direction).sign() >= 0) {
    d.scene.sight = direction;
  }
}

void draw_ray_rod(Drawing& d, bool round) {
  const Point origin = d.mark("o", Colour::first);
  const Point direction = d.in.point("d").value();
  const Rod rod{d.mark("a", Colour::second), d.mark("b", Colour::second),
                std::max(0.0L, d.in.number("radius").value()), round};
  d.scene.strokes = {{origin, origin + direction, Colour::first, Extent::ray},
                     {rod.a, rod.b, Colour::guide, Extent::segment, Shown::projected}};
  if (!is_zero(rod.b - rod.a)) {
    add_tube(d, rod, rounded(direction));
  }
  if (round) {
    d.scene.balls = {{rod.a, rod.radius, Colour::second, Shown::projected},
                     {rod.b, rod.radius, Colour::second, Shown::projected}};
  }
  add_rod_gap(d, rod, origin, direction);

  const auto hit_of = [&](const CaseValues& values) {
    const std::optional<Number> t = values.number("t");
    return t ? std::optional(origin + direction * *t) : std::nullopt;
  };
  if (is_about_normal(d)) {
    const Point hit = (hit_of(d.got) ? hit_of(d.got) : hit_of(d.right)).value();
    return compare_normals(d, hit, rod.normal_at(hit), rod.radius + length_of(rod.axis()) / 4);
  }

  d.compare(hit_of(d.right), hit_of(d.got), "t");
  if (const std::optional<Point> hit = hit_of(d.right); hit && !is_zero(rod.normal_at(*hit))) {
    const Point normal = rod.normal_at(*hit);
    d.scene.planes.push_back(
        {normal, -dot(normal, *hit), "the surface", Colour::second, Shown::in_section});
    d.scene.section_hint = normal;
  }
}

}  // namespace

PictureTable pictures() {
  return {
      {"ray_triangle_3d", "rays", draw_ray_triangle},
      {"ray_box_3d", "rays", draw_ray_box},
      {"ray_sphere_3d", "rays", draw_ray_sphere},
      {"ray_capsule_3d", "rays", [](Drawing& d) { draw_ray_rod(d, true); }},
      {"ray_cylinder_3d", "rays", [](Drawing& d) { draw_ray_rod(d, false); }},
  };
}

}  // namespace plumbline::report::html::rays
