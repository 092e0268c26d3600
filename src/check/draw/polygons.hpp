// Draws polygons about as large as a scene: convex, star-shaped, orthogonal, with straight corners,
// as a spiral, as a sliver, or so that they nearly touch themselves.
#pragma once

#include <span>

#include "check/draw/draw.hpp"

namespace plumbline::check {

/// Fills `corners` with x and y in turn, for three corners or more. On a grid, the points that
/// halve an edge are exact. Rounding can make a thin shape touch itself, so the caller must check.
void draw_polygon(std::span<Number> corners, Draw& draw, bool on_grid);

}  // namespace plumbline::check
