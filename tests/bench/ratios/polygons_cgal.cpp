#include "tests/bench/ratios/polygons_cgal.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Polygon_2_algorithms.h>
#include <CGAL/convex_hull_2.h>

namespace plumbline::bench::polygons {
namespace {

using TheirPoints = std::vector<CGAL::Epick::Point_2>;

TheirPoints converted(const Points& points) {
  TheirPoints theirs;
  for (const Vec2<double> point : points) {
    theirs.emplace_back(point.x, point.y);
  }
  return theirs;
}

std::vector<TheirPoints> converted(const std::vector<Points>& lists) {
  std::vector<TheirPoints> theirs(lists.size());
  std::transform(lists.begin(), lists.end(), theirs.begin(),
                 [](const Points& points) { return converted(points); });
  return theirs;
}

}  // namespace

Pass epick_locations(const std::vector<Points>& polygons, const Points& points) {
  return [rings = converted(polygons), asked = converted(points),
          sides = std::vector<CGAL::Bounded_side>(points.size())]() mutable {
    for (std::size_t i = 0, next = 0; i < asked.size(); ++i) {
      const TheirPoints& ring = rings[next];
      next = next + 1 == rings.size() ? 0 : next + 1;
      sides[i] = CGAL::bounded_side_2(ring.begin(), ring.end(), asked[i], CGAL::Epick());
    }
  };
}

Pass epick_hulls(const std::vector<Points>& sets) {
  return [all = converted(sets), hull = TheirPoints(sets.front().size())]() mutable {
    for (const TheirPoints& points : all) {
      CGAL::convex_hull_2(points.begin(), points.end(), hull.begin());
    }
  };
}

}  // namespace plumbline::bench::polygons
