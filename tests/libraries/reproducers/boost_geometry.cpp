#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>

#include "shown.hpp"

namespace bg = boost::geometry;

template <class T>
using Point = bg::model::d2::point_xy<T>;

template <class T>
using Segment = bg::model::segment<Point<T>>;

template <class T>
std::string xy(const Point<T>& p) {
  return text("({}, {})", p.x(), p.y());
}

int main() {
  const Point<float> a(0, 0), b(1e-4F, 0), c(1e-3F, 1e-4F), d(0, -1e-5F);
  std::vector<Point<float>> shared;
  bg::intersection(Segment<float>(a, b), Segment<float>(c, d), shared);
  show("segment_intersect_2d/intersection",
       text("For the crossing segments {} to {} and {} to {}, the number of points", xy(a), xy(b),
            xy(c), xy(d)),
       static_cast<double>(shared.size()), 1, 0);

  show("segment_test_2d/intersects", "a hit on a shared endpoint",
       bg::intersects(Segment<float>({1, -1}, {0, 0}), Segment<float>({1.00000012F, -1}, {1, -1})),
       true);

  using Side = bg::strategy::side::services::default_strategy<bg::cartesian_tag>::type;
  const Point<std::int64_t> far(1, 10'000'000'000'000'000), near(0, 1), origin(0, 0);
  show("orient_2d/side",
       text("In 64-bit integers, the sign of the triangle {}, {}, {}", xy(far), xy(near),
            xy(origin)),
       Side::apply(far, near, origin), 1, 0);

  show("orient_2d/side", "the sign of a thin triangle in double",
       Side::apply(Point<double>(0.23772740299304376, -0.12202052564858752), Point<double>(0, 0),
                   Point<double>(-0.1252431481066388, 0.064284699927098)),
       -1, 0);
}
