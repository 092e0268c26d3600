// Binds Boost.Geometry, in Cartesian coordinates and with its default strategies. The types are
// float and double. Predicates and hulls also have 32-bit and 64-bit integers, and booleans have
// only double.
//
// It declines a polygon that the library itself finds invalid, and a projective matrix.

// Up to 1.74 at least, g++ warns of the scale that an overlay computes for two empty polygons.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/version.hpp>
#include <plumbline/sdk.hpp>

#include "conversions.hpp"

using namespace plumbline;
namespace bg = boost::geometry;

template <class T>
using Point = bg::model::d2::point_xy<T>;

template <template <class> class Vector, class T>
bg::model::segment<Point<T>> segment(Vector<T> from, Vector<T> to) {
  return {{from.x, from.y}, {to.x, to.y}};
}

template <class T>
ops::SegmentIntersect2d::Out<T> crossing(const ops::SegmentIntersect2d::In<T>& in) {
  std::vector<Point<T>> shared;
  bg::intersection(segment(in.p1, in.p2), segment(in.q1, in.q2), shared);
  if (shared.empty()) {
    return {Kind::none};
  }

  const Vec2<T> first{shared.front().x(), shared.front().y()};
  const Vec2<T> last{shared.back().x(), shared.back().y()};
  if (shared.size() == 1) {
    return {Kind::point, {}, {}, first};
  }
  return {Kind::overlap, {}, {}, first, last};
}

/// Clockwise and closed, which is its default.
template <class T>
using Polygon = bg::model::polygon<Point<T>>;

/// The first ring is the outer one. `correct` closes the rings, and turns those that need it.
template <class T, class Given>
Polygon<T> polygon_of(const ops::Rings<Given>& rings) {
  Polygon<T> polygon;
  polygon.inners().resize(rings.size() - 1);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (const Vec2<Given>& corner : rings[i]) {
      (i == 0 ? polygon.outer() : polygon.inners()[i - 1]).emplace_back(corner.x, corner.y);
    }
  }
  bg::correct(polygon);
  return polygon;
}

/// Declines the case if not. Always in double, since each type's test is slow to compile.
template <class T>
bool is_valid(const ops::Rings<T>& rings) {
  const bool valid = bg::is_valid(polygon_of<double>(rings));
  if (!valid) {
    decline("Boost.Geometry takes only polygons that it finds valid");
  }
  return valid;
}

/// Counter-clockwise, and without the corner that closes the ring.
template <class T, class Ring>
std::vector<Vec2<T>> corners_of(const Ring& ring) {
  std::vector<Vec2<T>> corners;
  for (std::size_t i = ring.size(); i > 1; --i) {
    corners.push_back({ring[i - 1].x(), ring[i - 1].y()});
  }
  return corners;
}

template <class T>
Kind location(const ops::PointInPolygon2d::In<T>& in) {
  if (!is_valid(rings_of(in))) {
    return {};
  }
  const Polygon<T> polygon = polygon_of<T>(rings_of(in));
  const Point<T> p(in.p.x, in.p.y);
  if (bg::within(p, polygon)) {
    return Kind::inside;
  }
  return bg::covered_by(p, polygon) ? Kind::boundary : Kind::outside;
}

template <class T>
ops::PolygonArea2d::Out<T> area_of(const ops::PolygonArea2d::In<T>& in) {
  if (!is_valid<T>({in.polygon})) {
    return {};
  }
  bg::model::ring<Point<T>, /*clockwise*/ false, /*closed*/ false> ring;
  for (const Vec2<T>& corner : in.polygon) {
    ring.emplace_back(corner.x, corner.y);
  }
  Point<T> centroid(0, 0);
  bg::centroid(polygon_of<T, T>({in.polygon}), centroid);
  return {{}, static_cast<T>(bg::area(ring)), Vec2<T>{centroid.x(), centroid.y()}};
}

template <class T>
std::vector<Vec2<T>> hull_of(const ops::ConvexHull2d::In<T>& in) {
  bg::model::multi_point<Point<T>> points;
  for (const Vec2<T>& point : in.points) {
    points.emplace_back(point.x, point.y);
  }
  bg::model::ring<Point<T>> hull;
  bg::convex_hull(points, hull);
  return corners_of<T>(hull);
}

ops::Rings<double> combined(const ops::PolygonBoolean2d::In<double>& in) {
  if (!is_valid<double>({in.a}) || !is_valid<double>({in.b})) {
    return {};
  }

  const Polygon<double> a = polygon_of<double, double>({in.a});
  const Polygon<double> b = polygon_of<double, double>({in.b});
  std::vector<Polygon<double>> parts;
  if (in.operation == 0) {
    bg::intersection(a, b, parts);
  } else if (in.operation == 1) {
    bg::union_(a, b, parts);
  } else {
    bg::difference(a, b, parts);
  }

  ops::Rings<double> rings;
  for (const Polygon<double>& part : parts) {
    rings.push_back(corners_of<double>(part.outer()));
    for (const auto& hole : part.inners()) {
      rings.push_back(corners_of<double>(hole));
    }
  }
  return rings;
}

template <class T>
void bind_predicates(Bindings& s) {
  s.bind<ops::Orient2d, T>(
      [](auto in) {
        using Side =
            typename bg::strategy::side::services::default_strategy<bg::cartesian_tag>::type;
        return Side::apply(Point<T>(in.a.x, in.a.y), Point<T>(in.b.x, in.b.y),
                           Point<T>(in.c.x, in.c.y));
      },
      "side");
  s.bind<ops::SegmentTest2d, T>(
      [](auto in) { return bg::intersects(segment(in.p1, in.p2), segment(in.q1, in.q2)); },
      "intersects");
  s.bind<ops::ConvexHull2d, T>(hull_of<T>, "convex_hull");
}

template <class T>
void bind_all(Bindings& s) {
  bind_predicates<T>(s);
  s.bind<ops::SegmentIntersect2d, T>(crossing<T>, "intersection");
  s.bind<ops::SegmentClosest3d, T>(
      [](auto in) {
        are_flat<T>({in.p1, in.p2, in.q1, in.q2});
        const auto distance = bg::distance(segment(in.p1, in.p2), segment(in.q1, in.q2));
        return ops::SegmentClosest3d::Out<T>{{}, {}, {}, {}, {}, static_cast<T>(distance)};
      },
      "distance");
  s.bind<ops::ClosestPointSegment3d, T>(
      [](auto in) {
        using Point3 = bg::model::point<T, 3, bg::cs::cartesian>;
        const auto point = [](Vec3<T> p) { return Point3(p.x, p.y, p.z); };
        const auto distance =
            bg::distance(point(in.p), bg::model::segment<Point3>(point(in.a), point(in.b)));
        return ops::ClosestPointSegment3d::Out<T>{{}, {}, {}, static_cast<T>(distance)};
      },
      "distance");
  s.bind<ops::PointInPolygon2d, T>(location<T>, "within+covered_by");
  s.bind<ops::PolygonArea2d, T>(area_of<T>, "area+centroid");
  s.bind<ops::Transform2d, T>([](auto in) {
    const auto& m = in.matrix.rows;
    if (in.v.z != 1 || m[2][0] != 0 || m[2][1] != 0 || m[2][2] != 1) {
      decline("its transforms are affine, and act on points");
    }
    Point<T> moved(0, 0);
    bg::transform(Point<T>(in.v.x, in.v.y), moved,
                  bg::strategy::transform::matrix_transformer<T, 2, 2>(
                      m[0][0], m[0][1], m[0][2], m[1][0], m[1][1], m[1][2], 0, 0, 1));
    return Vec3<T>{moved.x(), moved.y(), 1};
  });
}

PLUMBLINE_SUBJECT(boost_geometry) {
  boost_geometry.version(BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000, BOOST_VERSION % 100);
  boost_geometry.convention<ops::ConvexHull2d>("any_order", "convex_hull");
  bind_all<float>(boost_geometry);
  bind_all<double>(boost_geometry);
  boost_geometry.bind<ops::PolygonBoolean2d, double>(combined, "overlay");
  bind_predicates<std::int32_t>(boost_geometry);
  bind_predicates<std::int64_t>(boost_geometry);
}
