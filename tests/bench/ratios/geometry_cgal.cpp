#include "tests/bench/ratios/geometry_cgal.hpp"

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Intersections_2/Segment_2_Segment_2.h>
#include <CGAL/Intersections_3/Plane_3_Plane_3_Plane_3.h>

#include <plumbline/geometry_3d.hpp>

namespace plumbline::bench {
namespace {

using Epick = CGAL::Epick;
using Epeck = CGAL::Epeck;
using Vector = Epeck::Vector_3;

template <class Xyz>
Vec3<double> rounded(const Xyz& v) {
  return {CGAL::to_double(v.x()), CGAL::to_double(v.y()), CGAL::to_double(v.z())};
}

Epeck::FT clamped(const Epeck::FT& x) { return std::clamp<Epeck::FT>(x, 0, 1); }

ClosestPoints<double> closest(const Vector& p, const Vector& u, const Vector& q, const Vector& v,
                              bool segments) {
  const Vector w = q - p;
  const Epeck::FT uu = u * u;
  const Epeck::FT vv = v * v;
  const Epeck::FT uv = u * v;
  const Epeck::FT wu = w * u;
  const Epeck::FT wv = w * v;
  const Epeck::FT span = uu * vv - uv * uv;

  Epeck::FT s = CGAL::is_zero(span) ? Epeck::FT(0) : (wu * vv - uv * wv) / span;
  s = segments ? clamped(s) : s;
  Epeck::FT t = (s * uv - wv) / vv;
  if (segments && (t < 0 || t > 1)) {
    t = clamped(t);
    s = clamped((wu + t * uv) / uu);
  }

  const Vector one = p + s * u;
  const Vector two = q + t * v;
  return {Kind::ok,           CGAL::to_double(s),
          CGAL::to_double(t), rounded(one),
          rounded(two),       std::sqrt(CGAL::to_double((two - one).squared_length()))};
}

}  // namespace

Pass epick_segment_test(const Columns<Vec2<double>, 4>& pairs) {
  Columns<Epick::Segment_2, 2> segments;
  for (std::size_t j = 0; j < input_count; ++j) {
    const auto end = [&](std::size_t i) { return Epick::Point_2(pairs[i][j].x, pairs[i][j].y); };
    segments[0].emplace_back(end(0), end(1));
    segments[1].emplace_back(end(2), end(3));
  }
  return each(segments, [](const auto& p, const auto& q) { return CGAL::do_intersect(p, q); });
}

Pass epeck_three_planes(const Columns<Plane<double>, 3>& triples) {
  Columns<Epeck::Plane_3, 3> planes;
  for (std::size_t i = 0; i < 3; ++i) {
    for (const Plane<double>& plane : triples[i]) {
      planes[i].emplace_back(plane.normal.x, plane.normal.y, plane.normal.z, plane.d);
    }
  }
  return each(planes, [](const auto& a, const auto& b, const auto& c) {
    const auto shared = CGAL::intersection(a, b, c);
    const auto* point = shared ? boost::get<Epeck::Point_3>(&*shared) : nullptr;
    return point != nullptr ? rounded(*point) : Vec3<double>{};
  });
}

Pass epeck_closest(const Columns<Vec3<double>, 4>& pairs, bool segments) {
  Columns<Vector, 4> vectors;
  for (std::size_t i = 0; i < 4; ++i) {
    for (const Vec3<double>& v : pairs[i]) {
      vectors[i].emplace_back(v.x, v.y, v.z);
    }
  }
  return each(vectors,
              [segments](const Vector& a, const Vector& b, const Vector& c, const Vector& d) {
                return segments ? closest(a, b - a, c, d - c, true) : closest(a, b, c, d, false);
              });
}

}  // namespace plumbline::bench
