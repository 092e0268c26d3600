#include "check/draw/degeneracies.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "oracle/scaling.hpp"

namespace plumbline::check {
namespace {

using Fields = std::span<const Field>;
using Value = RandomInput::Value;

/// A polygon's corners stay where they are, so that it stays simple.
bool is_point(const Field& field) { return field.role == Role::point && !field.polygon; }
bool is_polygon(const Field& field) { return field.polygon; }
bool is_plane(const Field& field) { return field.role == Role::plane; }
bool is_length(const Field& field) { return field.role == Role::length; }

bool is_any_rotation(const Field& field) {
  return field.role == Role::quaternion || field.role == Role::rotation ||
         field.role == Role::rotation_matrix;
}

bool is_linear_map(const Field& field) {
  return field.role == Role::transform || field.role == Role::matrix;
}

bool can_rotate(const Field& field) { return is_any_rotation(field) || is_linear_map(field); }

bool is_direction_like(const Field& field) {
  return field.role == Role::vector || field.role == Role::direction || field.role == Role::axis ||
         field.role == Role::tangent;
}

bool has_direction(const Field& field) { return is_direction_like(field) || is_plane(field); }

bool is_real_number(const Field& field) {
  return is_length(field) || field.role == Role::angle || field.role == Role::parameter;
}

bool is_lone_number(const Field& field) {
  return is_real_number(field) || field.role == Role::integer;
}

/// It is not zero in the plane either.
V3 any_step(Draw& draw) {
  const V2 step = draw.step2();
  return {step.x, step.y, draw.lattice()};
}

/// Not zero. It is in the plane if `like` is, and exact if `v` is a coarse lattice vector.
V3 perpendicular_to(V3 v, const Value& like, Draw& draw) {
  const V3 across = cross(v, like.numbers.size() == 2 ? V3{0, 0, 1} : draw.small3());
  return across == V3{} ? V3{v.z - v.y, v.x, -v.x} + V3{v == V3{} ? 1.0L : 0, 0, 0} : across;
}

RandomInput on_lattice(Fields fields, Draw& draw) {
  return {fields, draw, usual_lengths, RandomInput::Coordinates::lattice};
}

/// At least `least` of the values, in any order: that many, all of them, or any number between.
std::vector<Value> some_of(std::vector<Value> values, std::size_t least, Draw& draw) {
  draw.shuffle(values);
  if (values.size() > least) {
    values.resize(draw.pick({least, values.size(), least + draw.index(values.size() - least)}));
  }
  return values;
}

/// Moves `least` of the points, or more, to `offset()` from a common center.
template <class Offset>
RandomInput with_points_at(Fields fields, Draw& draw, std::size_t least, const Offset& offset) {
  RandomInput in = on_lattice(fields, draw);
  const V3 center = draw.lattice3();
  for (const Value& point : some_of(in.values(is_point), least, draw)) {
    write_vector(point, center + offset());
  }
  return in;
}

RandomInput coincident(Fields fields, Draw& draw) {
  return with_points_at(fields, draw, 2, [] { return V3{}; });
}

RandomInput collinear(Fields fields, Draw& draw) {
  const V3 step = any_step(draw);
  return with_points_at(fields, draw, 3, [&] { return step * draw.integer(-12, 12); });
}

RandomInput coplanar(Fields fields, Draw& draw) {
  const V3 u = draw.step3();
  const V3 v = draw.step3();
  return with_points_at(fields, draw, 4, [&] {
    const V3 along_u = u * draw.small();
    return along_u + v * draw.small();
  });
}

/// On the 12 whole points of a circle of radius 5, scaled, and in turn so that they differ.
RandomInput cocircular(Fields fields, Draw& draw) {
  std::vector<V3> spokes;
  for (const V2 v : {V2{5, 0}, V2{4, 3}, V2{3, 4}}) {
    spokes.insert(spokes.end(), {{v.x, v.y, 0}, {-v.y, v.x, 0}, {-v.x, -v.y, 0}, {v.y, -v.x, 0}});
  }
  draw.shuffle(spokes);

  const V2 step = draw.step2();
  const Number size = step.x != 0 ? step.x : step.y;
  std::size_t next = 0;
  return with_points_at(fields, draw, 4, [&] { return spokes[next++ % spokes.size()] * size; });
}

/// Gives every direction, normal and segment the vector `next(value)`. A segment is two points in a
/// row.
template <class Next>
void set_directions(RandomInput& in, const Next& next) {
  for (const Value& value : in.values(has_direction)) {
    write_vector(value, next(value));
  }
  const std::vector<Value> points = in.values(is_point);
  for (std::size_t i = 1; i < points.size(); i += 2) {
    write_vector(points[i], read_vector(points[i - 1]) + next(points[i]));
  }
}

/// The first direction or rotation is repeated, times `sign`. Half the time planes are doubled.
RandomInput along_one_line(Fields fields, Draw& draw, Number sign) {
  RandomInput in = on_lattice(fields, draw);
  const V3 step = any_step(draw);
  const Number offset = draw.lattice();
  const bool doubled = draw.one_in(2);
  std::size_t count = 0;
  set_directions(in, [&](const Value& value) {
    const Number factor = count++ == 0 ? 1 : sign * draw.integer(1, 4);
    if (doubled && is_plane(*value.field)) {
      value.numbers[3] = offset * factor;
    }
    return step * factor;
  });

  const Q q = draw.rotation();
  count = 0;
  for (const Value& turn : in.values(is_any_rotation)) {
    write_rotation(turn, q * (count++ == 0 ? 1 : sign));
  }
  return in;
}

RandomInput parallel(Fields fields, Draw& draw) { return along_one_line(fields, draw, 1); }
RandomInput opposite(Fields fields, Draw& draw) { return along_one_line(fields, draw, -1); }

/// To the first direction. Rotations are half a turn from the first.
RandomInput perpendicular(Fields fields, Draw& draw) {
  RandomInput in = on_lattice(fields, draw);
  const V3 step = any_step(draw);
  std::size_t count = 0;
  set_directions(in, [&](const Value& value) {
    return count++ == 0 ? step : perpendicular_to(step, value, draw);
  });

  const Q q = draw.rotation();
  count = 0;
  for (const Value& turn : in.values(is_any_rotation)) {
    const V3 axis = draw.unit3();
    write_rotation(turn, count++ == 0 ? q : composed(q, {axis.x, axis.y, axis.z, 0}));
  }
  return in;
}

/// Directions lose components, and points take them from the point before.
RandomInput axis_aligned(Fields fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  const auto flatten = [&](const Value& value, V3 base) {
    const std::size_t axes = std::min<std::size_t>(value.numbers.size(), 3);
    const std::size_t kept = draw.index(axes);
    for (std::size_t i = 0; i < axes; ++i) {
      if (i != kept && !draw.one_in(4)) {
        value.numbers[i] = std::array{base.x, base.y, base.z}[i];
      }
    }
  };

  for (const Value& value : some_of(in.values(has_direction), 1, draw)) {
    flatten(value, {});
  }
  const std::vector<Value> points = in.values(is_point);
  for (std::size_t i = 1; i < points.size(); ++i) {
    flatten(points[i], read_vector(points[i - 1]));
  }
  return in;
}

/// A corner of the shape that the points make, the middle of two, or a place among three.
V3 place_among(std::span<const Value> points, Draw& draw) {
  if (points.empty()) {
    return {};
  }
  const auto any = [&] { return read_vector(points[draw.index(points.size())]); };
  const std::array corners{any(), any(), any()};
  return draw.pick({corners[0], (corners[0] + corners[1]) * 0.5L,
                    (corners[0] + corners[1]) * 0.25L + corners[2] * 0.5L});
}

/// From one point, which may be far away, at the others or up to a length beside them.
RandomInput aimed(Fields fields, Draw& draw) {
  RandomInput in = on_lattice(fields, draw);
  std::vector<Value> points = in.values(is_point);
  if (points.empty()) {
    return in;
  }
  std::swap(points.front(), points[draw.one_in(2) ? 0 : draw.index(points.size())]);
  const V3 target = place_among(std::span(points).subspan(1), draw);
  const int exponent = draw.one_in(3) ? 0 : draw.integer(0, widest_ratio(draw));
  write_vector(points.front(), target + any_step(draw) * oracle::scaled(1.0L, exponent));

  const V3 sight = target - read_vector(points.front());
  const std::vector<Value> lengths = in.values(is_length);
  for (const Value& direction : some_of(in.values(is_direction_like), 1, draw)) {
    const Number radius = lengths.empty() ? 0 : lengths[draw.index(lengths.size())].numbers[0];
    const Number beside = radius * draw.pick<Number>({0, 1, draw.real(0, 1), draw.real(0, 2)});

    // A tangent from the point passes the center at more than the radius.
    const Number room = 1 - beside * beside / dot(sight, sight);
    const V3 aside = unit_of(perpendicular_to(sight, direction, draw)) *
                     (room > 0 ? beside / std::sqrt(room) : beside);
    write_vector(direction, (sight + aside) * oracle::scaled(1.0L, draw.one_in(2) ? 0 : -exponent));
  }
  return in;
}

/// The planes pass through one place, and some points lie in the first plane.
void touch_planes(RandomInput& in, Draw& draw) {
  const std::vector<Value> planes = in.values(is_plane);
  if (planes.empty()) {
    return;
  }
  const V3 place = draw.coarse3();
  for (const Value& plane : planes) {
    write_vector(plane, draw.coarse3());
    plane.numbers[3] = -dot(read_vector(plane), place);
  }
  for (const Value& point : some_of(in.values(is_point), 1, draw)) {
    write_vector(point, place + cross(read_vector(planes.front()), draw.small3()));
  }
}

/// Points lie on a corner or the line of an edge, or level with such a place.
void touch_outlines(RandomInput& in, Draw& draw) {
  const std::vector<Value> corners = in.values(is_polygon);
  if (corners.empty()) {
    return;
  }
  for (const Value& point : some_of(in.values(is_point), 1, draw)) {
    const std::size_t edge = draw.index(corners.size());
    const V3 start = read_vector(corners[edge]);
    const V3 step = read_vector(corners[(edge + 1) % corners.size()]) - start;
    write_vector(point, start + step * draw.pick({0.0L, 0.25L, 0.5L, 1.5L}));
    point.numbers[draw.index(2)] += draw.one_in(3) ? draw.small() : 0;
  }
}

/// Two points are a length apart, or the sum or the difference of two lengths.
void touch_spheres(RandomInput& in, Draw& draw) {
  const std::vector<Value> lengths = some_of(in.values(is_length), 2, draw);
  const std::vector<Value> points = some_of(in.values(is_point), 2, draw);
  if (lengths.empty() || points.size() < 2) {
    return;
  }
  const Number other = lengths.size() > 1 ? lengths[1].numbers[0] * draw.integer(-1, 1) : 0;
  write_vector(points[1], any_step(draw));
  write_vector(points[1], read_vector(points[0]) +
                              unit_of(read_vector(points[1])) * (lengths[0].numbers[0] + other));
}

RandomInput touching(Fields fields, Draw& draw) {
  RandomInput in = on_lattice(fields, draw);
  const bool other_shapes = std::any_of(fields.begin(), fields.end(), [](const Field& field) {
    return is_plane(field) || is_polygon(field);
  });
  touch_planes(in, draw);
  touch_outlines(in, draw);
  if (!other_shapes || draw.one_in(3)) {
    touch_spheres(in, draw);
  }
  return in;
}

/// No turn, a symmetry of the cube, quarter turns about any axis, or a gimbal lock.
Q special_rotation(Draw& draw) {
  constexpr Number quarter = std::numbers::pi_v<Number> / 2;
  const auto unit = [&] { return static_cast<Number>(draw.integer(-1, 1)); };
  const auto about = [&](V3 axis, Number cosine, Number sine) {
    return unit_of(Q{axis.x * sine, axis.y * sine, axis.z * sine, cosine});
  };
  const auto about_an_axis = [&] {
    const V3 axis = draw.axis();
    return turn_about(axis, draw.real(-1, 1) * quarter) * draw.sign();
  };

  switch (draw.integer(0, 4)) {
    case 0:
      return {0, 0, 0, draw.sign()};
    case 1: {
      const Q q{unit(), unit(), unit(), unit()};
      return q == Q{0, 0, 0, 0} ? Q{1, 0, 0, 0} : unit_of(q);
    }
    case 2:
      return Q{draw.sign(), draw.sign(), draw.sign(), draw.sign()} * 0.5L;
    case 3: {
      const V3 axis = draw.unit3();
      return about(axis, draw.one_in(2) ? 0 : unit(), 1);
    }
    default: {
      const std::array turns{about_an_axis(), about(draw.axis(), 1, 1), about_an_axis()};
      return composed(turns[0], composed(turns[1], turns[2]));
    }
  }
}

RandomInput special_rotations(Fields fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  for (const Value& turn : some_of(in.values(can_rotate), 1, draw)) {
    write_rotation(turn, special_rotation(draw));
  }
  return in;
}

/// One row or column of the linear part is a combination of the others.
RandomInput singular(Fields fields, Draw& draw) {
  RandomInput in = on_lattice(fields, draw);
  for (const Value& map : some_of(in.values(is_linear_map), 1, draw)) {
    const auto [size, stride] = linear_part_of(map);
    const bool rows = draw.one_in(2);
    const std::size_t between = rows ? stride : 1;
    const std::size_t along = rows ? 1 : stride;
    const std::size_t line = draw.index(size);
    const V2 weights{draw.small(), size == 3 ? draw.small() : 0};
    for (std::size_t i = 0; i < size; ++i) {
      const auto entry = [&, size = size](std::size_t ahead) -> Number& {
        return map.numbers[(line + ahead) % size * between + i * along];
      };
      entry(0) = entry(1) * weights.x + entry(2) * weights.y;
    }
  }
  return in;
}

/// Numbers at the ends of their ranges, at 0 or 1, or at a multiple of a quarter turn.
RandomInput special_numbers(Fields fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  for (const Value& value : some_of(in.values(is_lone_number), 1, draw)) {
    const Interval range = drawn_range(*value.field);
    const Number round = value.field->role == Role::angle ? draw.special_angle() : draw.sign();
    write_scalar(value, draw, draw.pick({range.low, range.high, round, 0.0L, 0.0L}));
  }
  return in;
}

/// Numbers are the same. Or one is another's negative, or the sum of two, or zero beside a pair.
RandomInput equal_numbers(Fields fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  const std::vector<Value> values = some_of(in.values(is_real_number), 2, draw);
  if (values.size() < 2) {
    return in;
  }
  const Number first = values[0].numbers[0];
  const Number second = values[1].numbers[0];
  if (values.size() > 2 && draw.one_in(3)) {
    write_scalar(values[2], draw, is_length(*values[2].field) ? first + second : first - second);
    return in;
  }

  for (const Value& value : values) {
    write_scalar(value, draw, first);
  }
  if (draw.one_in(3)) {
    write_scalar(values.back(), draw, -first);
  }
  return in;
}

bool has_points_in_space(Fields fields) {
  return std::any_of(fields.begin(), fields.end(), [](const Field& field) {
    return is_point(field) && field.sizes[field.rank - 1].max == 3;
  });
}

}  // namespace

std::vector<Degeneracy> degeneracies_of(Fields inputs) {
  const auto most = [&](bool (*chosen)(const Field&)) { return most_values(inputs, chosen); };
  const std::size_t points = most(is_point);
  const bool two_ways = most(has_direction) + points / 2 >= 2 || most(is_any_rotation) >= 2;
  const bool can_touch = (points >= 1 && most(is_polygon) + most(is_plane) >= 1) ||
                         (points >= 2 && most(is_length) >= 1) || most(is_plane) >= 2;

  std::vector<Degeneracy> allowed;
  const auto add = [&](bool condition, Degeneracy degeneracy) {
    if (condition) {
      allowed.push_back(degeneracy);
    }
  };
  add(points >= 2, {"coincident", "near_coincident", coincident});
  add(points >= 3, {"collinear", "near_collinear", collinear});
  add(points >= 4 && has_points_in_space(inputs), {"coplanar", "near_coplanar", coplanar});
  add(points >= 4, {"cocircular", "near_cocircular", cocircular});
  add(two_ways, {"parallel", "near_parallel", parallel});
  add(two_ways, {"opposite", "near_opposite", opposite});
  add(two_ways, {"perpendicular", "near_perpendicular", perpendicular});
  add(most(has_direction) >= 1 || points >= 2, {"axis_aligned", "near_axis_aligned", axis_aligned});
  add(most(is_direction_like) >= 1 && points >= 1, {"aimed", "near_aimed", aimed});
  add(can_touch, {"touching", "near_touching", touching});
  add(most(can_rotate) >= 1, {"special_rotations", "near_special_rotations", special_rotations});
  add(most(is_linear_map) >= 1, {"singular", "near_singular", singular});
  add(most(is_lone_number) >= 1, {"special_numbers", "near_special_numbers", special_numbers});
  add(most(is_real_number) >= 2, {"equal_numbers", "near_equal_numbers", equal_numbers});
  return allowed;
}

}  // namespace plumbline::check
