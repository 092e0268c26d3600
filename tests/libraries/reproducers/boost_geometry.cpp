#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>

#include "shown.hpp"

namespace bg = boost::geometry;

template <class T>
using Point = bg::model::d2::point_xy<T>;

template <class T>
using Segment = bg::model::segment<Point<T>>;

int main() {
  std::vector<Point<float>> shared;
  bg::intersection(Segment<float>({0, 0}, {1e-4F, 0}), Segment<float>({1e-3F, 1e-4F}, {0, -1e-5F}),
                   shared);
  show("segment_intersect_2d/intersection", "the number of points of a small cross",
       static_cast<double>(shared.size()), 1, 0);

  show("segment_test_2d/intersects", "a hit on a shared endpoint",
       bg::intersects(Segment<float>({1, -1}, {0, 0}), Segment<float>({1.00000012F, -1}, {1, -1})),
       true);

  using Whole = Point<std::int64_t>;
  show("orient_2d/side", "the sign for a long thin triangle",
       bg::strategy::side::side_by_triangle<>::apply(Whole(1, 10'000'000'000'000'000), Whole(0, 1),
                                                     Whole(0, 0)),
       1, 0);
  return faults_not_shown;
}
