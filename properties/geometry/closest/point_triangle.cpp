#include "properties/geometry/closest/point_triangle.hpp"

#include "properties/geometry/placement.hpp"

namespace plumbline::properties::closest {
namespace {

/// A triangle is called thin if it is lower than this share of its longest side.
constexpr Number thin_share = 1.0L / 32;

V3 weighted(const PointTriangle& in, Number u, Number v) {
  return in.a + (in.b - in.a) * u + (in.c - in.a) * v;
}

PointTriangle shuffled(Draw& draw, const PointTriangle& in) {
  std::array corners{in.a, in.b, in.c};
  draw.shuffle(corners);
  return {in.p, corners[0], corners[1], corners[2]};
}

PointTriangle placed(Draw& draw, const Placement& axes, const PointTriangle& in) {
  return shuffled(draw, {axes.at(in.p), axes.at(in.a), axes.at(in.b), axes.at(in.c)});
}

PointTriangle random_case(Draw& draw) {
  return {draw.point3(), draw.point3(), draw.point3(), draw.point3()};
}

PointTriangle grid_case(Draw& draw) {
  return {draw.small3(), draw.small3(), draw.small3(), draw.small3()};
}

/// A floor or a wall. Half are the corner of a rectangle.
PointTriangle axis_aligned_case(Draw& draw) {
  PointTriangle in = random_case(draw);
  in.a.z = in.b.z = in.c.z = draw.pick<Number>({0, in.a.z});
  if (draw.one_in(2)) {
    in.b.y = in.a.y;
    in.c.x = in.a.x;
  }

  const V3 x = draw.axis();
  const V3 y{x.y, x.z, x.x};
  return placed(draw, {{}, x, y, cross(x, y)}, in);
}

/// In the plane z = 0, with a at the origin, b on the x axis and c at a positive y. Any corner may
/// be obtuse. p is at some height over a.
PointTriangle upright_triangle(Draw& draw) {
  return {{0, 0, draw.one_in(4) ? 0 : draw.lattice()},
          {},
          {lattice_length(draw), 0, 0},
          {draw.one_in(4) ? 0 : draw.lattice(), lattice_length(draw), 0}};
}

PointTriangle over_face_case(Draw& draw) {
  PointTriangle in = upright_triangle(draw);
  in.p = weighted(in, draw.real(0.05L, 0.45L), draw.real(0.05L, 0.45L));
  in.p.z = lattice_length(draw) * draw.sign();
  return placed(draw, any_placement(draw), in);
}

PointTriangle beside_edge_case(Draw& draw) {
  PointTriangle in = upright_triangle(draw);
  in.p = in.p + in.b * draw.real(0.05L, 0.95L) - V3{0, lattice_length(draw), 0};
  return placed(draw, any_placement(draw), in);
}

/// The corner's region lies between the outward normals of its two edges.
PointTriangle beyond_corner_case(Draw& draw) {
  PointTriangle in = upright_triangle(draw);
  in.p = in.p - V3{0, lattice_length(draw), 0} + V3{-in.c.y, in.c.x, 0} * draw.real(0.05L, 1);
  return placed(draw, any_placement(draw), in);
}

PointTriangle on_triangle_case(Draw& draw) {
  PointTriangle in = upright_triangle(draw);
  in.p = weighted(in, draw.integer(0, 2) / 4.0L, draw.integer(0, 2) / 4.0L);
  return placed(draw, exact_placement(draw), in);
}

/// Where the regions of the face, of an edge and of a corner meet, by twos or all three.
PointTriangle upright_on_border(Draw& draw) {
  PointTriangle in = upright_triangle(draw);
  in.p =
      in.p + draw.pick<V3>({{}, in.b * (draw.integer(1, 3) / 4.0L), {0, -lattice_length(draw), 0}});
  return in;
}

PointTriangle region_border_case(Draw& draw) {
  const PointTriangle in = upright_on_border(draw);
  return placed(draw, exact_placement(draw), in);
}

PointTriangle near_region_border_case(Draw& draw) {
  PointTriangle in = upright_on_border(draw);
  in.p = in.p + draw.unit3() * draw.slight();
  return placed(draw, any_placement(draw), in);
}

/// Over the triangle or a little beyond it, at about this distance from its plane.
PointTriangle hovering(Draw& draw, PointTriangle in, Number distance) {
  const V3 foot = weighted(in, draw.real(-0.2L, 0.9L), draw.real(-0.2L, 0.9L));
  const V3 normal = cross(in.b - in.a, in.c - in.a);
  in.p = foot + (normal == V3{} ? draw.unit3() : unit_of(normal)) * (distance * draw.real(-1, 1));
  return shuffled(draw, in);
}

PointTriangle near_surface_case(Draw& draw) {
  const PointTriangle in = random_case(draw);
  return hovering(draw, in, draw.slight());
}

PointTriangle equal_corners_case(Draw& draw) {
  PointTriangle in = random_case(draw);
  in.c = in.b;
  in.a = draw.one_in(6) ? in.b : in.a;
  return draw.one_in(2) ? hovering(draw, in, 1) : shuffled(draw, in);
}

PointTriangle collinear_case(Draw& draw) {
  const V3 a = draw.lattice3();
  const V3 step = draw.one_in(4) ? draw.axis() : draw.step3();
  const V3 beside = draw.one_in(4) ? V3{} : draw.lattice3();
  return shuffled(draw, {a + step * draw.small() + beside, a, a + step * draw.integer(1, 3),
                         a - step * draw.integer(1, 3)});
}

/// p is anywhere, over the triangle, or about as near it as the triangle is wide.
PointTriangle around_thin(Draw& draw, const PointTriangle& in, Number width) {
  return draw.one_in(3) ? shuffled(draw, in) : hovering(draw, in, draw.pick<Number>({0, width, 1}));
}

/// One side is far shorter than the others.
PointTriangle needle_case(Draw& draw) {
  PointTriangle in = random_case(draw);
  const Number width = draw.slight();
  in.c = in.b + draw.unit3() * width;
  return around_thin(draw, in, width);
}

/// One angle is nearly straight.
PointTriangle cap_case(Draw& draw) {
  PointTriangle in = random_case(draw);
  const Number width = draw.slight();
  in.c = weighted(in, draw.real(0.05L, 0.95L), width);
  return around_thin(draw, in, width);
}

/// A fixed threshold takes it for one with no area.
PointTriangle tiny_triangle_case(Draw& draw) {
  const Number size = 1 / remoteness(draw);
  const V3 place = draw.one_in(4) ? draw.point3() : V3{};
  const auto corner = [&] { return place + draw.point3() * size; };
  return hovering(draw, {{}, corner(), corner(), corner()}, size);
}

PointTriangle far_point_case(Draw& draw) {
  PointTriangle in = random_case(draw);
  const Number distance = remoteness(draw);
  in.p = in.p * distance;
  return draw.one_in(2) ? in : hovering(draw, in, distance);
}

/// Any other case, seen from above. Libraries for the plane can answer these.
PointTriangle flat_case(Draw& draw) {
  PointTriangle in = from_any(point_triangle_families(), draw);
  in.p.z = in.a.z = in.b.z = in.c.z = 0;
  return in;
}

}  // namespace

std::optional<Weights> projection_of(const PointTriangle& in) {
  // The normal equations: the gap is perpendicular to two edges.
  const Vector<3> a = exact(in.a);
  const Vector<3> ab = exact(in.b) - a;
  const Vector<3> ac = exact(in.c) - a;
  const Vector<3> ap = exact(in.p) - a;
  const Exact first = dot(ab, ab);
  const Exact mixed = dot(ab, ac);
  const Exact second = dot(ac, ac);
  const Exact determinant = first * second - mixed * mixed;
  if (determinant.is_zero()) {
    return {};
  }

  const Exact along_ab = dot(ap, ab);
  const Exact along_ac = dot(ap, ac);
  return Weights{{along_ab * second - mixed * along_ac, determinant},
                 {first * along_ac - mixed * along_ab, determinant}};
}

Number twice_the_area(const PointTriangle& in) {
  return norm(cross(exact(in.b) - exact(in.a), exact(in.c) - exact(in.a)));
}

std::vector<Number> triangle_sides(const PointTriangle& in) { return sides_of({in.a, in.b, in.c}); }

std::string_view thin_phrase(const PointTriangle& in, InputClass /*input*/) {
  const Number longest =
      std::max({length_of(in.b - in.a), length_of(in.c - in.b), length_of(in.a - in.c)});
  const Number area = twice_the_area(in);
  return area != 0 && area < thin_share * longest * longest ? "a thin triangle" : "";
}

std::span<const Family<PointTriangle>> point_triangle_families() {
  static constexpr auto families = std::to_array<Family<PointTriangle>>({
      {"random", random_case},
      {"grid", grid_case},
      {"axis_aligned", axis_aligned_case},
      {"flat", flat_case},
      {over_face, over_face_case},
      {beside_edge, beside_edge_case},
      {beyond_corner, beyond_corner_case},
      {on_triangle, on_triangle_case},
      {"region_border", region_border_case},
      {"near_region_border", near_region_border_case},
      {"near_surface", near_surface_case},
      {equal_corners, equal_corners_case},
      {collinear_corners, collinear_case},
      {"needle", needle_case},
      {"cap", cap_case},
      {"tiny_triangle", tiny_triangle_case},
      {"far_point", far_point_case},
  });
  return families;
}

}  // namespace plumbline::properties::closest
