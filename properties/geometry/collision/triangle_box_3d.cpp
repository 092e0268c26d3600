#include "properties/geometry/collision/collision.hpp"

namespace plumbline::properties::triangle_box_3d {
namespace {

using Def = Definition<ops::TriangleBox3d>;
using namespace collision;

constexpr InputClass overlapping{"overlapping", "a triangle that enters the box"};
constexpr InputClass apart{"apart", "a triangle that is clear of the box"};
constexpr InputClass touching{"touching", "a triangle that touches the box"};
constexpr InputClass no_area{"no_area", "a triangle with no area"};
constexpr InputClass flat_box{"flat_box", "a box with no volume"};

/// It holds no point. Most libraries rule it out, or take it for the box between the same corners.
constexpr InputClass inverted{"inverted", "a box whose min is above its max", false};

constexpr std::array<Number V3::*, 3> coordinates{&V3::x, &V3::y, &V3::z};

Convex triangle_of(const Def::In& in) { return shape_of({in.a, in.b, in.c}); }
Convex box_of(const Def::In& in) { return oracle::box_between(exact(in.min), exact(in.max)); }

Def::ExactAnswer answer(const Def::In& in, const Precision&) {
  const Number thickness = std::ranges::min(components(in.max - in.min));
  if (thickness < 0) {
    return {inverted, {false}};
  }

  const Convex triangle = triangle_of(in);
  const Convex box = box_of(in);
  const bool hit = meet(triangle, box);
  if (is_zero(normal_of(triangle))) {
    return {no_area, {hit}};
  }
  if (thickness == 0) {
    return {flat_box, {hit}};
  }
  if (!hit) {
    return {apart, {false}};
  }
  return {only_touch(triangle, box) ? touching : overlapping, {true}};
}

/// A box that is within rounding of flat is also within rounding of empty.
Margins margins(const Def::In& in, Kind claimed) {
  const Number gap = clearance(triangle_of(in), box_of(in));
  const auto [x, y, z] = in.max - in.min;
  return claimed == Kind::none ? Margins{{gap}, {x}, {y}, {z}} : Margins{{gap}};
}

Holds permuted(const Def::In& in, const Def::Out& out, Caller& caller) {
  return all_agree(out, caller.run<ops::TriangleBox3d>({in.b, in.c, in.a, in.min, in.max}),
                   caller.run<ops::TriangleBox3d>({in.b, in.a, in.c, in.min, in.max}));
}

Holds mirrored(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto turned = [](V3 v) { return V3{-v.y, -v.z, -v.x}; };
  return all_agree(out, caller.run<ops::TriangleBox3d>({turned(in.a), turned(in.b), turned(in.c),
                                                        turned(in.max), turned(in.min)}));
}

Def::In with_box_between(const Triangle& t, V3 p, V3 q) {
  return {t[0],
          t[1],
          t[2],
          {std::min(p.x, q.x), std::min(p.y, q.y), std::min(p.z, q.z)},
          {std::max(p.x, q.x), std::max(p.y, q.y), std::max(p.z, q.z)}};
}

/// The part of a box that a plane touches, by how many of the normal's components are not zero.
enum class Part : std::uint8_t { face = 1, edge = 2, corner = 3 };

Part any_part(Draw& draw) { return draw.pick({Part::face, Part::edge, Part::corner}); }

/// A box below the plane z = 0 of a frame, which it touches at the frame's origin. At a face or an
/// edge, the frame's x follows an edge of the box.
struct Support {
  Placement frame;
  V3 min, max;

  [[nodiscard]] Def::In with(Draw& draw, const Triangle& triangle) const {
    return with_box_between(triangle_in(frame, draw, triangle), min, max);
  }
};

/// A direction across `normal`, and not along `other`.
V3 across(Draw& draw, V3 normal, V3 other) {
  const V3 way = cross(normal, short_step(draw, 1));
  return cross(way, other) == V3{} ? across(draw, normal, other) : way;
}

Support support_at(Draw& draw, Part part, Digits digits) {
  const bool on_lattice = digits == Digits::exact;
  const V3 contact = on_lattice ? draw.lattice3() : draw.point3();
  std::array axes = coordinates;
  draw.shuffle(axes);

  V3 normal{};
  V3 along{};
  Support support{{}, contact, contact};
  for (std::size_t i = 0; i < 3; ++i) {
    const auto axis = axes[i];
    if (i < static_cast<std::size_t>(part)) {
      normal.*axis = on_lattice ? draw.pick<Number>({-2, -1, 1, 2}) : draw.real(-2, 2);
    } else {
      along = {};
      along.*axis = 1;
    }
    support.min.*axis -= normal.*axis < 0 ? 0 : length(draw, digits);
    support.max.*axis += normal.*axis > 0 ? 0 : length(draw, digits);
  }

  const V3 x = part == Part::corner ? across(draw, normal, normal) : along;
  const V3 y = across(draw, normal, x);
  support.frame = {contact, x * length(draw, digits), y * length(draw, digits),
                   normal * length(draw, digits)};
  return support;
}

Def::In exactly_resting(Draw& draw, Rests how, Part part) {
  sometimes_whole(draw);
  const Support support = support_at(draw, part, Digits::exact);
  return support.with(draw, resting(draw, how));
}

Def::In placed(Draw& draw, const Triangle& triangle, Digits digits) {
  return support_at(draw, any_part(draw), digits).with(draw, triangle);
}

/// By rounding alone, or by any order of magnitude.
Def::In nearly_on(Draw& draw, const Triangle& triangle, Part part) {
  const Number gap = draw.one_in(4) ? 0 : draw.slight();
  return support_at(draw, part, Digits::rounded).with(draw, moved(triangle, {0, 0, gap}));
}

Def::In nearly(Draw& draw, const Triangle& triangle) {
  return nearly_on(draw, triangle, any_part(draw));
}

Triangle resting_any_way(Draw& draw) { return resting(draw, any_way(draw)); }

/// Around the middle of the box: inside it, or cutting it with all corners and edges outside.
Def::In through_the_middle(Draw& draw) {
  const V3 middle = draw.lattice3();
  const V3 u = draw.step3();
  const V3 v = draw.step3();
  const Number reach = draw.pick<Number>({1, 1, 6});
  const Number room = draw.one_in(4) ? 8 : 1;
  const V3 half{length(draw, Digits::exact), length(draw, Digits::exact),
                length(draw, Digits::exact)};
  return with_box_between({middle + u * reach, middle + v * reach, middle - (u + v) * reach},
                          middle - half * room, middle + half * room);
}

/// A step above the plane that touches the box. It is a short step, so their bounds still overlap.
Def::In clear_of(Draw& draw) {
  const Triangle wide = scaled(resting_any_way(draw), {2, 2, 2});
  return placed(draw, moved(wide, {0, 0, 1}), Digits::exact);
}

Def::In nearly_parallel_edges(Draw& draw) {
  Triangle triangle = resting(draw, Rests::on_edge_along_x);
  const Number slope = draw.slight();
  for (V3& p : triangle) {
    p.y += slope * p.x;
  }
  return nearly(draw, triangle);
}

/// A voxel on a large triangle, or a small triangle on a large box.
Def::In small_and_large(Draw& draw) {
  const Number share = std::sqrt(std::fabs(draw.slight()));
  const Number size = draw.one_in(2) ? share : 1 / share;
  return nearly(draw, scaled(resting_any_way(draw), {size, size, size}));
}

Triangle with_no_area(Draw& draw) {
  const Triangle triangle = resting_with_no_area(draw);
  return draw.one_in(2) ? triangle : moved(triangle, short_step(draw, 1));
}

/// A rectangle, a segment or a point, through the place of contact or beside it.
Def::In flattened(Draw& draw, Digits digits) {
  Support support = support_at(draw, any_part(draw), digits);
  for (int count = draw.pick({1, 1, 2, 3}); count > 0; --count) {
    const auto axis = coordinates[draw.index(3)];
    support.min.*axis = support.max.*axis = support.frame.origin.*axis;
  }

  const Number distance = digits == Digits::exact ? draw.integer(0, 1) : draw.slight();
  const V3 step = short_step(draw, 1) * distance;
  return support.with(draw, moved(resting_any_way(draw), step));
}

}  // namespace

Operation define() {
  return Def("Whether a closed triangle meets a closed axis-aligned box.", answer)
      .cost(8)
      .margins(margins)
      .margin_is_clearance()
      .features([](const Def::In& in) {
        return std::vector{size_of(in.b - in.a), size_of(in.c - in.b), size_of(in.a - in.c),
                           size_of(in.max - in.min)};
      })
      .regime("random",
              [](Draw& draw) {
                const Triangle triangle{draw.point3(), draw.point3(), draw.point3()};
                const V3 corner = draw.point3();
                return with_box_between(triangle, corner, draw.point3());
              })
      .regime("grid",
              [](Draw& draw) {
                const Triangle triangle{draw.small3(), draw.small3(), draw.small3()};
                const V3 corner = draw.small3();
                return with_box_between(triangle, corner, draw.small3());
              })
      .regime(overlapping, through_the_middle)
      .regime(apart, clear_of)
      .regime(touching,
              [](Draw& draw) { return placed(draw, resting_any_way(draw), Digits::exact); })
      .regime("corner_on_face",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_corner, Part::face); })
      .regime("face_on_corner",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_face, Part::corner); })
      .regime("edge_to_edge",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_edge, Part::edge); })
      .regime("parallel_edges",
              [](Draw& draw) { return exactly_resting(draw, Rests::on_edge_along_x, Part::edge); })
      .regime(
          "coplanar",
          [](Draw& draw) {
            sometimes_whole(draw);
            const Support support = support_at(draw, Part::face, Digits::exact);
            const V3 step = short_step(draw, 2);
            return support.with(draw, moved(resting(draw, Rests::on_face), {step.x, step.y, 0}));
          })
      .regime("near_touching", [](Draw& draw) { return nearly(draw, resting_any_way(draw)); })
      .regime(
          "near_face_on_corner",
          [](Draw& draw) { return nearly_on(draw, resting(draw, Rests::on_face), Part::corner); })
      .regime("near_edge_to_edge",
              [](Draw& draw) { return nearly_on(draw, resting(draw, Rests::on_edge), Part::edge); })
      .regime("near_parallel_edges", nearly_parallel_edges)
      .regime("near_coplanar",
              [](Draw& draw) {
                Triangle triangle = resting(draw, Rests::on_face);
                const Number tilt = draw.slight();
                for (V3& p : triangle) {
                  p.z = tilt * draw.real(-1, 1);
                }
                return support_at(draw, Part::face, Digits::rounded).with(draw, triangle);
              })
      .regime("sliver",
              [](Draw& draw) { return nearly(draw, as_sliver(draw, resting_any_way(draw))); })
      .regime("small_and_large", small_and_large)
      .regime(no_area, [](Draw& draw) { return placed(draw, with_no_area(draw), Digits::exact); })
      .regime("near_no_area", [](Draw& draw) { return nearly(draw, with_no_area(draw)); })
      .regime(flat_box, [](Draw& draw) { return flattened(draw, Digits::exact); })
      .regime("near_flat_box", [](Draw& draw) { return flattened(draw, Digits::rounded); })
      .regime(inverted,
              [](Draw& draw) {
                Def::In in = through_the_middle(draw);
                const auto axis = coordinates[draw.index(3)];
                std::swap(in.min.*axis, in.max.*axis);
                return in;
              })
      .relation("permuted", "changes its answer when the corners are reordered", permuted)
      .relation("mirrored", "changes its answer when the axes are exchanged and mirrored", mirrored)
      .fix({"touching/boundary"},
           "Closed shapes that touch do meet, so an axis separates them only if the gap is above "
           "0. The cross product of parallel edges is a zero axis, and must not separate.")
      .fix({"no_area", "flat_box"},
           "A triangle with no area and a flat box need no branch of their own. Leave the axes "
           "unnormalised and reject only on a gap above 0, so that a zero axis rejects nothing.")
      .fix({"inverted"}, "A box whose min is above its max is empty. Test for that first.")
      .fix(
          "Test all 13 axes, with no epsilon: the box's three, the triangle's normal, and each "
          "edge crossed with each of the box's axes. Project all three corners on each axis, since "
          "a sliver's rounded normal is not across its edges.");
}

}  // namespace plumbline::properties::triangle_box_3d
