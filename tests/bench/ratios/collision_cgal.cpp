#include "tests/bench/ratios/collision_cgal.hpp"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

namespace plumbline::bench {
namespace {

using Epick = CGAL::Epick;

Epick::Point_2 to_epick(Vec2<double> p) { return {p.x, p.y}; }
Epick::Point_3 to_epick(Vec3<double> p) { return {p.x, p.y, p.z}; }

template <class Point, std::size_t Count, class Predicate>
Pass on_points(const Columns<Point, Count>& points, Predicate predicate) {
  Columns<decltype(to_epick(Point())), Count> converted;
  for (std::size_t i = 0; i < Count; ++i) {
    for (const Point& point : points[i]) {
      converted[i].push_back(to_epick(point));
    }
  }
  return each(converted, [predicate](const auto&... p) { return int{predicate(p...)}; });
}

template <std::size_t Count>
std::vector<Epick::Triangle_3> triangles_from(const Columns<Vec3<double>, Count>& corners,
                                              std::size_t first) {
  std::vector<Epick::Triangle_3> triangles;
  triangles.reserve(input_count);
  for (std::size_t j = 0; j < input_count; ++j) {
    triangles.emplace_back(to_epick(corners[first][j]), to_epick(corners[first + 1][j]),
                           to_epick(corners[first + 2][j]));
  }
  return triangles;
}

}  // namespace

Pass epick_orientation(const Columns<Vec2<double>, 3>& points) {
  return on_points(points, [](const auto&... p) { return CGAL::orientation(p...); });
}

Pass epick_orientation(const Columns<Vec3<double>, 4>& points) {
  return on_points(points, [](const auto&... p) { return CGAL::orientation(p...); });
}

Pass epick_incircle(const Columns<Vec2<double>, 4>& points) {
  return on_points(points, [](const auto&... p) { return CGAL::side_of_oriented_circle(p...); });
}

Pass epick_insphere(const Columns<Vec3<double>, 5>& points) {
  return on_points(points, [](const auto&... p) { return CGAL::side_of_oriented_sphere(p...); });
}

Pass epick_triangle_triangle(const Columns<Vec3<double>, 6>& corners) {
  return each(std::array{triangles_from(corners, 0), triangles_from(corners, 3)},
              [](const auto& one, const auto& two) { return CGAL::do_intersect(one, two); });
}

Pass epick_triangle_box(const Columns<Vec3<double>, 5>& corners) {
  using Pair = std::pair<Epick::Triangle_3, CGAL::Bbox_3>;
  Columns<Pair, 1> pairs;
  const std::vector<Epick::Triangle_3> triangles = triangles_from(corners, 0);
  for (std::size_t j = 0; j < input_count; ++j) {
    const Vec3<double> min = corners[3][j];
    const Vec3<double> max = corners[4][j];
    pairs[0].emplace_back(triangles[j], CGAL::Bbox_3(min.x, min.y, min.z, max.x, max.y, max.z));
  }
  return each(pairs, [](const Pair& pair) { return CGAL::do_intersect(pair.first, pair.second); });
}

}  // namespace plumbline::bench
