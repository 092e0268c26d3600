#include "check/draw/default_regimes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "check/draw/random_input.hpp"
#include "check/model/roles.hpp"

namespace plumbline::check {
namespace {

using Fields = std::span<const Field>;
using Value = RandomInput::Value;

constexpr ops::Sizes short_lengths{0, 3};
constexpr ops::Sizes usual_lengths{4, 8};
constexpr ops::Sizes long_lengths{9, 48};

bool is_point(Role role) { return role == Role::point; }
bool is_turn(Role role) { return role == Role::quaternion || role == Role::rotation; }

bool is_arrow(Role role) {
  return role == Role::vector || role == Role::direction || role == Role::axis ||
         role == Role::tangent || role == Role::plane;
}

bool is_lone_number(Role role) {
  return role == Role::length || role == Role::angle || role == Role::parameter ||
         role == Role::integer;
}

/// A point of the plane has z = 0, and a plane stands for its normal.
V3 read_vector(const Value& value) {
  std::array<Number, 3> v{};
  std::copy_n(value.numbers.begin(), std::min(value.numbers.size(), v.size()), v.begin());
  return {v[0], v[1], v[2]};
}

void write_vector(const Value& value, V3 v) {
  std::copy_n(std::array{v.x, v.y, v.z}.begin(), std::min<std::size_t>(value.numbers.size(), 3),
              value.numbers.begin());
}

/// It is not zero in the plane either.
V3 any_step(Draw& draw) {
  const V2 step = draw.step2();
  return {step.x, step.y, draw.lattice()};
}

RandomInput on_lattice(Fields fields, Draw& draw) {
  return {fields, draw, usual_lengths, RandomInput::Coordinates::lattice};
}

/// Moves `least` of the points, or all of them, to `offset()` from a common center.
template <class Offset>
Record with_points_at(Fields fields, Draw& draw, std::size_t least, const Offset& offset) {
  RandomInput in = on_lattice(fields, draw);
  std::vector<Value> points = in.values(is_point);
  draw.shuffle(points);
  points.resize(draw.one_in(2) ? std::min(least, points.size()) : points.size());

  const V3 center = draw.lattice3();
  for (const Value& point : points) {
    write_vector(point, center + offset());
  }
  return in.record();
}

Record on_grid(Fields fields, Draw& draw) {
  Draw whole(draw.type(), draw.world(), draw.index(SIZE_MAX));
  whole.use_whole_numbers(draw.pick({1, 4}));
  return RandomInput(fields, whole, usual_lengths).record();
}

Record coincident(Fields fields, Draw& draw) {
  return with_points_at(fields, draw, 2, [] { return V3{}; });
}

Record collinear(Fields fields, Draw& draw) {
  const V3 step = any_step(draw);
  return with_points_at(fields, draw, 3, [&] { return step * draw.integer(-12, 12); });
}

Record coplanar(Fields fields, Draw& draw) {
  const V3 u = draw.step3();
  const V3 v = draw.step3();
  return with_points_at(fields, draw, 4, [&] {
    const V3 along_u = u * draw.small();
    return along_u + v * draw.small();
  });
}

/// On the 12 whole points of a circle of radius 5, scaled, and in turn so that they differ.
Record cocircular(Fields fields, Draw& draw) {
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

/// The first arrow or segment sets a direction, and the others go along it times `sign`. A segment
/// is two points in a row. Quaternions become the first one times `sign`.
Record along_one_line(Fields fields, Draw& draw, Number sign) {
  RandomInput in = on_lattice(fields, draw);
  const V3 step = any_step(draw);
  std::size_t count = 0;
  const auto next = [&] { return step * (count++ == 0 ? 1 : sign * draw.integer(1, 4)); };

  for (const Value& arrow : in.values(is_arrow)) {
    write_vector(arrow, next());
  }
  const std::vector<Value> points = in.values(is_point);
  for (std::size_t i = 1; i < points.size(); i += 2) {
    write_vector(points[i], read_vector(points[i - 1]) + next());
  }

  const Q q = draw.rotation();
  count = 0;
  for (const Value& turn : in.values(is_turn)) {
    const Q same = q * (count++ == 0 ? 1 : sign);
    std::copy_n(std::array{same.x, same.y, same.z, same.w}.begin(), 4, turn.numbers.begin());
  }
  return in.record();
}

/// Numbers at the ends of their ranges, at zero, or at a multiple of a quarter turn.
Record special_numbers(Fields fields, Draw& draw) {
  RandomInput in(fields, draw, usual_lengths);
  for (const auto& [field, numbers] : in.values(is_lone_number)) {
    const Interval range = drawn_range(*field);
    const Number special = field->role == Role::angle ? draw.special_angle() : 0;
    numbers[0] =
        inside_range(*field, draw.type(), draw.pick({range.low, range.high, special, numbers[0]}));
  }
  return in.record();
}

/// The most values that a case can have in the fields whose role is `chosen`.
std::size_t most_values(Fields fields, bool (*chosen)(Role)) {
  std::size_t count = 0;
  for (const Field& field : fields) {
    if (chosen(field.role)) {
      count += field.rank > rank_of(field.role) ? field.sizes[0].max : 1;
    }
  }
  return count;
}

bool has_points_in_space(Fields fields) {
  return std::any_of(fields.begin(), fields.end(), [](const Field& field) {
    return is_point(field.role) && field.sizes[field.rank - 1].max == 3;
  });
}

/// Whether some list of no fixed length can have one of `lengths`.
bool has_list_for(Fields fields, ops::Sizes lengths) {
  return std::any_of(fields.begin(), fields.end(), [&](const Field& field) {
    const ops::Sizes sizes = field.sizes[0];
    return field.rank > rank_of(field.role) && sizes.min < sizes.max && sizes.min <= lengths.max &&
           lengths.min <= sizes.max;
  });
}

}  // namespace

std::vector<Regime> default_regimes(Fields inputs) {
  std::vector<Regime> regimes;
  const auto add = [&](std::string_view name, bool allowed, auto build, auto... details) {
    if (allowed) {
      regimes.push_back(
          {name, std::nullopt, [=](Draw& draw) { return build(inputs, draw, details...); }});
    }
  };
  const auto random = [](Fields fields, Draw& draw, ops::Sizes lengths) {
    return RandomInput(fields, draw, lengths).record();
  };

  const std::size_t points = most_values(inputs, is_point);
  const bool two_ways =
      most_values(inputs, is_arrow) + points / 2 >= 2 || most_values(inputs, is_turn) >= 2;
  add("random", true, random, usual_lengths);
  add("grid", true, on_grid);
  add("coincident", points >= 2, coincident);
  add("collinear", points >= 3, collinear);
  add("coplanar", points >= 4 && has_points_in_space(inputs), coplanar);
  add("cocircular", points >= 4, cocircular);
  add("parallel", two_ways, along_one_line, 1);
  add("opposite", two_ways, along_one_line, -1);
  add("short_lists", has_list_for(inputs, short_lengths), random, short_lengths);
  add("long_lists", has_list_for(inputs, long_lengths), random, long_lengths);
  add("special_numbers", most_values(inputs, is_lone_number) != 0, special_numbers);
  return regimes;
}

}  // namespace plumbline::check
