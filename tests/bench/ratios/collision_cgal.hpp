// CGAL's exact predicates. Its points, triangles and boxes are built before the clock starts.
#pragma once

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench {

Pass epick_orientation(const Columns<Vec2<double>, 3>& points);
Pass epick_orientation(const Columns<Vec3<double>, 4>& points);
Pass epick_incircle(const Columns<Vec2<double>, 4>& points);
Pass epick_insphere(const Columns<Vec3<double>, 5>& points);
Pass epick_triangle_triangle(const Columns<Vec3<double>, 6>& corners);

/// Against a Bbox_3, for which CGAL has a static filter.
Pass epick_triangle_box(const Columns<Vec3<double>, 5>& corners);

}  // namespace plumbline::bench
