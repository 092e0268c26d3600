#include "check/draw/polygons.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "check/model/scene.hpp"

namespace plumbline::check {
namespace {

using Outline = std::vector<V2>;

/// A unit vector that goes once round the origin as `share` goes from 0 to 1.
V2 spoke_at(Number share) {
  const V2 on_diamond = share < 0.5L ? V2{1 - 4 * share, 1 - std::fabs(1 - 4 * share)}
                                     : V2{4 * share - 3, std::fabs(4 * share - 3) - 1};
  return unit_of(on_diamond);
}

/// Star-shaped about the origin. It is convex if every `radius()` is the same.
template <class Radius>
Outline star(int count, Draw& draw, const Radius& radius) {
  Outline outline;
  for (int i = 0; i < count; ++i) {
    const V2 spoke = spoke_at((i + draw.real(0, 0.75L)) / count);
    outline.push_back(spoke * radius());
  }
  return outline;
}

/// A band that winds outward, and fills `width` of the room between its windings.
Outline spiral(int count, Draw& draw, Number width) {
  const int spokes = draw.integer(3, 6);
  const auto at = [&](int step, Number outward) {
    return spoke_at(static_cast<Number>(step % spokes) / spokes) * (1 + step + outward * spokes);
  };

  Outline outline;
  for (int step = 0; step < count / 2; ++step) {
    outline.push_back(at(step, 0));
  }
  for (int step = (count - 1) / 2; step >= 0; --step) {
    outline.push_back(at(step, width));
  }
  return outline;
}

/// Columns of whole heights on one base. An odd count is made up by a straight corner in the base.
Outline skyline(int count, Draw& draw) {
  Outline outline{{0, 0}};
  Number x = 0;
  int height = draw.integer(0, 4);
  for (int column = 1; column < count / 2; ++column) {
    height = (height + draw.integer(1, 4)) % 5;
    outline.push_back({x, height + 1.0L});
    x += draw.integer(1, 2);
    outline.push_back({x, height + 1.0L});
  }
  outline.push_back({x, 0});
  if (count % 2 != 0) {
    outline.push_back({x / 2, 0});
  }
  return outline;
}

Outline whole_star(int count, Draw& draw) {
  const bool convex = draw.one_in(2);
  Outline outline = star(count, draw, [&] { return count * (convex ? 2 : draw.real(0.5L, 2)); });
  for (V2& corner : outline) {
    corner = {std::rint(corner.x) + 0.0L, std::rint(corner.y) + 0.0L};
  }
  return outline;
}

Outline grid_outline(int count, Draw& draw) {
  const int bent = draw.one_in(2) ? count : draw.integer(std::max(3, count / 2), count);
  Outline outline = bent > 3 && draw.one_in(2) ? skyline(bent, draw) : whole_star(bent, draw);
  for (int straight = count - bent; straight > 0; --straight) {
    const std::size_t edge = draw.index(outline.size());
    const V2 middle = (outline[edge] + outline[(edge + 1) % outline.size()]) * 0.5L;
    outline.insert(outline.begin() + static_cast<std::ptrdiff_t>(edge) + 1, middle);
  }
  return outline;
}

Outline free_outline(int count, Draw& draw) {
  const Number gap = std::fabs(draw.slight());
  switch (draw.integer(0, 5)) {
    case 0:
      return star(count, draw, [] { return 1.0L; });
    case 1:
      return star(count, draw, [&] { return draw.real(0.2L, 1); });
    case 2:
      return star(count, draw, [&] { return draw.one_in(3) ? gap : 1; });
    case 3:
      return spiral(count, draw, draw.pick({0.5L, 0.5L, gap, 1 - gap}));
    default:
      return grid_outline(count, draw);
  }
}

/// Some are first squeezed into slivers.
void turn_freely(Outline& outline, Draw& draw) {
  const V2 along = draw.one_in(4) ? V2{1, 0} : spoke_at(draw.real(0, 1));
  const V2 across = V2{-along.y, along.x} * (draw.one_in(5) ? draw.slight() : draw.real(0.5L, 1));
  for (V2& corner : outline) {
    corner = along * corner.x + across * corner.y;
  }
}

}  // namespace

void draw_polygon(std::span<Number> corners, Draw& draw, bool on_grid) {
  const int count = static_cast<int>(corners.size() / 2);
  Outline outline = on_grid ? grid_outline(count, draw) : free_outline(count, draw);
  Number size = 1;
  V2 center = draw.small2();
  if (!on_grid) {
    turn_freely(outline, draw);
    Number reach = 0;
    for (const V2 corner : outline) {
      reach = std::max({reach, std::fabs(corner.x), std::fabs(corner.y)});
    }
    size = factor_to(reach, 1);
    center = draw.point2() * 0.5L;
  }

  if (draw.one_in(2)) {
    std::reverse(outline.begin(), outline.end());
  }
  const std::size_t first = draw.index(outline.size());
  const std::size_t x_axis = draw.index(2);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const V2 corner = center + outline[(first + i) % outline.size()] * size;
    corners[2 * i + x_axis] = corner.x;
    corners[2 * i + 1 - x_axis] = corner.y;
  }
}

}  // namespace plumbline::check
