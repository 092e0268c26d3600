#include "properties/geometry/predicates/circumsphere.hpp"
#include "properties/geometry/predicates/parity.hpp"

namespace plumbline::properties::insphere_3d {
namespace {

using Def = Definition<ops::Insphere3d>;
using Points = std::array<V3, 5>;
using namespace circumsphere;

constexpr InputClass off_sphere{"off_sphere", "a point inside or outside the sphere"};
constexpr InputClass left_handed{"left_handed", "a tetrahedron whose orientation is -1"};
constexpr InputClass cospherical{"cospherical", "five points on a sphere"};
constexpr InputClass coplanar{"coplanar", "a tetrahedron with no volume"};

Points points_of(const Def::In& in) { return {in.a, in.b, in.c, in.d, in.e}; }
Def::In input_of(const Points& p) { return {p[0], p[1], p[2], p[3], p[4]}; }

/// A volume is the sum of the cones from the origin to its four faces.
Determinants determinants(const Def::In& in) {
  const std::array p{exact(in.a), exact(in.b), exact(in.c), exact(in.d), exact(in.e)};
  std::array<Exact, 5> volumes;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = i + 1; j < 4; ++j) {
      const Vector<3> normal = cross(p[i], p[j]);
      for (std::size_t k = j + 1; k < 5; ++k) {
        const Exact cone = dot(normal, p[k]);

        // The face belongs to two tetrahedra. Each has one of the other points as its apex.
        std::array<std::size_t, 2> rest{};
        std::ranges::copy_if(std::array<std::size_t, 5>{0, 1, 2, 3, 4}, rest.begin(),
                             [&](std::size_t n) { return n != i && n != j && n != k; });
        const auto [first, second] = rest;
        volumes[second] = first % 2 == 0 ? volumes[second] + cone : volumes[second] - cone;
        volumes[first] = second % 2 == 1 ? volumes[first] + cone : volumes[first] - cone;
      }
    }
  }
  return determinants_of(p, volumes);
}

Number lifted(const Def::In& in) { return determinants(in).lifted.approximate(); }

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  return answer_for(points_of(in), determinants(in),
                    {coplanar, cospherical, left_handed, off_sphere});
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return follows_parity<ops::Insphere3d>(out, caller, {in.b, in.c, in.d, in.e, in.a},
                                         {in.b, in.a, in.c, in.d, in.e});
}

Def::In in_any_order(Draw& draw, Points points) {
  draw.shuffle(points);
  return input_of(points);
}

/// A vector keeps its length when its components change places and signs.
Def::In on_a_sphere(Draw& draw) {
  const V3 centre = draw.lattice3();
  std::array<Number, 3> radius = components(draw.step3());

  Points points{};
  for (V3& point : points) {
    draw.shuffle(radius);
    point = centre + V3{radius[0] * draw.sign(), radius[1] * draw.sign(), radius[2] * draw.sign()};
  }
  return input_of(points);
}

/// An isosceles trapezoid is on a sphere with any fifth point. Its centre is seldom a number of the
/// type.
Def::In trapezoid(Draw& draw) {
  sometimes_whole(draw);
  const V3 p = draw.lattice3();
  const V3 q = draw.lattice3();
  const V3 axis = draw.axis();
  const auto mirrored = [&](V3 v) { return v - axis * (2 * dot(axis, v)); };
  return in_any_order(draw, {p, q, mirrored(p), mirrored(q), draw.lattice3()});
}

Def::In corners_of_a_box(Draw& draw) {
  const std::array ends{draw.point3(), draw.point3()};
  std::vector<V3> corners;
  corners.reserve(8);
  for (unsigned bits = 0; bits < 8; ++bits) {
    corners.push_back({ends[bits & 1].x, ends[bits >> 1 & 1].y, ends[bits >> 2].z});
  }
  return input_of(some_of<5>(draw, corners));
}

Def::In near_a_sphere(Draw& draw, Spacing spacing, Number excess) {
  const auto direction = [](Draw& from) { return from.unit3(); };
  return input_of(around<5>(draw, draw.point3(), direction, spacing, excess));
}

Def::In in_a_plane(Draw& draw) {
  const V3 a = draw.lattice3();
  const V3 u = draw.step3();
  const V3 v = draw.step3();
  const auto in_plane = [&] {
    const Number along_u = draw.integer(-2, 2);
    return a + u * along_u + v * draw.integer(-2, 2);
  };
  return {a, a + u, a + v, in_plane(), draw.one_in(2) ? in_plane() : draw.lattice3()};
}

Def::In nearly_in_a_plane(Draw& draw) {
  const V3 a = draw.point3();
  const V3 b = draw.point3();
  const V3 c = draw.point3();
  const auto in_plane = [&] {
    const Number along_b = draw.real(-2, 2);
    return a + (b - a) * along_b + (c - a) * draw.real(-2, 2);
  };
  return in_any_order(draw, {a, b, c, in_plane(), draw.one_in(2) ? in_plane() : draw.point3()});
}

/// Four points of a circle, as on the rings of a lathed mesh, are on a sphere with any fifth.
Def::In nearly_on_a_circle(Draw& draw) {
  const V3 centre = draw.point3();
  const V3 axis = draw.unit3();
  const auto on_circle = [&] { return centre + unit_of(cross(axis, draw.unit3())); };
  return in_any_order(draw, {on_circle(), on_circle(), on_circle(), on_circle(), draw.point3()});
}

}  // namespace

Operation define() {
  return Def("Whether a point is inside the sphere through four others.", answer)
      .cost(4)
      .singularity(lifted)
      .margins([](const Def::In& in, Kind) { return Margins{{lifted(in)}}; })
      .features([](const Def::In& in) {
        return sides_of({in.a, in.b, in.c, in.d, in.e});
      })
      .unrounded([](const Def::In& in, const Def::Out&, bool whole, Conventions) {
        return whole && fits_a_float(points_of(in), 24);
      })
      .regime("random", &Draw::point3)
      .regime("grid", &Draw::small3)
      .regime(cospherical, on_a_sphere)
      .regime("trapezoid", trapezoid)
      .regime("box_corners", corners_of_a_box)
      .regime("near_cospherical", [](Draw& draw) { return near_a_sphere(draw, Spacing::wide, 0); })
      .regime("thin", [](Draw& draw) { return near_a_sphere(draw, Spacing::wide, draw.slight()); })
      .regime("small_patch", [](Draw& draw) { return near_a_sphere(draw, Spacing::patch, 0); })
      .regime("cluster",
              [](Draw& draw) { return near_a_sphere(draw, Spacing::cluster, draw.slight()); })
      .regime(coplanar, in_a_plane)
      .regime("near_coplanar", nearly_in_a_plane)
      .regime("near_cocircular", nearly_on_a_circle)
      .regime(equal_points,
              [](Draw& draw) {
                const V3 a = draw.point3();
                return in_any_order(draw, {a, a, draw.point3(), draw.point3(), draw.point3()});
              })
      .relation("permuted", "gives signs that disagree when the points are reordered", permuted)
      .fix(
          {"coplanar"},
          "Coplanar points have no centre, but they have a determinant. Take the sign of the 4x4 "
          "determinant with the rows (x, y, z, -x^2 - y^2 - z^2) of a - e, b - e, c - e and d - e.")
      .fix(
          "Subtract e from the other points, then take the 4x4 determinant with the rows (x, y, z, "
          "-x^2 - y^2 - z^2), with no centre and no epsilon. Its sign flips with the tetrahedron's "
          "orientation. Its cofactors cancel if three points are close together and far from e, "
          "which Bareiss's elimination with pivoting avoids; Gauss's rounds even small whole "
          "numbers. For a sign that is always right, fall back to "
          "exact arithmetic within its error bound.");
}

}  // namespace plumbline::properties::insphere_3d
