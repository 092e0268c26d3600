#include "properties/polygons/outlines.hpp"

#include "check/draw/polygons.hpp"

namespace plumbline::properties::outlines {
namespace {

/// A polygon of integers needs this much room to keep its shape.
constexpr Number least_whole_size = 64;

/// The size of a drawn shape.
Number shape_size(Draw& draw) {
  return is_integer(draw.type()) ? std::max(least_whole_size, size_of(draw.point2()) / 4) : 1;
}

/// Its size is about 1 for an integer type too.
Ring drawn_polygon(Draw& draw, int count, bool on_grid) {
  Draw in_reals(Type::f64, {}, draw.index(SIZE_MAX));
  return polygon_of_any_shape(is_integer(draw.type()) ? in_reals : draw, count, on_grid);
}

}  // namespace

Box::Box(std::span<const V2> points) : low(points.empty() ? V2{} : points.front()), high(low) {
  for (const V2 point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
}

Ring polygon_of_any_shape(Draw& draw, int count, bool on_grid) {
  std::vector<Number> numbers(2 * static_cast<std::size_t>(count));
  draw_polygon(numbers, draw, on_grid);

  Ring ring;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    ring.push_back({numbers[i], numbers[i + 1]});
  }
  return ring;
}

Ring scaled(Ring ring, Number factor) {
  for (V2& corner : ring) {
    corner = corner * factor;
  }
  return ring;
}

V2 rounded(const Draw& draw, V2 point) { return {draw.round(point.x), draw.round(point.y)}; }

Ring scattered(Draw& draw, int count) {
  Ring points(static_cast<std::size_t>(count));
  std::generate(points.begin(), points.end(), [&] { return draw.point2(); });
  return points;
}

Ring scattered_on_grid(Draw& draw, int count) {
  Ring points(static_cast<std::size_t>(count));
  std::generate(points.begin(), points.end(), [&] { return draw.small2(); });
  return points;
}

Ring free_polygon(Draw& draw, int count) {
  Ring ring = drawn_polygon(draw, count, false);
  const Number size = shape_size(draw);
  for (V2& corner : ring) {
    corner = rounded(draw, corner * size);
  }
  return ring;
}

Ring free_polygon(Draw& draw) { return free_polygon(draw, draw.integer(3, 9)); }

Ring grid_polygon(Draw& draw) {
  const auto is_whole = [](V2 p) { return p.x == std::rint(p.x) && p.y == std::rint(p.y); };
  Ring ring = drawn_polygon(draw, draw.integer(3, 8), true);
  while (!std::all_of(ring.begin(), ring.end(), is_whole)) {
    ring = scaled(std::move(ring), 2);
  }
  return ring;
}

Ring around_circle(Draw& draw, int count, int step) {
  const Number radius = shape_size(draw);
  const V2 center = draw.one_in(2) ? V2{} : draw.point2();
  const Number first = draw.one_in(2) ? 0 : draw.real(0, 1);
  const Number turn = draw.sign() * 2 * pi;

  Ring ring;
  for (int i = 0; i < count; ++i) {
    const auto angle = static_cast<double>(turn * (i * step % count + first) / count);
    ring.push_back(rounded(draw, center + V2{std::cos(angle), std::sin(angle)} * radius));
  }
  return ring;
}

Ring sliver(Draw& draw) {
  const V2 origin = draw.point2();
  const V2 along = draw.point2() * 0.25L;
  const V2 across = V2{-along.y, along.x} * draw.slight();

  Ring ring = drawn_polygon(draw, draw.integer(3, 7), false);
  for (V2& corner : ring) {
    corner = rounded(draw, origin + along * corner.x + across * corner.y);
  }
  return ring;
}

Ring with_repeats(Draw& draw, Ring ring) {
  for (int repeats = draw.integer(1, 3); repeats > 0; --repeats) {
    const std::size_t place = draw.index(ring.size());
    const V2 corner = ring[place];
    const auto next = ring.begin() + static_cast<std::ptrdiff_t>(place) + 1;
    if (draw.one_in(3)) {
      ring.push_back(V2(ring.front()));
    } else if (draw.one_in(2)) {
      ring.insert(next, corner);
    } else {
      ring.insert(next, {corner + draw.small2(), corner});
    }
  }
  return ring;
}

V2 map_offset(Draw& draw) {
  if (is_integer(draw.type())) {
    return draw.point2();
  }

  // A float must leave the shape a few digits, and no map is much over 2^24 of its shapes wide.
  const int most = std::min(digits_of(draw.type()) - 7, 24);
  const V2 direction = draw.point2();
  return direction * std::scalbn(1.0L, draw.integer(8, most));
}

Ring moved(Ring ring, V2 offset) {
  for (V2& corner : ring) {
    corner = corner + offset;
  }
  return ring;
}

LatticeMap::LatticeMap(Draw& draw) {
  if (draw.one_in(2)) {
    return;
  }

  const V2 across = draw.step2();
  const V2 up = draw.step2();
  const V2 level = draw.one_in(3) ? across : V2{across.x, 0};
  if (cross(level, up) != 0) {
    origin_ = draw.lattice2();
    across_ = level;
    up_ = up;
  }
}

Ring LatticeMap::operator()(Ring ring) const {
  std::transform(ring.begin(), ring.end(), ring.begin(), [this](V2 p) { return (*this)(p); });
  return ring;
}

}  // namespace plumbline::properties::outlines
