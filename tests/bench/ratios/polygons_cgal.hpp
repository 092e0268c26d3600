// CGAL's Epick on polygons and hulls. Its points are built before the clock starts.
#pragma once

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench::polygons {

using Points = std::vector<Vec2<double>>;

/// Point i is located in polygon i, modulo their count.
Pass epick_locations(const std::vector<Points>& polygons, const Points& points);

Pass epick_hulls(const std::vector<Points>& sets);

}  // namespace plumbline::bench::polygons
