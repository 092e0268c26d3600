#include "properties/directions/directions.hpp"

namespace plumbline::properties::triangle_normal_3d {
namespace {

using Def = Definition<ops::TriangleNormal3d>;

constexpr Number ulps = bounds::triangle_normal_3d_ulps;
constexpr InputClass needle{"needle", "a needle triangle"};
constexpr InputClass nearly_collinear{"nearly_collinear", "corners that are nearly in line"};
constexpr InputClass collinear{"collinear", "corners that are in line"};
constexpr InputClass repeated_corner{"repeated_corner", "two equal corners"};

/// The normal times twice the area, as the sum of the triangles from the origin to each side.
Vector<3> area_vector(const Def::In& in) {
  const Vector<3> a = exact(in.a);
  const Vector<3> b = exact(in.b);
  const Vector<3> c = exact(in.c);
  return cross(a, b) + cross(b, c) + cross(c, a);
}

std::vector<Number> sides(const Def::In& in) { return sides_of({in.a, in.b, in.c}); }

InputClass class_of(const Def::In& in, Number twice_area) {
  const auto [shortest, longest] = std::ranges::minmax(sides(in));
  if (twice_area == 0) {
    return shortest == 0 ? repeated_corner : collinear;
  }
  if (shortest < directions::small_sine * longest) {
    return needle;
  }
  return twice_area < directions::small_sine * longest * longest ? nearly_collinear : ordinary;
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Vector<3> normal = area_vector(in);
  if (is_zero(normal)) {
    return {class_of(in, 0), {Kind::degenerate}};
  }

  // Rounding the root itself tells exactly whether the area overflows.
  const Number twice_area = norm(normal);
  Expected area = precision.rounded_root(Ratio(dot(normal, normal), 4));
  area.ulps = ulps;
  area.ulp = precision.ulp(twice_area / 2);
  return {
      class_of(in, twice_area),
      {Kind::ok, directions::close_to(directions::unit_along(normal), {ulps}, precision), area}};
}

/// An ulp in a corner changes the area vector by that ulp times a side. So where the corners are
/// within rounding of a line, any normal and any area that small will do.
Measured spans_triangle(const Def::Seen& seen) {
  const Def::In& in = seen.in;
  if (!seen.got.normal && !seen.got.area) {
    return {};
  }

  const V3 right = approximate(area_vector(in));
  const Number size = length_of(right);
  const Number in_normal = seen.got.normal ? length_of(*seen.got.normal * size - right) : 0;
  const Number in_area = seen.got.area ? std::fabs(2 * *seen.got.area - size) : 0;
  const Number scene = std::max({size_of(in.a), size_of(in.b), size_of(in.c)});
  return Residual{std::max(in_normal, in_area), size, 2 * ulps,
                  scene * std::ranges::max(sides(in))};
}

Holds reverses(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other =
      out.normal ? caller.run<ops::TriangleNormal3d>({in.a, in.c, in.b}) : std::nullopt;
  if (!other || !other->normal) {
    return {};
  }
  return *other->normal == *out.normal * -1 && other->area == out.area;
}

/// Code often treats the first corner apart.
Def::In in_any_order(Draw& draw, V3 a, V3 b, V3 c) {
  std::array corners{a, b, c};
  draw.shuffle(corners);
  return {corners[0], corners[1], corners[2]};
}

V3 any_corner(Draw& draw) { return draw.one_in(4) ? V3{} : draw.point3(); }

Def::In in_a_coordinate_plane(Draw& draw) {
  const V3 axis = draw.axis();
  const V3 a = draw.point3();
  return {a, a + cross(axis, draw.point3()), a + cross(axis, draw.point3())};
}

Def::In with_a_short_side(Draw& draw) {
  const V3 a = any_corner(draw);
  return in_any_order(draw, a, a + directions::any_unit(draw) * draw.slight(), draw.point3());
}

/// With a height of zero, only rounding takes the corners off their line.
Def::In flattened(Draw& draw, Number height) {
  const V3 a = any_corner(draw);
  const V3 base = directions::any_unit(draw) * draw.real(0.5L, 2);
  const V3 apex = a + base * draw.real(0.1L, 0.9L) + directions::across(draw, base) * height;
  return in_any_order(draw, a, a + base, apex);
}

Def::In small_and_distant(Draw& draw) {
  const V3 a = draw.point3();
  const Number size = draw.slight();
  return {a, a + draw.point3() * size, a + draw.point3() * size};
}

Def::In in_line(Draw& draw) {
  const V3 a = draw.lattice3();
  const V3 step = draw.step3();
  return in_any_order(draw, a, a + step * draw.integer(1, 4), a - step * draw.integer(1, 4));
}

Def::In with_equal_corners(Draw& draw) {
  const V3 a = draw.point3();
  return in_any_order(draw, a, a, draw.one_in(4) ? a : draw.point3());
}

}  // namespace

Operation define() {
  return Def("The unit normal and the area of a triangle.", answer)
      .bounded(ulps, "1 for the normal, and of the area")
      .cost(4)
      .range({"area"}, not_negative)
      .features(sides)
      .singularity([](const Def::In& in) { return norm(area_vector(in)); })
      .margins([](const Def::In& in, Kind claimed) {
        return claimed == Kind::degenerate ? Margins{directions::parts_of(area_vector(in))}
                                           : Margins();
      })
      .regime("random", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime("axis_aligned", in_a_coordinate_plane)
      .regime(needle, with_a_short_side)
      .regime(nearly_collinear, [](Draw& draw) { return flattened(draw, draw.slight()); })
      .regime("rounded_line", [](Draw& draw) { return flattened(draw, 0); })
      .regime("small_and_distant", small_and_distant)
      .regime(collinear, in_line)
      .regime(repeated_corner, with_equal_corners)
      .always("unit_length", "gives a normal that is not of unit length",
              [](const Def::Seen& seen) { return directions::is_unit(seen.got.normal, ulps); })
      .equation("spans_triangle", "gives the normal or the area of another triangle",
                spans_triangle)
      .relation("reversed", "does not just reverse the normal when two corners are swapped",
                reverses)
      .fix({"non_finite", "unit_length", "kind"},
           "The cross product of a thin triangle's sides can round to zero. Test for exactly zero "
           "before dividing by its length, and report that triangle as degenerate. Use no fixed "
           "epsilon: the product shrinks with the square of the triangle's size.")
      .fix(
          "Take n = cross(b - a, c - a), the normal as n / |n| and the area as |n| / 2. Heron's "
          "formula loses a thin triangle's digits, and cross products of the corners themselves "
          "lose a distant one's.");
}

}  // namespace plumbline::properties::triangle_normal_3d
