#include <CGAL/Exact_predicates_exact_constructions_kernel.h>

#include <plumbline/closest.hpp>

#include "tests/bench/ratios/closest.hpp"

namespace plumbline::bench {
namespace {

using Kernel = CGAL::Epeck;
using Point = Kernel::Point_3;

template <std::size_t Count>
Columns<Point, Count> as_points(const Columns<Vec3<double>, Count>& cases) {
  Columns<Point, Count> points;
  for (std::size_t i = 0; i < Count; ++i) {
    for (const Vec3<double>& v : cases[i]) {
      points[i].emplace_back(v.x, v.y, v.z);
    }
  }
  return points;
}

/// A pass over each point and its shape, which is built before the clock starts.
template <class Shape, std::size_t Count, class Function>
Pass with_shapes(const Columns<Vec3<double>, Count>& cases, Function function) {
  const Columns<Point, Count> points = as_points(cases);
  Columns<std::pair<Point, Shape>, 1> pairs;
  for (std::size_t j = 0; j < input_count; ++j) {
    const auto pair = [j](const auto& p, const auto&... corners) {
      return std::pair(p[j], Shape(corners[j]...));
    };
    pairs[0].push_back(std::apply(pair, points));
  }
  return each(pairs, [function](const auto& pair) { return function(pair.first, pair.second); });
}

template <class Shape>
Point projected(const Shape& shape, const Point& p) {
  return Kernel().construct_projected_point_3_object()(shape, p);
}

Vec3<double> rounded(const Point& p) {
  return {CGAL::to_double(p.x()), CGAL::to_double(p.y()), CGAL::to_double(p.z())};
}

double root_of(const Kernel::FT& square) { return std::sqrt(CGAL::to_double(square)); }

using Vector = Kernel::Vector_3;
using Real = Kernel::FT;

/// The usual tests of the regions, in Ericson's order.
Point by_formulas(const Point& p, const Point& a, const Point& b, const Point& c) {
  const Vector ab = b - a;
  const Vector ac = c - a;
  const auto along_edges = [&](const Vector& v) { return std::pair<Real, Real>(ab * v, ac * v); };

  const auto [d1, d2] = along_edges(p - a);
  if (d1 <= 0 && d2 <= 0) {
    return a;
  }
  const auto [d3, d4] = along_edges(p - b);
  if (d3 >= 0 && d4 <= d3) {
    return b;
  }
  const Real for_c = d1 * d4 - d3 * d2;
  if (for_c <= 0 && d1 >= 0 && d3 <= 0) {
    return a + ab * (d1 / (d1 - d3));
  }

  const auto [d5, d6] = along_edges(p - c);
  if (d6 >= 0 && d5 <= d6) {
    return c;
  }
  const Real for_b = d5 * d2 - d1 * d6;
  if (for_b <= 0 && d2 >= 0 && d6 <= 0) {
    return a + ac * (d2 / (d2 - d6));
  }
  const Real for_a = d3 * d6 - d5 * d4;
  if (for_a <= 0 && d4 >= d3 && d5 >= d6) {
    return b + (c - b) * ((d4 - d3) / (d4 - d3 + d5 - d6));
  }
  return a + (ab * for_b + ac * for_c) / (for_a + for_b + for_c);
}

TrianglePoint<double> result_for(const Point& p, const Point& foot) {
  return {Kind::ok, rounded(foot), root_of(CGAL::squared_distance(p, foot))};
}

}  // namespace

Pass epeck_point_segment(const Columns<Vec3<double>, 3>& cases) {
  return with_shapes<Kernel::Segment_3>(cases, [](const Point& p, const Kernel::Segment_3& shape) {
    const Point foot = projected(shape, p);
    const double t =
        root_of(CGAL::squared_distance(shape.source(), foot)) / root_of(shape.squared_length());
    return SegmentPoint<double>{Kind::ok, t, rounded(foot),
                                root_of(CGAL::squared_distance(p, foot))};
  });
}

Pass epeck_point_triangle(const Columns<Vec3<double>, 4>& cases) {
  return with_shapes<Kernel::Triangle_3>(cases,
                                         [](const Point& p, const Kernel::Triangle_3& shape) {
                                           return result_for(p, projected(shape, p));
                                         });
}

Pass epeck_point_triangle_by_formulas(const Columns<Vec3<double>, 4>& cases) {
  return each(as_points(cases), [](const Point& p, const Point& a, const Point& b, const Point& c) {
    return result_for(p, by_formulas(p, a, b, c));
  });
}

Pass epeck_barycentric(const Columns<Vec3<double>, 4>& cases) {
  return each(as_points(cases), [](const Point& p, const Point& a, const Point& b, const Point& c) {
    const Kernel::Vector_3 normal = CGAL::normal(a, b, c);
    const Kernel::FT span = normal.squared_length();
    return Barycentric<double>{Kind::ok, CGAL::to_double(CGAL::normal(a, p, c) * normal / span),
                               CGAL::to_double(CGAL::normal(a, b, p) * normal / span)};
  });
}

}  // namespace plumbline::bench
