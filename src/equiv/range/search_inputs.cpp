#include "equiv/range/search_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "check/model/roles.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// Three values for each coordinate of two segments.
constexpr std::uint64_t most_combinations = 6561;

/// Of the operation's first point or vector, if all `count` coordinates can be such. Otherwise 1.
std::size_t dimensions_of(const Operation& op, std::size_t count) {
  const auto vector = std::ranges::find_if(op.inputs, [](auto& x) { return rank_of(x.role) == 1; });
  const std::size_t width = vector == op.inputs.end() ? 1 : vector->sizes[vector->rank - 1].max;
  return count % width == 0 ? width : 1;
}

Number anywhere(Number size, Draw& draw) { return std::rint(draw.real(-size, size)); }

/// At an end of the range, or just inside.
Number near_an_end(Number size, Draw& draw) {
  return draw.sign() * (size - draw.pick({0, 0, 0, 1, 1, 2, 3}));
}

/// Each of these fills the coordinates of one axis.
using Axis = std::vector<Number>;

void at_the_ends(Axis& axis, Number size, Draw& draw) {
  std::generate(axis.begin(), axis.end(), [&] { return near_an_end(size, draw); });
}

void mixed(Axis& axis, Number size, Draw& draw) {
  std::generate(axis.begin(), axis.end(), [&] {
    return draw.pick({near_an_end(size, draw), anywhere(size, draw), draw.small()});
  });
}

void uniform(Axis& axis, Number size, Draw& draw) {
  std::generate(axis.begin(), axis.end(), [&] { return anywhere(size, draw); });
}

/// A small grid, with any spacing, pushed against an end of the range.
void on_a_grid(Axis& axis, Number size, Draw& draw) {
  const int cells = draw.integer(1, 4);
  const Number widest = std::floor(2 * size / cells);

  // Products of powers of two wrap to exactly zero.
  const Number round = std::ldexp(Number{1}, std::ilogb(widest + 1) - draw.integer(0, 2));
  const Number spacing =
      std::floor(draw.pick({widest, widest, round, std::fabs(anywhere(widest, draw)), Number{1}}));
  const Number side = draw.sign();
  std::generate(axis.begin(), axis.end(),
                [&] { return side * (size - spacing * draw.integer(0, cells)); });
}

/// Rounded from points on one line, or for a tetrahedron in one plane.
void flatten(Coordinates& input, std::size_t width, Draw& draw) {
  const std::size_t points = input.size() / width;
  const std::size_t moved = draw.index(points);
  const auto other = [&](std::size_t i) { return &input[(moved + i) % points * width]; };
  const Number u = draw.real(0, 1);
  const Number v = width == 3 ? draw.real(0, 1 - u) : 0;
  const std::size_t third = width == 3 ? 3 : 1;

  // For segments, one end goes onto the other segment.
  const std::size_t first = points == 4 && width == 2 ? 2 - moved % 2 : 1;
  for (std::size_t i = 0; i < width; ++i) {
    const Number from = other(first)[i];
    other(0)[i] = std::rint(from + u * (other(first + 1)[i] - from) + v * (other(third)[i] - from));
  }
}

}  // namespace

std::vector<Coordinates> combinations(const Operation& op, const std::vector<Number>& values) {
  const std::uint64_t all = size_of(values.size(), op).value_or(most_inputs);
  std::vector<Coordinates> candidates(std::min(all, most_combinations));
  Draw draw(Type::f64, {}, 1);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (all <= most_combinations) {
      candidates[i] = input_at(op, values, i).numbers;
    } else {
      candidates[i].resize(coordinates_of(op));
      std::ranges::generate(candidates[i], [&] { return values[draw.index(values.size())]; });
    }
  }
  return candidates;
}

std::vector<Coordinates> scaled_copies(const Coordinates& witness, Number size) {
  const Number was = largest_coordinate(witness);
  if (was == 0) {
    return {};
  }

  const auto with = [&](const auto& change) {
    Coordinates input = witness;
    for (Number& x : input) {
      x = std::clamp<Number>(change(x), -size, size);
    }
    return input;
  };
  return {with([](Number x) { return x; }),
          with([&](Number x) { return std::rint(x / was * size); }),
          with([&](Number x) { return x - (was - size); }),
          with([&](Number x) { return x + (was - size); }), with([&](Number x) {
            return std::fabs(x) > was / 2 ? x - std::copysign(was - size, x) : x;
          })};
}

Coordinates random_coordinates(const Operation& op, Number size, Draw& draw) {
  const int length = has_open_list(op) ? draw.pick({3, 3, 4, 4, 5, 8, 12}) : 0;
  return random_coordinates(op, blank_input(op, length).numbers.size(), size, draw);
}

Coordinates random_coordinates(const Operation& op, std::size_t count, Number size, Draw& draw) {
  const std::size_t width = dimensions_of(op, count);
  const std::size_t points = count / width;
  const auto fill = draw.pick({at_the_ends, at_the_ends, mixed, uniform, on_a_grid, on_a_grid});

  Coordinates input(points * width);
  Axis axis(points);
  for (std::size_t i = 0; i < width; ++i) {
    fill(axis, size, draw);
    for (std::size_t point = 0; point < points; ++point) {
      input[point * width + i] = axis[point];
    }
  }

  if (points > width && draw.one_in(4)) {
    flatten(input, width, draw);
  }
  if (count > 0 && draw.one_in(4)) {
    input[draw.index(input.size())] += draw.sign();
  }
  for (Number& x : input) {
    x = std::clamp(x, -size, size);
  }
  return input;
}

}  // namespace plumbline::equiv
