// The pictures of circumscribed circles and spheres, and of triangles and boxes that may meet.

#include "oracle/convex.hpp"
#include "report/html/drawing.hpp"

namespace plumbline::report::html {
namespace collision {
namespace {

using oracle::Convex;
using oracle::Exact;

/// A circle or a sphere this many times the size of its points would leave them one dot.
constexpr Number widest_ball = 8;

/// A circle or a sphere, and where it is nearest to a point.
struct Circumsphere {
  Point centre;
  Number radius;
  Point nearest, outward;
};

/// Through `origin` and the ends of three steps from it, whose squared lengths are `squares`.
/// Empty if the steps span no volume. The way to `nearest` comes from the point's exact power, so
/// it is right however small it is.
std::optional<Circumsphere> sphere_through(const Point& origin, const std::array<Point, 3>& steps,
                                           const Point& squares, const Point& point) {
  Point way{};
  for (std::size_t i = 0; i < 3; ++i) {
    way = way + cross(steps[(i + 1) % 3], steps[(i + 2) % 3]) * squares[i];
  }
  const Exact volume = dot(steps[0], cross(steps[1], steps[2]));
  if (volume.is_zero()) {
    return std::nullopt;
  }

  // The centre is origin + way / divisor.
  way = way * volume.sign();
  const Exact divisor = abs(volume) * 2;
  const Point step = point - origin;
  const Point from_centre = step * divisor - way;
  const Point outward = is_zero(from_centre) ? Point{1, 0, 0} : from_centre;

  const Exact power = dot(step, step) * divisor - dot(step, way) * 2;
  const Number gap = power.approximate() / (norm(from_centre) + norm(way));
  return Circumsphere{origin + way * (1 / divisor.approximate()), norm(way) / divisor.approximate(),
                      point - outward * (gap / norm(outward)), outward};
}

/// Marks the corners, and joins each two.
std::vector<Point> add_simplex(Drawing& d, std::initializer_list<const char*> names, Tone tone) {
  std::vector<Point> corners;
  for (const char* name : names) {
    const Point corner = d.mark(name, tone);
    for (const Point& other : corners) {
      d.scene.strokes.push_back({other, corner, tone, Reach::segment, Shown::projected});
    }
    corners.push_back(corner);
  }
  return corners;
}

/// False if it is too large to show.
bool add_ball(Drawing& d, const Circumsphere& sphere) {
  Number size = 0;
  for (const Mark& mark : d.scene.marks) {
    size = std::max(size, norm(mark.at - d.scene.marks.front().at));
  }
  if (sphere.radius <= widest_ball * size) {
    d.scene.balls.push_back({sphere.centre, sphere.radius, Tone::first, Shown::projected});
  }
  return !d.scene.balls.empty();
}

void draw_incircle(Drawing& d) {
  const std::vector<Point> p = add_simplex(d, {"a", "b", "c"}, Tone::first);
  const Point point = d.mark("d", Tone::second);
  const Point u = p[1] - p[0];
  const Point v = p[2] - p[0];
  const auto circle = sphere_through(p[0], {u, v, {0, 0, 1}}, {dot(u, u), dot(v, v), 0}, point);
  if (!circle) {
    d.notes.emplace_back("The points a, b and c are in line, so the sign tells d's side of them.");
    return;
  }

  const Point& nearest = circle->nearest;
  d.scene.approaches.push_back({point, "d", {nearest, nearest, Tone::first}, "the circle"});
  d.notes.push_back(fmt::format("With a, b and c in this order, the sign is {} inside the circle.",
                                cross(u, v)[2].sign()));
  if (!add_ball(d, *circle)) {
    const Point along = cross(circle->outward, Point{0, 0, 1});
    d.scene.strokes.push_back({nearest, nearest + along, Tone::guide, Reach::line});
    d.notes.emplace_back("The circle is too large to show. The long line is its tangent.");
  }
}

void draw_insphere(Drawing& d) {
  const std::vector<Point> p = add_simplex(d, {"a", "b", "c", "d"}, Tone::first);
  const Point point = d.mark("e", Tone::second);
  const Point u = p[1] - p[0];
  const Point v = p[2] - p[0];
  const Point w = p[3] - p[0];
  const auto sphere = sphere_through(p[0], {u, v, w}, {dot(u, u), dot(v, v), dot(w, w)}, point);
  if (!sphere) {
    d.notes.emplace_back("The points a, b, c and d are in one plane.");
    return;
  }

  d.scene.suspect = point;
  d.scene.sheets.push_back({sphere->outward, -dot(sphere->outward, sphere->nearest),
                            "the sphere's surface", Tone::first, Shown::in_section});
  d.notes.push_back(
      fmt::format("With a, b, c and d in this order, the sign is {} inside the sphere. Seen edge "
                  "on, the inside is below.",
                  dot(u, cross(v, w)).sign()));
  if (!add_ball(d, *sphere)) {
    d.notes.emplace_back("The sphere is too large to show.");
  }
}

Convex add_face(Drawing& d, std::initializer_list<const char*> names, Tone tone) {
  const std::vector<Point> corners = add_simplex(d, names, tone);
  d.scene.faces.push_back({corners, tone});
  return {corners};
}

Convex add_box(Drawing& d, const Convex& box, Tone tone) {
  const std::vector<Point> corners = corners_of(box);
  for (const auto& [from, to] : edges_of(box)) {
    d.scene.strokes.push_back({corners[from], corners[to], tone});
  }

  // Bit i of a corner's place is its end along half-edge i.
  for (unsigned axis = 0; axis < 3; ++axis) {
    const unsigned u = 1U << (axis + 1) % 3;
    const unsigned v = 1U << (axis + 2) % 3;
    for (const unsigned base : {0U, 1U << axis}) {
      d.scene.faces.push_back(
          {{corners.at(base), corners.at(base | u), corners.at(base | u | v), corners.at(base | v)},
           tone});
    }
  }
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
void add_parting(Drawing& d, const Convex& one, const std::string& one_name, const Convex& two,
                 const std::string& two_name) {
  const oracle::Parting parting = widest_parting(one, two);
  const Point& normal = parting.normal;
  d.scene.sight = sight_across(normal, one, two);
  d.scene.sight_name = "Side on";

  // Of the corners that face each other, the middle one is abreast of the other shape.
  const Point step = normal * (parting.lead.approximate() / dot(normal, normal).approximate());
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
  d.scene.approaches.push_back({from,
                                two_name,
                                {from - step, from - step, Tone::first},
                                (parting.lead.sign() < 0 ? "clearing " : "") + one_name});
}

void draw_triangles(Drawing& d) {
  Convex one = add_face(d, {"a1", "b1", "c1"}, Tone::first);
  const Convex two = add_face(d, {"a2", "b2", "c2"}, Tone::second);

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

  add_parting(d, one, "triangle 1", two, "triangle 2");
  if (coplanar) {
    d.scene.sight_name = "In their plane";
  }
}

void draw_triangle_box(Drawing& d) {
  const Convex triangle = add_face(d, {"a", "b", "c"}, Tone::first);
  const Point min = d.mark("min", Tone::second);
  const Point max = d.mark("max", Tone::second);
  const Convex box = add_box(d, oracle::box_between(min, max), Tone::second);
  if (min[0] > max[0] || min[1] > max[1] || min[2] > max[2]) {
    d.notes.emplace_back("The box is empty, since min is above max.");
  } else {
    add_parting(d, box, "the box", triangle, "the triangle");
  }
}

void draw_boxes(Drawing& d) {
  const auto box = [&](const std::string& suffix, Tone tone) {
    return add_box(d, {{d.mark("center" + suffix, tone)}, d.in.points("axes" + suffix)}, tone);
  };
  const Convex one = box("1", Tone::first);
  const Convex two = box("2", Tone::second);
  add_parting(d, one, "box 1", two, "box 2");
}

}  // namespace
}  // namespace collision

std::span<const Way> collision_ways() {
  static constexpr auto ways = std::to_array<Way>({
      {"incircle_2d", "segments", collision::draw_incircle, 2},
      {"insphere_3d", "planes", collision::draw_insphere},
      {"triangle_triangle_3d", "body", collision::draw_triangles},
      {"triangle_box_3d", "body", collision::draw_triangle_box},
      {"box_box_3d", "body", collision::draw_boxes},
  });
  return ways;
}

}  // namespace plumbline::report::html
