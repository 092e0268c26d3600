// CGAL on the same inputs. Its points, segments and planes are built before the clock starts.
#pragma once

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench {

Pass epick_segment_test(const Columns<Vec2<double>, 4>& pairs);

// Epeck is lazy: its doubles come from intervals, and are not correctly rounded. That is its
// fastest use. It has no closest points, so those are the usual formulas in its number type.

Pass epeck_three_planes(const Columns<Plane<double>, 3>& triples);
Pass epeck_closest(const Columns<Vec3<double>, 4>& pairs, bool segments);

}  // namespace plumbline::bench
