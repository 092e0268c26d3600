#include "properties/geometry/collision/collision.hpp"

namespace plumbline::properties::triangle_triangle_3d {
namespace {

using Def = Definition<ops::TriangleTriangle3d>;
using namespace collision;

constexpr InputClass crossing{"crossing", "triangles that cross"};
constexpr InputClass apart{"apart", "triangles that are apart"};
constexpr InputClass touching{"touching", "triangles that touch"};
constexpr InputClass shared_corner{"shared_corner", "triangles that share a corner"};
constexpr InputClass coplanar_overlap{"coplanar_overlap", "coplanar triangles that overlap"};
constexpr InputClass coplanar_touching{"coplanar_touching", "coplanar triangles that touch"};
constexpr InputClass coplanar_apart{"coplanar_apart", "coplanar triangles that are apart"};
constexpr InputClass no_area{"no_area", "a triangle with no area"};

Triangle first_of(const Def::In& in) { return {in.a1, in.b1, in.c1}; }
Triangle second_of(const Def::In& in) { return {in.a2, in.b2, in.c2}; }

bool share_a_corner(const Def::In& in) {
  return std::ranges::any_of(first_of(in),
                             [&](V3 p) { return p == in.a2 || p == in.b2 || p == in.c2; });
}

InputClass class_of(const Def::In& in, const Convex& one, const Convex& two, bool hit) {
  const Vector<3> normal = normal_of(one);
  if (is_zero(normal) || is_zero(normal_of(two))) {
    return no_area;
  }

  const auto in_plane = [&](const Vector<3>& p) {
    return dot(normal, p - one.points[0]).is_zero();
  };
  if (std::ranges::all_of(two.points, in_plane)) {
    if (!hit) {
      return coplanar_apart;
    }
    const Convex prism{one.points, {normal}};
    return only_touch(prism, two) ? coplanar_touching : coplanar_overlap;
  }

  if (!hit) {
    return apart;
  }
  if (share_a_corner(in)) {
    return shared_corner;
  }
  return only_touch(one, two) ? touching : crossing;
}

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  const Convex one = shape_of(first_of(in));
  const Convex two = shape_of(second_of(in));
  const bool hit = meet(one, two);
  return {class_of(in, one, two, hit), {hit}};
}

bool outlines_meet(const Convex& one, const Convex& two) {
  const auto edge = [](const Convex& triangle, std::size_t i) {
    return Convex{{triangle.points[i], triangle.points[(i + 1) % 3]}};
  };
  for (std::size_t pair = 0; pair < 9; ++pair) {
    if (meet(edge(one, pair / 3), edge(two, pair % 3))) {
      return true;
    }
  }
  return false;
}

/// Moller's test compares intervals on the line that the planes share. Their ends are quotients,
/// so two that are equal, where an edge touches an edge, may round apart.
bool is_unrounded(const Def::In& in, const Def::Out&, bool whole, Conventions) {
  if (!whole) {
    return false;
  }
  const Convex one = shape_of(first_of(in));
  const Convex two = shape_of(second_of(in));
  return class_of(in, one, two, meet(one, two)).id != touching.id || !outlines_meet(one, two);
}

Holds swapped(const Def::In& in, const Def::Out& out, Caller& caller) {
  return all_agree(out,
                   caller.run<ops::TriangleTriangle3d>({in.a2, in.b2, in.c2, in.a1, in.b1, in.c1}));
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return all_agree(out,
                   caller.run<ops::TriangleTriangle3d>({in.b1, in.c1, in.a1, in.a2, in.c2, in.b2}),
                   caller.run<ops::TriangleTriangle3d>({in.b1, in.a1, in.c1, in.c2, in.a2, in.b2}));
}

Def::In input_of(Draw& draw, Triangle one, Triangle two) {
  if (draw.one_in(2)) {
    std::swap(one, two);
  }
  return {one[0], one[1], one[2], two[0], two[1], two[2]};
}

/// One in four follows the coordinate axes, as floors and walls do.
Placement any_frame(Draw& draw, Digits digits) {
  const bool on_lattice = digits == Digits::exact;
  const V3 origin = on_lattice ? draw.lattice3() : draw.point3();
  const bool aligned = draw.one_in(4);
  const auto side = [&] {
    if (aligned) {
      const V3 axis = draw.axis();
      return axis * length(draw, digits);
    }
    return on_lattice ? draw.step3() : draw.point3();
  };

  for (;;) {
    const Placement frame{origin, side(), side(), side()};
    if (!dot(cross(exact(frame.x), exact(frame.y)), exact(frame.z)).is_zero()) {
      return frame;
    }
  }
}

/// Two triangles in a frame's coordinates.
struct Pair {
  Triangle one, two;

  [[nodiscard]] Def::In placed(Draw& draw, Digits digits) const {
    const Placement frame = any_frame(draw, digits);
    const Triangle first = triangle_in(frame, draw, one);
    return input_of(draw, first, triangle_in(frame, draw, two));
  }

  [[nodiscard]] Pair parted(V3 step) const { return {moved(one, step), two}; }
};

/// They share the origin. The first is above the plane z = 0, and the second below it.
Pair in_contact(Draw& draw, Rests first, Rests second) {
  return {resting(draw, first), scaled(resting(draw, second), {1, 1, -1})};
}

Pair in_any_contact(Draw& draw) {
  const Rests first = draw.pick({Rests::on_corner, Rests::on_edge, Rests::on_edge_along_x});
  return in_contact(draw, first, any_way(draw));
}

/// The same in the plane z = 0, on the two sides of the line y = 0.
Pair in_flat_contact(Draw& draw) {
  const auto laid_flat = [&](Number side) {
    Triangle t{};
    while (cross(t[1] - t[0], t[2] - t[0]) == V3{}) {
      t = resting(draw, draw.pick({Rests::on_corner, Rests::on_edge_along_x}));
      for (V3& p : t) {
        p = {p.x, side * p.z, 0};
      }
    }
    return t;
  };
  return {laid_flat(1), laid_flat(-1)};
}

/// In the plane z = 0: any two around the origin, one inside the other, or a six-pointed star, in
/// which no corner is inside the other triangle.
Pair in_flat_overlap(Draw& draw) {
  const Triangle one = resting(draw, Rests::on_face);
  return {one, draw.pick({resting(draw, Rests::on_face), scaled(one, {2, 2, 1}),
                          scaled(one, {-1, -1, 1})})};
}

/// An edge of the second goes through the middle of the first.
Pair piercing(Draw& draw) {
  const V3 up = resting(draw, Rests::on_corner)[1];
  return {resting(draw, Rests::on_face), {up, V3{} - up, short_step(draw, 2)}};
}

Def::In exactly_resting(Draw& draw, Rests first, Rests second) {
  sometimes_whole(draw);
  return in_contact(draw, first, second).placed(draw, Digits::exact);
}

/// An ulp lifts one coplanar triangle off another, so only whole numbers show a missed overlap.
Def::In coplanar_and_whole(Draw& draw) {
  draw.use_whole_numbers(draw.pick({1, 2}));
  const V3 step = draw.one_in(2) ? V3{} : short_step(draw, 2);
  return in_flat_overlap(draw).parted({step.x, step.y, 0}).placed(draw, Digits::exact);
}

/// By rounding alone, or by any order of magnitude.
Def::In nearly(Draw& draw, const Pair& pair, V3 way = {0, 0, 1}) {
  const Number gap = draw.one_in(4) ? 0 : draw.slight();
  return pair.parted(way * gap).placed(draw, Digits::rounded);
}

Def::In nearly_parallel_edges(Draw& draw) {
  Pair pair = in_contact(draw, Rests::on_edge_along_x, Rests::on_edge_along_x);
  const Number slope = draw.slight();
  for (V3& p : pair.one) {
    p.y += slope * p.x;
  }
  return nearly(draw, pair);
}

/// Their heights over each other's planes are noise, whether they overlap or lie well apart.
Def::In nearly_coplanar(Draw& draw) {
  Pair pair = draw.one_in(3) ? in_flat_overlap(draw) : in_flat_contact(draw);
  pair = pair.parted({0, draw.one_in(2) ? draw.real(0, 1) : draw.slight(), 0});
  const Number tilt = draw.one_in(2) ? 0 : draw.slight();
  for (V3& p : pair.one) {
    p.z = tilt * draw.real(-1, 1);
  }
  return pair.placed(draw, Digits::rounded);
}

Def::In slivers(Draw& draw) {
  Pair pair = draw.one_in(4) ? piercing(draw) : in_any_contact(draw);
  pair.one = as_sliver(draw, pair.one);
  pair.two = draw.one_in(2) ? as_sliver(draw, pair.two) : pair.two;
  return nearly(draw, pair, draw.unit3());
}

Def::In small_and_large(Draw& draw) {
  Pair pair = draw.one_in(4) ? piercing(draw) : in_any_contact(draw);
  const Number size = std::sqrt(std::fabs(draw.slight()));
  pair.one = scaled(pair.one, {size, size, size});
  return nearly(draw, pair);
}

/// A segment or a point against a triangle or another of its kind, on it or a step away.
Pair with_no_area(Draw& draw) {
  const Triangle other = draw.one_in(3) ? resting_with_no_area(draw) : resting(draw, any_way(draw));
  const Pair pair{resting_with_no_area(draw), scaled(other, {1, 1, -1})};
  return draw.one_in(2) ? pair : pair.parted(short_step(draw, 1));
}

/// Neighbours in a mesh, or the same triangle twice.
Def::In with_shared_corners(Draw& draw) {
  Triangle one{draw.point3(), draw.point3(), draw.point3()};
  Triangle two{draw.point3(), draw.point3(), draw.point3()};
  std::copy_n(one.begin(), draw.pick({1, 1, 2, 2, 3}), two.begin());
  draw.shuffle(one);
  draw.shuffle(two);
  return input_of(draw, one, two);
}

}  // namespace

Operation define() {
  return Def("Whether two closed triangles meet.", answer)
      .cost(10)
      .margins([](const Def::In& in, Kind) {
        return Margins{{clearance(shape_of(first_of(in)), shape_of(second_of(in)))}};
      })
      .features([](const Def::In& in) {
        return std::vector{size_of(in.b1 - in.a1), size_of(in.c1 - in.b1), size_of(in.a1 - in.c1),
                           size_of(in.b2 - in.a2), size_of(in.c2 - in.b2), size_of(in.a2 - in.c2)};
      })
      .margin_is_clearance()
      .unrounded(is_unrounded)
      .regime("random", &Draw::point3)
      .regime("grid",
              [](Draw& draw) {
                draw.use_whole_numbers(draw.pick({1, 2, 4}));
                return Def::In{draw.small3(), draw.small3(), draw.small3(),
                               draw.small3(), draw.small3(), draw.small3()};
              })
      .regime(crossing, [](Draw& draw) { return piercing(draw).placed(draw, Digits::exact); })
      .regime(apart,
              [](Draw& draw) {
                const Rests first = any_way(draw);
                const Pair pair = in_contact(draw, first, any_way(draw));
                return pair.parted({0, 0, 1}).placed(draw, Digits::exact);
              })
      .regime(touching, [](Draw& draw) { return in_any_contact(draw).placed(draw, Digits::exact); })
      .regime("corner_on_face",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_corner, Rests::on_face); })
      .regime("edge_to_edge",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_edge, Rests::on_edge); })
      .regime("parallel_edges",
              [](Draw& draw) {
                sometimes_whole(draw);
                const Pair pair = in_contact(draw, Rests::on_edge_along_x, Rests::on_edge_along_x);
                return pair.parted({draw.small(), 0, 0}).placed(draw, Digits::exact);
              })
      .regime("near_touching", [](Draw& draw) { return nearly(draw, in_any_contact(draw)); })
      .regime("near_parallel_edges", nearly_parallel_edges)
      .regime(shared_corner, with_shared_corners)
      .regime(coplanar_overlap,
              [](Draw& draw) { return in_flat_overlap(draw).placed(draw, Digits::exact); })
      .regime(coplanar_touching,
              [](Draw& draw) { return in_flat_contact(draw).placed(draw, Digits::exact); })
      .regime(coplanar_apart,
              [](Draw& draw) {
                const V3 step = draw.pick<V3>({{0, 1, 0}, {0, 1, 0}, {4, 0, 0}});
                return in_flat_contact(draw).parted(step).placed(draw, Digits::exact);
              })
      .regime("coplanar_grid", coplanar_and_whole)
      .regime("near_coplanar", nearly_coplanar)
      .regime("sliver", slivers)
      .regime("small_and_large", small_and_large)
      .regime(no_area, [](Draw& draw) { return with_no_area(draw).placed(draw, Digits::exact); })
      .regime("near_no_area", [](Draw& draw) { return nearly(draw, with_no_area(draw)); })
      .relation("swapped", "changes its answer when the triangles are swapped", swapped)
      .relation("permuted", "changes its answer when a triangle's corners are reordered", permuted)
      .fix({"coplanar_overlap", "coplanar_touching", "coplanar_apart"},
           "Coplanar triangles are apart only if one lies strictly outside an edge of the other. "
           "Testing corners alone misses a star, and testing edges alone misses one inside "
           "another. Rounding can hide that they are coplanar, so try those edges whatever the "
           "heights say: a gap along any axis is a miss.")
      .fix({"no_area"},
           "A triangle with no area has a zero normal, so every point seems to be in its plane. "
           "Test its longest edge as a segment, or remove such triangles when the mesh is built.")
      .fix({"touching/boundary", "shared_corner"},
           "Closed triangles that touch do meet. Reject only if all three corners are strictly on "
           "one side, and compare the intervals with < and no epsilon.")
      .fix(
          "For slivers and nearly coplanar triangles, the signs of the determinants are noise. "
          "Take them exactly, as in Guigue and Devillers' test. Or use separating axes: the "
          "normals, the nine cross products of edges, and each edge's normal within its plane. An "
          "absolute epsilon makes small triangles coplanar.");
}

}  // namespace plumbline::properties::triangle_triangle_3d
