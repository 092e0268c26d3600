#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/version.hpp>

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

using Ring = bg::model::ring<Point<double>, /*clockwise*/ true, /*closed*/ false>;

void intersection(const Ring& a, const Ring& b, double right, double margin) {
  std::vector<Ring> parts;
  bg::intersection(a, b, parts);
  double area = 0;
  for (const Ring& part : parts) {
    area += bg::area(part);
  }
  show("polygon_boolean_2d/overlay",
       text("For the triangles {} and {}, the area of the intersection", joined(a, xy<double>),
            joined(b, xy<double>)),
       area, right, margin);
}

#if BOOST_VERSION >= 109000
void empty_union() {
  const Ring a{{0, 0}, {2, 1}, {1, 0}}, b{{1, 0.1}, {0, 1e-15}, {-0.1, 0}};
  std::vector<Ring> parts;
  bg::union_(a, b, parts);
  for (const char* name : {"polygon_boolean_2d/overlay", "polygon_boolean_2d/union_"}) {
    show(name,
         text("For the triangles {} and {}, the number of parts of the union",
              joined(a, xy<double>), joined(b, xy<double>)),
         static_cast<double>(parts.size()), 1, 0);
  }
}

void far_integers() {
  // In double, the three have the same x.
  const std::int64_t x = 63'707'723'354'124'963;
  const bg::model::multi_point<Point<std::int64_t>> far{{x, 1}, {x, 0}, {x - 1, 0}};
  bg::model::ring<Point<std::int64_t>> far_hull;
  bg::convex_hull(far, far_hull);
  show("convex_hull_2d/convex_hull", "a corner of a far triangle of 64-bit integers being kept",
       std::any_of(far_hull.begin(), far_hull.end(),
                   [&](auto p) { return p.x() == x && p.y() == 0; }),
       true);
}
#endif

void polygons() {
#if BOOST_VERSION >= 109000
  empty_union();
  far_integers();
#endif

  // They share only a sliver.
  intersection({{-1.31732, 0.986375}, {0, 0}, {-1, 0}},
               {{-1.8, 0},
                {-1.5288666554351948, 1.643958385066071},
                {-1.2115466621744417, 0.6575833540264284}},
               4.58e-9, 1e-10);
  intersection({{-1, 2}, {1, 1}, {0, -0.5}}, {{0, 0}, {1, 0}, {0, -1}}, 1.0 / 12, 1e-12);

  const Ring triangle{
      {0, 0}, {0.1168701874838, 0.04858083758473249}, {0.08284715894294178, -0.00533974171302}};
  show("point_in_polygon_2d/within+covered_by", "a point just outside being covered",
       bg::covered_by(Point<double>(0.1, 0.02184452629792412), triangle), false);

  const bg::model::multi_point<Point<float>> points{
      {0, 0}, {5.364418e-7F, -0.0037936717F}, {4.4703484e-7F, -0.003161393F}};
  bg::model::ring<Point<float>> hull;
  bg::convex_hull(points, hull);
  show("convex_hull_2d/convex_hull",
       text("For {}, the least y of the hull", joined(points, xy<float>)),
       bg::return_envelope<bg::model::box<Point<float>>>(hull).min_corner().y(), points[1].y(),
       1e-4);
}

int main() {
  polygons();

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
