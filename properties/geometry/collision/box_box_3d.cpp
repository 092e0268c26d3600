#include "properties/geometry/collision/collision.hpp"

namespace plumbline::properties::box_box_3d {
namespace {

using Def = Definition<ops::BoxBox3d>;
using Axes = std::array<V3, 3>;
using namespace collision;

constexpr InputClass overlapping{"overlapping", "boxes that overlap"};
constexpr InputClass apart{"apart", "boxes that are apart"};
constexpr InputClass touching{"touching", "boxes that touch"};
constexpr InputClass parallel_edges{"parallel_edges", "boxes with nearly parallel edges"};
constexpr InputClass flat_box{"flat_box", "a flat box"};

// Most code keeps a box as a rotation and three sizes. These two give it no rotation.
constexpr InputClass skewed{"skewed", "a box whose axes are not orthogonal", false};
constexpr InputClass collapsed{"collapsed", "a box that is a segment or a point", false};

/// Rounding the components of two orthogonal vectors leaves a cosine of up to one epsilon.
constexpr Number orthogonal_epsilons = 2;

/// Below this sine, the cross product of two axes has lost four of its bits.
constexpr Number parallel_sine = 0x1p-4L;

/// A cosine below this is taken for the rounding of a long double, when a contact is built.
constexpr Number level_cosine = 0x1p-58L;

Convex box_of(V3 centre, const Axes& axes) {
  return {{exact(centre)}, {exact(axes[0]), exact(axes[1]), exact(axes[2])}};
}

bool is_skewed(const Axes& axes, const Precision& precision) {
  const auto leans = [&](V3 a, V3 b) {
    return std::fabs(dot(a, b)) >
           orthogonal_epsilons * precision.epsilon() * length_of(a) * length_of(b);
  };
  return leans(axes[0], axes[1]) || leans(axes[1], axes[2]) || leans(axes[2], axes[0]);
}

bool have_parallel_edges(const Def::In& in) {
  return std::ranges::any_of(in.axes1, [&](V3 a) {
    return std::ranges::any_of(in.axes2, [&](V3 b) {
      return length_of(cross(a, b)) < parallel_sine * length_of(a) * length_of(b);
    });
  });
}

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const Convex one = box_of(in.center1, in.axes1);
  const Convex two = box_of(in.center2, in.axes2);
  const bool hit = meet(one, two);
  if (is_skewed(in.axes1, precision) || is_skewed(in.axes2, precision)) {
    return {skewed, {hit}};
  }

  const auto is_null = [](V3 axis) { return axis == V3{}; };
  const auto missing =
      std::max(std::ranges::count_if(in.axes1, is_null), std::ranges::count_if(in.axes2, is_null));
  if (missing > 0) {
    return {missing == 1 ? flat_box : collapsed, {hit}};
  }
  if (hit && only_touch(one, two)) {
    return {touching, {true}};
  }
  if (have_parallel_edges(in)) {
    return {parallel_edges, {hit}};
  }
  return {hit ? overlapping : apart, {hit}};
}

/// Code that takes unit axes has rounded them, unless they are coordinate axes.
bool is_unrounded(const Def::In& in, const Def::Out&, bool whole, Conventions) {
  const auto is_aligned = [](V3 axis) { return std::ranges::count(components(axis), 0) >= 2; };
  return whole && std::ranges::all_of(in.axes1, is_aligned) &&
         std::ranges::all_of(in.axes2, is_aligned);
}

Holds swapped(const Def::In& in, const Def::Out& out, Caller& caller) {
  return all_agree(out, caller.run<ops::BoxBox3d>({in.center2, in.axes2, in.center1, in.axes1}));
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  const Axes turned{in.axes1[1], in.axes1[2], in.axes1[0] * -1};
  const Axes exchanged{in.axes2[1] * -1, in.axes2[0], in.axes2[2]};
  return all_agree(out, caller.run<ops::BoxBox3d>({in.center1, turned, in.center2, exchanged}));
}

/// The columns of the rotation, times the quaternion's squared length.
Axes frame_of(Q q) {
  const Placement turned = turned_by(q, {});
  return {turned.x, turned.y, turned.z};
}

/// Orthogonal whole vectors: the coordinate axes, a turn about one of them, or any turn.
Axes whole_frame(Draw& draw, bool aligned) {
  if (aligned) {
    return frame_of({0, 0, 0, 1});
  }
  if (draw.one_in(3)) {
    const Number cosine = draw.integer(1, 3);
    const Number sine = draw.factor();
    return {V3{cosine, 0, sine}, V3{0, 1, 0}, V3{-sine, 0, cosine}};
  }
  const V3 axis = short_step(draw, 1);
  return frame_of({axis.x, axis.y, axis.z, draw.pick<Number>({0, 1, 2})});
}

/// Half-edges along a frame, in any order and sense.
Axes sized(Draw& draw, Axes frame, Digits digits) {
  for (V3& axis : frame) {
    const Number size = digits == Digits::exact ? size_of(draw.coarse3()) : draw.real(0.125L, 1);
    axis = axis * (size * draw.sign()) + V3{};
  }
  draw.shuffle(frame);
  return frame;
}

/// Two boxes that have no places yet.
struct Boxes {
  Axes one, two;
  Digits digits;

  /// The second centre is `share` of the way to where the boxes touch in a plane across `normal`.
  /// A half-edge in that plane lets them slide.
  [[nodiscard]] Def::In toward(Draw& draw, V3 normal, Number share) const {
    V3 offset{};
    for (const Axes& axes : {one, two}) {
      for (const V3 axis : axes) {
        const Number height = dot(normal, axis);
        const bool level = std::fabs(height) <= level_cosine * length_of(normal) * length_of(axis);
        const Number slide =
            digits == Digits::exact ? draw.integer(-2, 2) / 2.0L : draw.real(-1, 1);
        offset = offset + axis * (level ? slide : std::copysign(1.0L, height));
      }
    }

    const V3 centre = digits == Digits::exact ? draw.coarse3() : draw.point3();
    const V3 other = centre + offset * share;
    Def::In in =
        draw.one_in(2) ? Def::In{centre, one, other, two} : Def::In{other, two, centre, one};

    // Normals are made from the first half-edges, but each of the 15 axes must get its turn.
    draw.shuffle(in.axes1);
    draw.shuffle(in.axes2);
    return in;
  }

  [[nodiscard]] V3 face() const { return cross(one[0], one[1]); }

  /// Across an edge of each box. For parallel edges, it is any direction across both.
  [[nodiscard]] V3 edges(Draw& draw) const {
    const V3 normal = cross(one[0], two[0]);
    return normal == V3{} ? cross(one[0], short_step(draw, 2)) : normal;
  }

  /// Of a face, of two edges, of one edge or of two corners.
  [[nodiscard]] V3 any_normal(Draw& draw) const {
    const V3 way = short_step(draw, 4);
    return draw.pick({face(), edges(draw), cross(one[0], way), way});
  }

  [[nodiscard]] Def::In anywhere(Draw& draw, Number share) const {
    return toward(draw, any_normal(draw), share);
  }
};

/// In one case of three, both follow the coordinate axes.
Boxes on_lattice(Draw& draw) {
  const bool aligned = draw.one_in(3);
  const auto box = [&] { return sized(draw, whole_frame(draw, aligned), Digits::exact); };
  return {box(), box(), Digits::exact};
}

Boxes turned_alike(Draw& draw) {
  const Axes frame = whole_frame(draw, draw.one_in(3));
  return {sized(draw, frame, Digits::exact), sized(draw, frame, Digits::exact), Digits::exact};
}

Boxes turned_anyhow(Draw& draw) {
  const auto box = [&] { return sized(draw, frame_of(draw.rotation()), Digits::rounded); };
  return {box(), box(), Digits::rounded};
}

/// The second has the first's rotation, or is turned about a shared axis, and is then tilted by
/// this angle. The first half-edges of the two are the nearly parallel ones.
Boxes nearly_alike(Draw& draw, Number tilt) {
  const Axes frame = frame_of(draw.rotation());
  const Number twist = draw.one_in(2) ? 0 : draw.real(-3, 3);
  const Axes twisted = frame_of(turn_about({1, 0, 0}, twist));
  const Axes tilted = frame_of(turn_about(draw.unit3(), tilt));
  const auto in_frame = [](const Axes& axes, V3 p) {
    return Placement{{}, axes[0], axes[1], axes[2]}.at(p);
  };

  Boxes boxes{{}, {}, Digits::rounded};
  for (std::size_t i = 0; i < 3; ++i) {
    boxes.one[i] = frame[i] * draw.real(0.125L, 1);
    boxes.two[i] = in_frame(frame, in_frame(tilted, twisted[i])) * draw.real(0.125L, 1);
  }
  return boxes;
}

/// A share of the way to contact that misses it by rounding alone, or by any order of magnitude.
Number about_one(Draw& draw) { return draw.one_in(4) ? 1 : 1 + draw.slight(); }

/// Short of the way to contact, all of it, or more.
Number any_share(Draw& draw) { return draw.pick<Number>({0.5L, 1, 1, 1.5L}); }

Def::In near_contact(Draw& draw, const Boxes& boxes) {
  return boxes.anywhere(draw, about_one(draw));
}

/// Two boxes that only the cross product of two edges may part.
Def::In past_edges(Draw& draw, const Boxes& boxes, Number share) {
  return boxes.toward(draw, boxes.edges(draw), share);
}

/// Plates and sticks, or a small box on a large one.
Def::In thin(Draw& draw) {
  Boxes boxes = turned_anyhow(draw);
  const Number share = std::sqrt(std::fabs(draw.slight()));
  for (Axes* axes : {&boxes.one, &boxes.two}) {
    for (V3& axis : *axes) {
      axis = draw.one_in(2) ? axis * share : axis;
    }
  }
  return near_contact(draw, boxes);
}

/// With this many of a box's half-edges zero. The other box may lose as many.
Def::In without_axes(Draw& draw, std::size_t count) {
  Boxes boxes = draw.one_in(2) ? turned_alike(draw) : on_lattice(draw);
  const V3 normal = boxes.any_normal(draw);
  const auto lose = [&](Axes& axes) {
    std::fill_n(axes.begin(), count, V3{});
    draw.shuffle(axes);
  };
  draw.shuffle(boxes.one);
  lose(boxes.one);
  if (draw.one_in(2)) {
    lose(boxes.two);
  }
  return boxes.toward(draw, normal, any_share(draw));
}

/// Half-edges that span space, or all lie in one plane or on one line.
Def::In with_any_axes(Draw& draw) {
  const int rank = draw.pick({1, 2, 2, 3, 3, 3});
  const Placement frame{
      {}, draw.coarse3(), rank > 1 ? draw.coarse3() : V3{}, rank > 2 ? draw.coarse3() : V3{}};
  const auto axis = [&] { return frame.at(short_step(draw, 1)); };
  const Boxes boxes{{axis(), axis(), axis()}, {axis(), axis(), axis()}, Digits::exact};

  Def::In in = boxes.anywhere(draw, any_share(draw));
  in.center2 = draw.one_in(4) ? in.center2 + draw.coarse3() : in.center2;
  return in;
}

}  // namespace

/// A box moves as a whole with its centre, so its margin does not need `margin_is_clearance`.
Operation define() {
  return Def("Whether two closed boxes, each a centre and three half-edges, meet.", answer)
      .cost(12)
      .margins([](const Def::In& in, Kind) {
        return Margins{{clearance(box_of(in.center1, in.axes1), box_of(in.center2, in.axes2))}};
      })
      .features([](const Def::In& in) {
        return std::vector{size_of(in.axes1[0]), size_of(in.axes1[1]), size_of(in.axes1[2]),
                           size_of(in.axes2[0]), size_of(in.axes2[1]), size_of(in.axes2[2])};
      })
      .unrounded(is_unrounded)
      .regime("random",
              [](Draw& draw) {
                const Boxes boxes = turned_anyhow(draw);
                return Def::In{draw.point3() * 0.5L, boxes.one, draw.point3() * 0.5L, boxes.two};
              })
      .regime("grid",
              [](Draw& draw) {
                draw.use_whole_numbers(2);
                const Boxes boxes = on_lattice(draw);
                return Def::In{draw.small3() * 2, boxes.one, draw.small3() * 2, boxes.two};
              })
      .regime(overlapping,
              [](Draw& draw) {
                const Boxes boxes = turned_anyhow(draw);
                return boxes.anywhere(draw, draw.real(0, 1));
              })
      .regime(apart,
              [](Draw& draw) {
                const Boxes boxes = turned_anyhow(draw);
                return boxes.anywhere(draw, draw.real(1, 1.25L));
              })
      .regime(touching, [](Draw& draw) { return on_lattice(draw).anywhere(draw, 1); })
      .regime("face_to_face",
              [](Draw& draw) {
                sometimes_whole(draw);
                const Boxes boxes = turned_alike(draw);
                return boxes.toward(draw, boxes.face(), 1);
              })
      .regime("edge_to_edge",
              [](Draw& draw) {
                sometimes_whole(draw);
                return past_edges(draw, on_lattice(draw), 1);
              })
      .regime("near_touching", [](Draw& draw) { return near_contact(draw, turned_anyhow(draw)); })
      .regime("near_corner_on_face",
              [](Draw& draw) {
                const Boxes boxes = turned_anyhow(draw);
                return boxes.toward(draw, boxes.face(), about_one(draw));
              })
      .regime("near_edge_to_edge",
              [](Draw& draw) {
                const Boxes boxes = turned_anyhow(draw);
                return past_edges(draw, boxes, about_one(draw));
              })
      .regime(parallel_edges,
              [](Draw& draw) {
                const Boxes boxes = turned_alike(draw);
                return boxes.anywhere(draw, draw.pick<Number>({0, 0.5L, 1.5L}));
              })
      .regime("rounded_parallel_edges",
              [](Draw& draw) {
                const Boxes boxes = nearly_alike(draw, 0);
                return boxes.anywhere(draw, draw.one_in(2) ? draw.real(0, 1) : about_one(draw));
              })
      .regime("near_parallel_edges",
              [](Draw& draw) {
                const Boxes boxes = nearly_alike(draw, draw.slight());
                return past_edges(draw, boxes, about_one(draw));
              })
      .regime("thin", thin)
      .regime(flat_box, [](Draw& draw) { return without_axes(draw, 1); })
      .regime(collapsed,
              [](Draw& draw) {
                return without_axes(draw, draw.pick({2U, 2U, 3U}));
              })
      .regime(skewed, with_any_axes)
      .relation("swapped", "changes its answer when the boxes are swapped", swapped)
      .relation("permuted", "changes its answer when a box's axes are reordered or reversed",
                permuted)
      .fix({"touching/boundary"},
           "Closed boxes that touch do meet, so an axis separates them only if the gap is above 0.")
      .fix({"parallel_edges"},
           "The cross product of nearly parallel edges is mostly rounding. Compute that axis once, "
           "and project the offset and all six half-edges on it: any axis is then safe, and a zero "
           "one rejects nothing. An epsilon added to |R| cures false misses, but reports hits "
           "across gaps of up to its square root.")
      .fix({"flat_box", "collapsed", "skewed"},
           "Take a face's normal as the cross product of its two half-edges, and do not normalise "
           "it. If both boxes lie in one plane, also test each edge's normal within that plane.")
      .fix(
          "Test all 15 axes, with no epsilon: the three of each box, and the nine cross products "
          "of an edge of each. An axis separates if the offset's projection is longer than the sum "
          "of those of the six half-edges.");
}

}  // namespace plumbline::properties::box_box_3d
