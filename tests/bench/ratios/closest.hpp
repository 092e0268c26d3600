// The inputs of the benchmarks for closest points, and CGAL on the same inputs.
#pragma once

#include "tests/bench/ratios/inputs.hpp"
#include "tests/bench/ratios/ratios.hpp"

namespace plumbline::bench {

/// p, a and b. An `aligned` segment follows any axis.
template <class T>
Columns<Vec3<T>, 3> points_and_segments(Family family) {
  const Columns<Vec3<T>, 4> pairs = pairs_3d<T>(family, true);
  return {pairs[2], pairs[0], pairs[1]};
}

/// p, a, b and c. An `aligned` triangle is half of a floor's rectangle, often at the height 0.
template <class T>
Columns<Vec3<T>, 4> points_and_triangles(Family family) {
  return columns<T, Vec3<T>, 4>(family, [&](Source<T>& source) {
    std::array points{source.point3(), source.point3(), source.point3(), source.point3()};
    auto& [p, a, b, c] = points;
    if (family == Family::aligned) {
      a.y = b.y = c.y = source.pick(2) == 0 ? 0 : a.y;
      b.z = a.z;
      c.x = a.x;
    }
    return points;
  });
}

// Each gives every output of ours. The closest point is CGAL's own Construct_projected_point_3.
// Epeck is lazy: its doubles come from intervals, and are not correctly rounded.

Pass epeck_point_segment(const Columns<Vec3<double>, 3>& cases);
Pass epeck_point_triangle(const Columns<Vec3<double>, 4>& cases);

/// By the usual formulas in Epeck's number type, as for two segments.
Pass epeck_point_triangle_by_formulas(const Columns<Vec3<double>, 4>& cases);

Pass epeck_barycentric(const Columns<Vec3<double>, 4>& cases);

}  // namespace plumbline::bench
