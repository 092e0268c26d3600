// The regimes of rays against capsules and cylinders. Each case is built with the axis along z,
// from the origin up, and is then placed.

#include "properties/geometry/rays/capsule_cylinder.hpp"

namespace plumbline::properties::capsule_cylinder {
namespace {

constexpr V3 up{0, 0, 1};

struct Shape {
  Number length, radius;
};

/// A point of the surface, and an outward normal there. On a rim it is the side's.
struct Spot {
  V3 point, normal;
};

enum class Part : std::uint8_t { side, rim, cap };

Part any_part(Draw& draw) { return draw.pick({Part::side, Part::rim, Part::cap}); }

/// Where the local x, y and z lead. They are perpendicular and have one length.
struct Frame {
  std::array<V3, 3> axes;
  V3 origin;

  [[nodiscard]] V3 turned(V3 v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }

  [[nodiscard]] In place(Shape shape, V3 o, V3 d) const {
    return {origin + turned(o), turned(d), origin, origin + axes[2] * shape.length,
            shape.radius * length_of(axes[0])};
  }
};

/// The same axes in any order, seen in any mirror.
std::array<V3, 3> shuffled(Draw& draw, std::array<V3, 3> axes) {
  std::array order{&V3::x, &V3::y, &V3::z};
  draw.shuffle(order);
  draw.shuffle(axes);
  const V3 signs{draw.sign(), draw.sign(), draw.sign()};
  for (V3& v : axes) {
    v = V3{v.*order[0] * signs.x, v.*order[1] * signs.y, v.*order[2] * signs.z} + V3{};
  }
  return axes;
}

constexpr std::array<V3, 3> upright{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

// Exact degeneracies, in small whole numbers and frames that keep them exact.

In placed_exactly(Draw& draw, Shape shape, V3 o, V3 d) {
  constexpr std::array<V3, 3> thirds{{{1, 2, 2}, {2, 1, -2}, {2, -2, 1}}};
  constexpr std::array<V3, 3> fifths{{{3, 4, 0}, {-4, 3, 0}, {0, 0, 5}}};
  Frame frame{shuffled(draw, draw.pick({upright, upright, thirds, fifths})), draw.lattice3()};
  const Number size = draw.one_in(2) ? 1 : size_of(draw.coarse3());
  for (V3& axis : frame.axes) {
    axis = axis * size;
  }
  return frame.place(shape, o, d);
}

Shape whole_shape(Draw& draw) {
  return {draw.pick<Number>({2, 2, 4, 4, 8, 3}), draw.pick<Number>({1, 2, 3, 5})};
}

/// A radius of 5 has whole points off the axes too.
template <Caps caps>
Spot whole_spot(Draw& draw, Shape shape, Part part) {
  const bool oblique = shape.radius == 5 && !draw.one_in(4);
  const V3 outward = (oblique ? V3{3, 4, 0} : V3{1, 0, 0}) * draw.sign();
  const V3 spoke = oblique ? outward : outward * shape.radius;
  if (part == Part::side) {
    return {spoke + up * draw.integer(1, static_cast<int>(shape.length) - 1), outward};
  }

  const Number sense = draw.sign();
  const V3 end = up * (sense > 0 ? shape.length : 0);
  if (part == Part::rim) {
    return {end + spoke, outward};
  }
  if (caps == Caps::flat) {
    return {end + V3{draw.integer(0, static_cast<int>(shape.radius) - 1) * 1.0L, 0, 0}, up * sense};
  }
  const V3 lifted{spoke.y, 0, sense * std::fabs(spoke.x)};
  return {end + lifted, oblique ? lifted : up * sense};
}

V3 whole_step(Draw& draw) {
  const V3 step = draw.small3();
  return step == V3{} || draw.one_in(2) ? draw.axis() : step;
}

template <Caps caps>
In starting_on_surface(Draw& draw) {
  const Shape shape = whole_shape(draw);
  const Spot spot = whole_spot<caps>(draw, shape, any_part(draw));
  return placed_exactly(draw, shape, spot.point, whole_step(draw));
}

/// Across the side or a cap, along the side, or past a cylinder's rim at one point.
template <Caps caps>
In touching(Draw& draw) {
  const Shape shape = whole_shape(draw);
  const Part part = any_part(draw);
  const Spot spot = whole_spot<caps>(draw, shape, part);
  V3 d = cross(spot.normal, draw.one_in(4) ? draw.small3() : draw.axis());
  if (caps == Caps::flat && part == Part::rim && draw.one_in(2)) {
    d = (up * (spot.point.z == 0 ? -1 : 1) - spot.normal) * draw.sign();
  }
  d = d == V3{} ? cross(spot.normal, V3{0, 1, 0}) : d;
  return placed_exactly(draw, shape, spot.point - d * (size_of(d) > 1 ? 4 : 12), d);
}

template <Caps caps>
In meeting_rim(Draw& draw) {
  const Shape shape = whole_shape(draw);
  const Spot spot = whole_spot<caps>(draw, shape, Part::rim);
  const Number climb = caps == Caps::flat ? draw.integer(1, 3) : draw.integer(-2, 2);
  const V3 d = up * (spot.point.z == 0 ? climb : -climb) - spot.normal +
               cross(up, spot.normal) * draw.integer(-1, 1);
  return placed_exactly(draw, shape, spot.point - d * draw.integer(1, 3), d);
}

/// On the axis, or beside it by up to `most` radii.
In parallel(Draw& draw, bool from_within, Number most) {
  const Shape shape = whole_shape(draw);
  const Number aside = draw.one_in(3) ? 0 : std::floor(4 * shape.radius * draw.real(0, most)) / 4;
  const Number level = from_within ? draw.integer(1, static_cast<int>(shape.length) - 1)
                                   : -shape.radius - draw.integer(1, 4);
  const bool upward = draw.one_in(2);
  return placed_exactly(draw, shape, {aside, 0, upward ? level : shape.length - level},
                        up * (upward ? 1 : -1));
}

/// Exactly at a right angle to the axis, at any level from below the solid to above it.
In perpendicular(Draw& draw) {
  const Shape shape = whole_shape(draw);
  const Number level = draw.integer(-3, 2 * static_cast<int>(shape.length) + 3) / 2.0L;
  const V3 d{1, draw.integer(-1, 1) * 1.0L, 0};
  return placed_exactly(draw, shape, V3{0, draw.small() / 2, level} - d * draw.integer(0, 8), d);
}

/// At the axis, or along it, or past it.
In with_radius(Draw& draw, Number radius) {
  const Shape shape{whole_shape(draw).length, radius};
  const V3 target = up * draw.integer(-1, static_cast<int>(shape.length) + 1);
  const V3 d = whole_step(draw);
  const V3 aside = draw.one_in(4) ? draw.axis() : V3{};
  return placed_exactly(draw, shape, target + aside - d * draw.integer(-1, 4), d);
}

// Cases with all their digits.

/// A third of the solids are upright. Half the scenes are seen from the origin, as a camera sees
/// them.
In placed(Draw& draw, Shape shape, V3 o, V3 d) {
  const V3 z = draw.unit3();
  const V3 x = unit_of(cross(z, draw.unit3()));
  const Frame frame{draw.one_in(3) ? shuffled(draw, upright) : std::array{x, cross(z, x), z},
                    draw.point3()};
  const In in = frame.place(shape, o, draw.one_in(2) ? d : d * draw.real(0.1L, 10));
  return draw.one_in(2) ? in : In{{}, in.d, in.a - in.o, in.b - in.o, in.radius};
}

Shape any_shape(Draw& draw) { return {draw.real(0.5L, 4), draw.real(0.25L, 1.5L)}; }

V3 any_spoke(Draw& draw) {
  const Number angle = draw.real(0, 2 * pi);
  return {std::cos(angle), std::sin(angle), 0};
}

template <Caps caps>
Spot any_spot(Draw& draw, Shape shape, Part part) {
  const V3 spoke = any_spoke(draw);
  if (part == Part::side) {
    return {spoke * shape.radius + up * (shape.length * draw.real(0.05L, 0.95L)), spoke};
  }

  const Number sense = draw.sign();
  const V3 end = up * (sense > 0 ? shape.length : 0);
  if (part == Part::rim) {
    return {end + spoke * shape.radius, spoke};
  }
  const Number share = draw.real(0, 0.95L);
  if (caps == Caps::flat) {
    return {end + spoke * (share * shape.radius), up * sense};
  }
  const V3 normal = spoke * share + up * (sense * std::sqrt(1 - share * share));
  return {end + normal * shape.radius, normal};
}

/// Within `spread` times the radius of the axis, and as far past its ends.
V3 point_near(Draw& draw, Shape shape, Number spread) {
  const V3 aside = any_spoke(draw) * (shape.radius * draw.real(0, spread));
  const Number beyond = shape.radius * std::max(0.0L, spread - 1);
  return aside + up * draw.real(-beyond, shape.length + beyond);
}

/// The ray reaches `target` after `distance` times the solid's size.
In aimed(Draw& draw, Shape shape, V3 target, V3 d, Number distance) {
  return placed(draw, shape, target - d * (distance * (shape.length + shape.radius)), d);
}

In passing(Draw& draw, Shape shape, Number spread, Number distance) {
  const V3 target = point_near(draw, shape, spread);
  return aimed(draw, shape, target, draw.unit3(), distance);
}

In passing(Draw& draw, Number spread, Number distance) {
  return passing(draw, any_shape(draw), spread, distance);
}

/// Inward at a spot, or at one that is slightly off.
template <Caps caps, Part part>
In entering(Draw& draw) {
  const Shape shape = any_shape(draw);
  const Spot spot = any_spot<caps>(draw, shape, part);
  const V3 off = part == Part::rim ? draw.unit3() : V3{};
  const V3 target = spot.point + off * draw.slight();
  const V3 d = draw.unit3();
  return aimed(draw, shape, target, dot(d, spot.normal) < 0 ? d : d * -1, draw.real(0.25L, 3));
}

template <Caps caps>
In starting_near_surface(Draw& draw) {
  const Shape shape = any_shape(draw);
  const Spot spot = any_spot<caps>(draw, shape, any_part(draw));
  const V3 o = spot.point + spot.normal * draw.slight();
  return placed(draw, shape, o, draw.unit3());
}

/// Slightly above or below the surface, and level with it or nearly so.
template <Caps caps>
In grazing(Draw& draw) {
  const Shape shape = any_shape(draw);
  const Spot spot = any_spot<caps>(draw, shape, any_part(draw));
  const V3 level = unit_of(cross(spot.normal, draw.unit3()));
  const V3 d = level + spot.normal * draw.pick<Number>({0, draw.slight()});
  const V3 target = spot.point + spot.normal * draw.slight();
  return aimed(draw, shape, target, d, draw.real(1, 3));
}

/// From inside or outside, at the inside of the solid or at its very side.
In nearly_parallel(Draw& draw) {
  const Shape shape = any_shape(draw);
  const V3 drift = any_spoke(draw);
  const V3 d = drift * draw.pick<Number>({0, draw.slight(), draw.slight()});
  const V3 target = draw.one_in(3) ? any_spot<Caps::flat>(draw, shape, Part::side).point
                                   : point_near(draw, shape, 1.2L);
  const V3 along = up * draw.sign();
  return aimed(draw, shape, target, along + d, draw.pick<Number>({0, draw.real(1, 3)}));
}

/// A wire, or a coin or a nearly round capsule.
In out_of_proportion(Draw& draw) {
  Shape shape = any_shape(draw);
  Number& small = draw.one_in(2) ? shape.radius : shape.length;
  small /= remoteness(draw);
  return passing(draw, shape, 1.4L, draw.one_in(4) ? 0 : draw.real(1, 3));
}

/// Every z is 0, so that a 2D engine can answer it. Half the solids stand along y, as characters
/// do.
In in_plane(Draw& draw) {
  const Shape shape = any_shape(draw);
  const V3 axis = draw.one_in(2) ? V3{0, 1, 0} : any_spoke(draw);
  const Frame frame{{cross(axis, up), up, axis}, {draw.coordinate(), draw.coordinate(), 0}};

  const V3 heading = any_spoke(draw);
  const V3 d{draw.pick<Number>({heading.x, heading.x, draw.slight(), 0}), 0, heading.y};
  const V3 near = point_near(draw, shape, 1.8L);
  const Number distance = draw.one_in(4) ? remoteness(draw) : draw.real(0, 12);
  return frame.place(shape, V3{near.x, 0, near.z} - d * distance, d);
}

template <Caps caps>
constexpr auto all_families = std::to_array<Family<In>>({
    {"random", [](Draw& draw) { return passing(draw, 1.8L, draw.real(-0.25L, 3)); }},
    {"grid",
     [](Draw& draw) {
       const V3 a = draw.small3();
       return In{draw.small3(), whole_step(draw), a, a + whole_step(draw) * 2,
                 static_cast<Number>(draw.integer(1, 4))};
     }},
    {through_side, entering<caps, Part::side>},
    {through_cap, entering<caps, Part::cap>},
    {through_rim, meeting_rim<caps>},
    {"near_rim", entering<caps, Part::rim>},
    {along_axis, [](Draw& draw) { return parallel(draw, false, 1.3L); }},
    {inside_along_axis, [](Draw& draw) { return parallel(draw, true, 0.95L); }},
    {"nearly_parallel", nearly_parallel},
    {"across_axis", perpendicular},
    {"in_plane", in_plane},
    {from_inside, [](Draw& draw) { return passing(draw, 0.95L, 0); }},
    {from_surface, starting_on_surface<caps>},
    {"near_surface", starting_near_surface<caps>},
    {tangent, touching<caps>},
    {"grazing", grazing<caps>},
    {"distant", [](Draw& draw) { return passing(draw, 1.8L, remoteness(draw) / 4); }},
    {"out_of_proportion", out_of_proportion},
    {behind, [](Draw& draw) { return passing(draw, 1, draw.real(-4, -2)); }},
    {no_length,
     [](Draw& draw) {
       const Shape ball{0, any_shape(draw).radius};
       return passing(draw, ball, 1.1L, draw.real(0, 5));
     }},
    {no_radius, [](Draw& draw) { return with_radius(draw, 0); }},
    {negative_radius, [](Draw& draw) { return with_radius(draw, -draw.integer(1, 3)); }},
    {zero_vector,
     [](Draw& draw) { return In{draw.point3(), {}, draw.point3(), draw.point3(), 1}; }},
});

}  // namespace

std::span<const Family<In>> families(Caps caps) {
  return caps == Caps::round ? all_families<Caps::round> : all_families<Caps::flat>;
}

}  // namespace plumbline::properties::capsule_cylinder
