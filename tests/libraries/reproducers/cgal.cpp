// Epick does not promise exact constructions. The right answers here are Epeck's, or plain to see.

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "shown.hpp"

template <class K, class Intersection>
double coordinate(const Intersection& found, int axis) {
  typename K::Point_3 point(0, 0, 0);
  CGAL::assign(point, CGAL::Object(found));
  return CGAL::to_double(CGAL::exact(point[axis]));
}

template <class K>
double gap_of_nearly_parallel_segments() {
  const typename K::Segment_3 one({-0.24158467, 0.44154173, 0}, {1.036064, -1.8959015, 0});
  const typename K::Segment_3 two({0, 0, 0}, {1.0362391, -1.8957873, 0});
  return std::sqrt(CGAL::to_double(CGAL::exact(CGAL::squared_distance(one, two))));
}

template <class K>
double depth_of_a_sliver() {
  const typename K::Triangle_3 sliver({-3.50852, 2.29105, -7.58}, {5.216, -3.40612, -3.752},
                                      {2.193, -1.432, -5.0781});
  const typename K::Ray_3 down(CGAL::ORIGIN, typename K::Vector_3(0, 0, -1));
  return coordinate<K>(CGAL::intersection(down, sliver), 2);
}

int main() {
  using CGAL::Epeck;
  using CGAL::Epick;
  using Plane = Epick::Plane_3;

  // The third plane is y = -1, and the three are far from parallel.
  const double y = coordinate<Epick>(
      CGAL::intersection(Plane(0.2, -0.3, 0, 0), Plane(-0.6, 0.9, 1, 1), Plane(0, 1, 0, 1)), 1);
  show("three_planes/Epick", "y", y, -1, 0.2);

  // z = 70, y = 0 and x + z = 59, but for a tilt of 2^-52.
  const auto through = [](double z, const Epick::Vector_3& normal) {
    return Plane({0, 0, z}, normal);
  };
  const double x =
      coordinate<Epick>(CGAL::intersection(through(70, {0x1p-52, 0, 1}), through(0, {0, 1, 0}),
                                           through(59, {1, 0, 1})),
                        0);
  show("three_planes_points/Epick", "x", x, -11, 1);

  show("segment_closest_3d/Epick", "the distance", gap_of_nearly_parallel_segments<Epick>(),
       gap_of_nearly_parallel_segments<Epeck>(), 1e-8);
  show("ray_triangle_3d/Epick", "z of the hit", depth_of_a_sliver<Epick>(),
       depth_of_a_sliver<Epeck>(), 1e-13);
  return faults_not_shown;
}
