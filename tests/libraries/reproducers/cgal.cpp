// Epick does not promise exact constructions. The right answers here are Epeck's, or plain to see.

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/version.h>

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

/// From 5.6.1 on, Epick finds a point wherever its rounded determinant is not zero.
void dependent_planes() {
#if CGAL_VERSION_NR >= CGAL_VERSION_NUMBER(5, 6, 1)
  using Plane = CGAL::Epick::Plane_3;
  const auto share_one_point = [](const Plane& a, const Plane& b, const Plane& c) {
    CGAL::Epick::Point_3 point;
    return CGAL::assign(point, CGAL::Object(CGAL::intersection(a, b, c)));
  };

  // The first and the last meet in y = 0, x + 0.1z = 0, which is parallel to the second.
  show("three_planes/Epick", "a point on the three sides of a prism",
       share_one_point({1, -1.564, 0.1, 0}, {-1, 0, -0.1, 1}, {1, -1.56351, 0.1, 0}), false);

  // These numbers are short enough for the third normal to be exact.
  const CGAL::Epick::Point_3 shared(0, 0, 3);
  const CGAL::Epick::Vector_3 one(23749.8359375, -9457.6328125, 4037.9921875);
  const CGAL::Epick::Vector_3 two(-10836.9140625, 18779.796875, -30030.8203125);
  show("three_planes_points/Epick", "a single point on three planes through one line",
       share_one_point({shared, one}, {shared, two}, {shared, 2 * one + two}), false);
#endif
}

/// How far the point where two nearly parallel shapes meet is from the first of them.
template <class Shape>
double miss_of(const Shape& one, const Shape& two) {
  CGAL::Epick::Point_2 point(0, 0);
  return CGAL::assign(point, CGAL::Object(CGAL::intersection(one, two)))
             ? std::sqrt(CGAL::squared_distance(point, one))
             : 0;
}

void nearly_parallel_pairs() {
  using K = CGAL::Epick;
  const K::Line_2 one(K::Point_2(-0.7, 2.8), K::Point_2(-0.9, -0.6));
  const K::Line_2 two(K::Point_2(-1, -2.3), K::Point_2(-1.1, -4));
  for (const char* op : {"line_intersect_2d/Epick", "line_intersect_points_2d/Epick"}) {
    show(op, "the distance from the first line", miss_of(one, two), 0, 0.01);
  }

  const K::Segment_2 near({27785.93221477786, -328.95521713992275},
                          {9654.479749730448, -22022.37996596604});
  const K::Segment_2 far({11559.236051384032, -19743.429199366972},
                         {-395.99253636011616, -34047.29438739862});
  show("segment_intersect_2d/Epick", "the distance from the first segment", miss_of(near, far), 0,
       1000);

  const K::Ray_2 first({-3.3609090773716157, -2.8065788736581156},
                       K::Vector_2(3.827202175255178, 2.379641295413727));
  const K::Ray_2 second({-2.4996463332928918, -2.2710711324517283},
                        K::Vector_2(2.9659394311764533, 1.8441335542073416));
  show("ray_intersect_2d/Epick", "the distance from the first ray", miss_of(first, second), 0,
       0.01);

  // These two meet.
  const K::Line_3 left({579.0377383260347, 368.8384314272116, 321.73199788205966},
                       K::Vector_3(1171.9635128352384, 2614.0829059574608, 1583.5834985825495));
  const K::Line_3 right({1360.3467468828603, 2111.5603687321855, 1377.454330270426},
                        K::Vector_3(1171.9635128352384, 2614.082905957459, 1583.5834985825495));
  show("line_closest_3d/Epick", "the distance", std::sqrt(CGAL::squared_distance(left, right)), 0,
       10);
}

void thin_triangles() {
  using K = CGAL::Epick;
  const K::Triangle_3 thin({0, 0, 0}, {0, 0, 1e-15}, {1, -3, 2});
  show("closest_point_triangle_3d/Epick", "x of the closest point",
       K().construct_projected_point_3_object()(thin, K::Point_3(0, -1, 0)).x(), 3.0 / 14, 1e-6);

  const K::Point_3 far(7.728077283892134, 7.728077283892133, -7.7280772838921346);
  show("triangle_normal_3d/Epick", "the squared length of a sliver's normal",
       CGAL::unit_normal(K::Point_3(-1, -1, 1), K::Point_3(0, 0, 0), far).squared_length(), 1, 0.5);

  show("angle_between_3d/Epick", "a small angle in degrees",
       CGAL::approximate_angle(K::Vector_3(1, 0, 0), K::Vector_3(1, 1e-8, 0)), 1e-8 * 180 / CGAL_PI,
       1e-7);
}

int main() {
  using CGAL::Epeck;
  using CGAL::Epick;
  using Plane = Epick::Plane_3;

  // The third plane is y = -1, and the three are far from parallel.
  const Plane a(0.2, -0.3, 0, 0), b(-0.6, 0.9, 1, 1), c(0, 1, 0, 1);
  const auto abcd = [](const Plane& p) {
    return text("({}, {}, {}, {})", p.a(), p.b(), p.c(), p.d());
  };
  show("three_planes/Epick",
       text("In double, where the planes {}, {} and {} meet, y", abcd(a), abcd(b), abcd(c)),
       coordinate<Epick>(CGAL::intersection(a, b, c), 1), -1, 0.2);

  // z = 70, y = 0 and x + z = 59, but for a tilt of 2^-52.
  const auto through = [](double z, const Epick::Vector_3& normal) {
    return Plane({0, 0, z}, normal);
  };
  const double x =
      coordinate<Epick>(CGAL::intersection(through(70, {0x1p-52, 0, 1}), through(0, {0, 1, 0}),
                                           through(59, {1, 0, 1})),
                        0);
  show("three_planes_points/Epick", "x", x, -11, 1);

  dependent_planes();
  nearly_parallel_pairs();
  thin_triangles();

  show("segment_closest_3d/Epick", "the distance", gap_of_nearly_parallel_segments<Epick>(),
       gap_of_nearly_parallel_segments<Epeck>(), 1e-8);
  show("ray_triangle_3d/Epick", "z of the hit", depth_of_a_sliver<Epick>(),
       depth_of_a_sliver<Epeck>(), 1e-13);
}
