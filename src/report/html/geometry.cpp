// The pictures of segments, lines, rays, planes and bodies.

#include "check/model/slabs.hpp"
#include "report/html/rays.hpp"

namespace plumbline::report::html {
namespace {

struct Track {
  Point origin, direction;

  [[nodiscard]] std::optional<Point> at(std::optional<Number> t) const {
    return t ? std::optional(origin + direction * *t) : std::nullopt;
  }
};

Track add_between(Drawing& d, const std::string& name, Tone tone, Reach reach) {
  const Point a = d.mark(name + "1", tone);
  const Point b = d.mark(name + "2", tone);
  d.scene.strokes.push_back({a, b, tone, reach});
  return {a, b - a};
}

Track add_directed(Drawing& d, const std::string& suffix, Tone tone, Reach reach,
                   std::optional<Number> length = {}) {
  Track track{d.mark("o" + suffix, tone), d.in.point("d" + suffix).value()};
  d.scene.strokes.push_back(
      {track.origin, *track.at(length.value_or(1)), tone, length ? Reach::arrow : reach});
  return track;
}

void compare_field(Drawing& d, const std::string& name, const std::string& what = {}) {
  d.compare(d.right.point(name), d.got.point(name), what);
  if (d.right.point(name) && d.got.is_lost(name)) {
    d.mark_lost(*d.right.point(name), name);
  }
}

void compare_parameter(Drawing& d, const Track& track, const std::string& name) {
  d.compare(track.at(d.right.number(name)), track.at(d.got.number(name)), name);
}

/// Two segments or rays that do not cross are nearest at an end of one of them.
void add_approaches(Drawing& d, const Stroke& from, const std::array<std::string, 2>& ends,
                    const Stroke& to, const std::string& name) {
  d.scene.approaches.push_back({from.a, ends[0], to, name});
  if (from.reach <= Reach::arrow) {
    d.scene.approaches.push_back({from.b, ends[1], to, name});
  }
}

/// By their points, unless it is a parameter that is wrong or the subject gives nothing else.
void compare_on_tracks(Drawing& d, const Track& first, const Track& second) {
  const bool only_parameters = d.got.number("s") && !d.got.point("point") && !d.got.point("point1");
  if (d.blamed == "t") {
    compare_parameter(d, second, "t");
  } else if (d.blamed == "s" || only_parameters) {
    compare_parameter(d, first, "s");
  } else if (d.blamed == "point" || d.blamed == "point1" || d.blamed == "point2") {
    compare_field(d, d.blamed, d.scene.flat ? "" : d.blamed);
  } else if (d.scene.flat) {
    compare_field(d, "point");
    compare_field(d, "end", "end");
  } else {
    compare_field(d, "point1", "point1");
    compare_field(d, "point2", "point2");
  }

  for (const auto& [values, tone] : {std::pair(&d.right, Tone::right), {&d.got, Tone::wrong}}) {
    if (values->point("point1") && values->point("point2") && d.blamed.size() != 1) {
      d.scene.strokes.push_back({*values->point("point1"), *values->point("point2"), tone});
    }
  }
  if (d.blamed == "distance") {
    d.write_blamed_number();
  }
}

void draw_segments(Drawing& d) {
  const Reach reach = d.op.starts_with("line") ? Reach::line : Reach::segment;
  const Track p = add_between(d, "p", Tone::first, reach);
  const Track q = add_between(d, "q", Tone::second, reach);

  const std::vector<Stroke>& strokes = d.scene.strokes;
  const std::string shape = reach == Reach::line ? "line " : "segment ";
  add_approaches(d, strokes[0], {"p1", "p2"}, strokes[1], shape + "q");
  add_approaches(d, strokes[1], {"q1", "q2"}, strokes[0], shape + "p");
  compare_on_tracks(d, p, q);
}

void draw_lines(Drawing& d) {
  const Reach reach = d.op.starts_with("ray") ? Reach::ray : Reach::line;
  const Track first = add_directed(d, "1", Tone::first, reach, d.in.number("s_max"));
  const Track second = add_directed(d, "2", Tone::second, reach, d.in.number("t_max"));

  const std::vector<Stroke>& strokes = d.scene.strokes;
  const std::string shape = reach == Reach::line ? "line " : "ray ";
  add_approaches(d, strokes[0], {"o1", "the end of ray 1"}, strokes[1], shape + "2");
  add_approaches(d, strokes[1], {"o2", "the end of ray 2"}, strokes[0], shape + "1");
  compare_on_tracks(d, first, second);
}

void draw_turn(Drawing& d) {
  const Point a = d.mark("a", Tone::first);
  const Point b = d.mark("b", Tone::first);
  const Point c = d.mark("c", Tone::second);
  d.scene.strokes = {
      {a, b, Tone::guide, Reach::line}, {a, b, Tone::guide, Reach::ray}, {a, b, Tone::first}};
  d.scene.approaches.push_back({c, "c", d.scene.strokes.front(), "line ab"});
  d.notes.emplace_back(
      "The sign is 1 if c is to the left of the line from a to b, and 0 if it is in line.");
}

/// A section shows its plane instead.
std::array<Point, 3> add_triangle(Drawing& d, Tone tone) {
  std::array corners{d.mark("a", tone), d.mark("b", tone), d.mark("c", tone)};
  d.scene.faces.push_back({{corners.begin(), corners.end()}, tone});
  for (std::size_t i = 0; i < 3; ++i) {
    d.scene.strokes.push_back(
        {corners[i], corners[(i + 1) % 3], tone, Reach::segment, Shown::projected});
  }

  const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  if (!is_zero(normal)) {
    d.scene.sheets.push_back(
        {normal, -dot(normal, corners[0]), "plane abc", tone, Shown::in_section});
    d.scene.section_hint = normal;
  }
  return corners;
}

void draw_volume(Drawing& d) {
  add_triangle(d, Tone::first);
  d.scene.suspect = d.mark("d", Tone::second);
  d.notes.emplace_back("Seen edge on, the sign is 1 above the plane and -1 below it.");
}

Track add_ray(Drawing& d) {
  Track ray = add_directed(d, "", Tone::first, Reach::ray);
  if (!is_zero(ray.direction)) {
    d.scene.sight = ray.direction;
  }
  return ray;
}

/// To each edge that has been drawn. A look along the ray says nothing of what lies behind it.
void add_ray_approaches(Drawing& d, const Track& ray) {
  bool ahead = false;
  for (const Stroke& edge : d.scene.strokes) {
    if (edge.tone == Tone::second) {
      d.scene.approaches.push_back({ray.origin, "the ray's line", edge, "the outline"});
      ahead = ahead || dot(edge.a - ray.origin, ray.direction).approximate() >= 0 ||
              dot(edge.b - ray.origin, ray.direction).approximate() >= 0;
    }
  }
  if (!ahead) {
    d.scene.sight.reset();
  }
}

/// Where the subject's normal belongs.
Point hit_on(const Drawing& d, const Track& ray, const std::string& name) {
  return ray.at(d.got.number(name) ? d.got.number(name) : d.right.number(name)).value();
}

void draw_ray_triangle(Drawing& d) {
  const Track ray = add_ray(d);
  const std::array<Point, 3> corners = add_triangle(d, Tone::second);
  add_ray_approaches(d, ray);

  // A ray that starts on the plane or leads away from it is decided by its origin.
  const Point normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Number approach = dot(normal, ray.direction).approximate();
  if (approach != 0 && dot(normal, corners[0] - ray.origin).approximate() / approach <= 0) {
    d.scene.sight.reset();
    d.scene.suspect = ray.origin;
  }

  const auto by_weights = [&](const Values& values) -> std::optional<Point> {
    return corners[0] + (corners[1] - corners[0]) * values.number("u").value() +
           (corners[2] - corners[0]) * values.number("v").value();
  };
  if (rays::blames_normal(d)) {
    const Number size = std::max(norm(corners[1] - corners[0]), norm(corners[2] - corners[0]));
    rays::compare_normals(d, hit_on(d, ray, "t"), normal, size / 2);
  } else if (d.blamed == "u" || d.blamed == "v") {
    d.compare(by_weights(d.right), by_weights(d.got), "u, v");
  } else {
    compare_parameter(d, ray, "t");
  }
}

void draw_ray_box(Drawing& d) {
  const Track ray = add_ray(d);
  const std::array bounds{d.mark("min", Tone::second), d.mark("max", Tone::second)};
  const auto corner = [&](unsigned bits) {
    return Point{bounds[bits & 1][0], bounds[bits >> 1 & 1][1], bounds[bits >> 2][2]};
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    for (const unsigned side : {0U, 1U}) {
      const unsigned base = side << axis;
      Point normal{};
      normal[axis] = 1;
      d.scene.faces.push_back(
          {{corner(base), corner(base | u), corner(base | u | v), corner(base | v)}, Tone::second});
      d.scene.sheets.push_back({normal, -bounds[side][axis],
                                fmt::format("{}.{}", side == 0 ? "min" : "max", "xyz"[axis]),
                                Tone::second, Shown::in_section});
    }
    for (const unsigned base : {0U, u, v, u | v}) {
      d.scene.strokes.push_back({corner(base), corner(base | 1U << axis), Tone::second,
                                 Reach::segment, Shown::projected});
    }
  }
  add_ray_approaches(d, ray);
  if (rays::blames_normal(d)) {
    const Point hit = hit_on(d, ray, "t_enter");
    const Sheet face = std::ranges::min(d.scene.sheets, {}, [&](const Sheet& sheet) {
      return abs(dot(sheet.normal, hit) + sheet.offset);
    });
    const bool low = dot(face.normal, hit * 2 - bounds[0] - bounds[1]).sign() < 0;
    rays::compare_normals(d, hit, face.normal * (low ? -1 : 1), norm(bounds[1] - bounds[0]) / 3);
  } else {
    compare_parameter(d, ray, d.blamed == "t_exit" ? "t_exit" : "t_enter");
  }
}

void draw_ray_sphere(Drawing& d) {
  const Track ray = add_ray(d);
  const Point centre = d.mark("center", Tone::second);
  const Number radius = d.in.number("radius").value();
  d.scene.balls.push_back({centre, radius, Tone::second});
  d.scene.approaches.push_back(
      {ray.origin, "the ray's line", {centre, centre, Tone::second}, "the outline", radius});
  d.scene.section_hint = centre - ray.origin;
  if (dot(centre - ray.origin, ray.direction).approximate() < 0) {
    d.scene.sight.reset();
  }
  if (rays::blames_normal(d)) {
    const Point hit = hit_on(d, ray, "t");
    rays::compare_normals(d, hit, hit - centre, radius);
  } else {
    compare_parameter(d, ray, "t");
  }
}

void add_plane(Drawing& d, const Point& normal, const oracle::Exact& offset, std::string label) {
  const auto tone = static_cast<Tone>((d.scene.sheets.size() + d.scene.strokes.size()) % 3);
  if (is_zero(normal)) {
    d.notes.push_back("The normal of " + label + " is zero.");
  } else {
    d.scene.sheets.push_back({normal, offset, std::move(label), tone});
  }
}

/// A point that should not be there at all is shown by its distance from the planes.
void compare_on_planes(Drawing& d) {
  compare_field(d, "point");
  d.scene.suspect = d.got.point("point");
}

/// Where each two planes cross, since overlapping patches alone give no sense of depth.
void add_creases(Drawing& d, const Point& corner) {
  const std::vector<Sheet>& sheets = d.scene.sheets;
  for (std::size_t i = 0; i < sheets.size(); ++i) {
    const Point along = cross(sheets[i].normal, sheets[(i + 1) % sheets.size()].normal);
    d.scene.strokes.push_back({corner, corner + along, Tone::guide, Reach::line, Shown::projected});
  }
}

void draw_plane(Drawing& d) {
  std::optional<Track> line;
  if (d.op == "line_plane_3d") {
    line = add_directed(d, "", Tone::first, Reach::line);
  } else {
    d.scene.marks.push_back({{}, "origin", Tone::guide});
  }

  const std::vector<Number> plane = d.in.numbers("plane");
  add_plane(d, point_of(plane), plane.at(3), "the plane");
  d.scene.section_hint = point_of(plane);
  if (line && (d.blamed == "t" || (d.got.number("t") && !d.got.point("point")))) {
    compare_parameter(d, *line, "t");
  } else {
    compare_on_planes(d);
  }
}

void draw_three_planes(Drawing& d) {
  for (std::size_t i = 0; i < 3; ++i) {
    const std::string label = fmt::format("plane {}", i);
    if (d.op == "three_planes") {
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

/// Each as [nx, ny, nz, d].
std::vector<std::vector<Number>> planes_of_body(const Drawing& d) {
  if (d.op == "polytope_corners") {
    return d.in.items("planes");
  }

  const std::vector<Number> low = d.in.numbers("min");
  const std::vector<Number> high = d.in.numbers("max");
  const std::vector<V3> directions = slab_directions(2 * static_cast<long>(low.size()));
  std::vector<std::vector<Number>> planes;
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const V3 n = directions[i];
    planes.push_back({n.x, n.y, n.z, -low[i]});
    planes.push_back({n.x, n.y, n.z, -high.at(i)});
  }
  return planes;
}

/// An edge joins corners that lie, to a float's rounding, on two planes that cross.
void add_edges(Drawing& d, const std::vector<Point>& corners) {
  const std::vector<std::vector<Number>> planes = planes_of_body(d);
  std::vector<std::vector<std::size_t>> touched(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (std::size_t p = 0; p < planes.size(); ++p) {
      const Point normal = point_of(planes[p]);
      const Number height = (dot(normal, corners[i]) + planes[p].at(3)).approximate();
      if (std::fabs(height) <= 0x1p-22L * norm(normal) * norm(corners[i])) {
        touched[i].push_back(p);
      }
    }
  }

  for (std::size_t j = 0; j < corners.size(); ++j) {
    for (std::size_t i = 0; i < j && d.scene.strokes.size() < 300; ++i) {
      std::vector<std::size_t> both;
      std::set_intersection(touched[i].begin(), touched[i].end(), touched[j].begin(),
                            touched[j].end(), std::back_inserter(both));
      if (std::any_of(both.begin(), both.end(), [&](std::size_t p) {
            return !is_zero(cross(point_of(planes[p]), point_of(planes[both.front()])));
          })) {
        d.scene.strokes.push_back({corners[i], corners[j], Tone::guide});
      }
    }
  }
}

void draw_body(Drawing& d) {
  const std::vector<Point> right = d.right.points("corners");
  const std::vector<Point> got = d.got.points("corners");
  add_edges(d, right);
  const auto nearest = [](const std::vector<Point>& corners, const Point& point) {
    return *std::min_element(corners.begin(), corners.end(), [&](const Point& a, const Point& b) {
      return norm(a - point) < norm(b - point);
    });
  };

  // Both ways, so that the zoom is on a missed corner as well as on a false one.
  for (const Point& corner : right) {
    d.scene.marks.push_back({corner, "", Tone::right});
    if (!got.empty()) {
      d.scene.pairs.emplace_back(corner, nearest(got, corner));
    }
  }
  for (const Point& corner : got) {
    d.scene.marks.push_back({corner, "", Tone::wrong});
    if (!right.empty()) {
      d.scene.pairs.emplace_back(nearest(right, corner), corner);
    }
  }
  if (right.size() != got.size() && d.got.is_finite()) {
    d.scene.right_words = "right: " + plural(right.size(), "corner");
    d.scene.got_words = "got: " + plural(got.size(), "corner");
  }
  d.notes.emplace_back(
      "A ring with no cross is a missed corner, and a cross with no ring is false.");
}

/// A face of a k-DOP, where it is and where the subject put it.
struct Slip {
  Point normal;
  Number right, got;
  std::string name;

  [[nodiscard]] Number size() const { return std::fabs(got - right) / norm(normal); }
};

Slip worst_slip(const Drawing& d) {
  const std::vector<V3> directions = slab_directions(std::lround(d.in.number("k").value()));
  std::optional<Slip> worst;
  for (const char* side : {"min", "max"}) {
    const std::vector<Number> right = d.right.numbers(side);
    const std::vector<std::vector<Number>> got = d.got.items(side);
    if (d.got.is_lost(side) && got.size() < right.size()) {
      const V3 n = directions.at(got.size());
      return {{n.x, n.y, n.z}, right[got.size()], NAN, fmt::format("{}[{}]", side, got.size())};
    }
    for (std::size_t i = 0; i < std::min(right.size(), got.size()); ++i) {
      const V3 n = directions.at(i);
      const Slip slip{{n.x, n.y, n.z}, right[i], got[i].at(0), fmt::format("{}[{}]", side, i)};
      worst = !worst || slip.size() > worst->size() ? slip : worst;
    }
  }
  return worst.value();
}

void draw_fit(Drawing& d) {
  const Slip slip = worst_slip(d);
  const std::vector<Point> points = d.in.points("points");
  const auto gap = [&](const Point& p) {
    return std::fabs((dot(slip.normal, p) - slip.right).approximate());
  };
  Point outermost = points.at(0);
  for (const Point& point : points) {
    d.scene.marks.push_back({point, "", Tone::first});
    outermost = gap(point) < gap(outermost) ? point : outermost;
  }

  // Each direction's first non-zero component is 1, so a step along that axis needs no division.
  const std::size_t axis = slip.normal[0] != 0 ? 0 : slip.normal[1] != 0 ? 1 : 2;
  const auto on_face = [&](Number bound) {
    Point point = outermost;
    point[axis] = point[axis] + bound - dot(slip.normal, outermost);
    return point;
  };
  d.compare(on_face(slip.right), std::isnan(slip.got) ? std::optional<Point>() : on_face(slip.got));
  d.scene.sheets.push_back({slip.normal, -slip.right, slip.name, Tone::second});
  d.scene.section_hint = slip.normal;
  d.notes.push_back("The points, and the face " + slip.name + ", which is the furthest off.");
}

void draw_divide(Drawing& d) {
  if (d.right.point("point") || d.got.point("point")) {
    d.scene.marks.push_back({{}, "origin", Tone::guide});
    compare_field(d, "point");
  }
}

}  // namespace

std::span<const Way> geometry_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"orient_2d", "segments", draw_turn, 2},
      {"orient_3d", "planes", draw_volume},
      {"segment_test_2d", "segments", draw_segments, 2},
      {"segment_intersect_2d", "segments", draw_segments, 2},
      {"segment_closest_3d", "segments", draw_segments},
      {"line_intersect_points_2d", "rays", draw_segments, 2},
      {"line_intersect_2d", "rays", draw_lines, 2},
      {"line_closest_3d", "rays", draw_lines},
      {"ray_intersect_2d", "rays", draw_lines, 2},
      {"ray_triangle_3d", "rays", draw_ray_triangle},
      {"ray_box_3d", "rays", draw_ray_box},
      {"ray_sphere_3d", "rays", draw_ray_sphere},
      {"line_plane_3d", "planes", draw_plane},
      {"plane_point", "planes", draw_plane},
      {"three_planes", "planes", draw_three_planes},
      {"three_planes_points", "planes", draw_three_planes},
      {"polytope_corners", "body", draw_body},
      {"kdop_fit", "body", draw_fit},
      {"kdop_corners", "body", draw_body},
      {"perspective_divide_2d", "points", draw_divide, 2},
      {"perspective_divide_3d", "points", draw_divide},
  });
  return ways;
}

}  // namespace plumbline::report::html
