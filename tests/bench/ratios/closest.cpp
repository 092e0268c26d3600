// The closest point of a segment and of a triangle, and barycentric weights, against CGAL.

#include "tests/bench/ratios/closest.hpp"

#include <plumbline/closest.hpp>

namespace plumbline::bench {
namespace {

/// Random input against Epeck, and then aligned and grid input against random.
template <class Inputs, class Ours, class Peer>
void add_with_peer(const std::string& name, Inputs inputs, Ours ours, Peer epeck, double target) {
  const std::string work = name + "/f64/";
  add(work + "random/ours", input_count, [=] { return each(inputs(Family::random), ours); });
  add(work + "random/epeck", input_count, [=] { return epeck(inputs(Family::random)); });
  faster(work + "random/ours", work + "random/epeck", target);

  add(work + "aligned/ours", input_count, [=] { return each(inputs(Family::aligned), ours); });
  add(work + "grid/ours", input_count, [=] { return each(inputs(Family::grid), ours); });
  within(work + "aligned/ours", work + "random/ours", 2);
  within(work + "grid/ours", work + "random/ours", 2);
}

void add_closest_points() {
  add_with_peer(
      "closest_point_segment", points_and_segments<double>,
      [](const auto&... in) { return closest_point_segment_3d(in...); }, epeck_point_segment, 10);
  add_with_peer(
      "closest_point_triangle", points_and_triangles<double>,
      [](const auto&... in) { return closest_point_triangle_3d(in...); }, epeck_point_triangle, 10);
  const std::string random = "closest_point_triangle/f64/random/";
  add(random + "formulas", input_count, [] {
    return epeck_point_triangle_by_formulas(points_and_triangles<double>(Family::random));
  });
  faster(random + "ours", random + "formulas", 10);

  add_with_peer(
      "barycentric", points_and_triangles<double>,
      [](const auto&... in) { return barycentric_3d(in...); }, epeck_barycentric, 0);
}

const Section section(add_closest_points);

}  // namespace
}  // namespace plumbline::bench
