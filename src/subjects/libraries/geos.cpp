// Binds GEOS, through its C interface, which has only double.
//
// It declines a polygon that GEOS itself finds invalid, and shapes outside the plane z = 0. An
// error that GEOS reports for any other input becomes an exception, and so a finding.

#include <geos_c.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <plumbline/sdk.hpp>
#include <stdexcept>
#include <string>

#include "conversions.hpp"

using namespace plumbline;

using Geometry = std::unique_ptr<GEOSGeometry, decltype(&GEOSGeom_destroy)>;
using Ring = std::vector<Vec2<double>>;
using Rings = ops::Rings<double>;

/// What GEOS gave its error handler last.
std::string complaint;

void keep_complaint(const char* format, ...) {
  char text[200];
  std::va_list values;
  va_start(values, format);
  std::vsnprintf(text, sizeof text, format, values);
  va_end(values);
  complaint = text;
}

void require(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("GEOS reported an error: " + complaint);
  }
}

/// A predicate returns 2 for an error.
bool truth(char status) {
  require(status != 2);
  return status == 1;
}

Geometry owned(GEOSGeometry* geometry) {
  require(geometry != nullptr);
  return {geometry, GEOSGeom_destroy};
}

template <class Point>
GEOSCoordSequence* sequence_of(const std::vector<Point>& points) {
  GEOSCoordSequence* sequence = GEOSCoordSeq_create(static_cast<unsigned>(points.size()), 2);
  for (unsigned i = 0; i < points.size(); ++i) {
    GEOSCoordSeq_setXY(sequence, i, points[i].x, points[i].y);
  }
  return sequence;
}

Ring points_of(const GEOSCoordSequence* sequence) {
  unsigned size = 0;
  require(sequence != nullptr && GEOSCoordSeq_getSize(sequence, &size) == 1);
  Ring points(size);
  for (unsigned i = 0; i < size; ++i) {
    GEOSCoordSeq_getXY(sequence, i, &points[i].x, &points[i].y);
  }
  return points;
}

template <class Point>
Geometry point_at(Point p) {
  return owned(GEOSGeom_createPointFromXY(p.x, p.y));
}

/// A line needs two different points, so a segment with no length is given as a point.
template <class Point>
Geometry segment(Point from, Point to) {
  if (from.x == to.x && from.y == to.y) {
    return point_at(from);
  }
  return owned(GEOSGeom_createLineString(sequence_of<Point>({from, to})));
}

/// A point, a line or a polygon.
template <class Point>
Geometry hull_around(const std::vector<Point>& points) {
  std::vector<GEOSGeometry*> parts;
  parts.reserve(points.size());
  for (const Point& point : points) {
    parts.push_back(point_at(point).release());
  }
  const Geometry all = owned(GEOSGeom_createCollection(GEOS_MULTIPOINT, parts.data(),
                                                       static_cast<unsigned>(parts.size())));
  return owned(GEOSConvexHull(all.get()));
}

/// The first ring is the shell. If GEOS rules the polygon out, the case is declined and this is
/// null.
Geometry valid_polygon(Rings rings) {
  if (std::all_of(rings.begin(), rings.end(), [](const Ring& ring) { return ring.size() >= 3; })) {
    std::vector<GEOSGeometry*> closed;
    for (Ring& ring : rings) {
      ring.push_back(ring.front());
      closed.push_back(owned(GEOSGeom_createLinearRing(sequence_of(ring))).release());
    }
    Geometry polygon = owned(GEOSGeom_createPolygon(closed[0], closed.data() + 1,
                                                    static_cast<unsigned>(closed.size() - 1)));
    if (truth(GEOSisValid(polygon.get()))) {
      return polygon;
    }
  }
  decline("GEOS takes only polygons that it finds valid");
  return {nullptr, GEOSGeom_destroy};
}

/// The rings of a geometry's polygons, without the corner that closes each. It may have lines too.
Rings rings_in(const GEOSGeometry* geometry) {
  Rings rings;
  for (int i = 0; i < GEOSGetNumGeometries(geometry); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN(geometry, i);
    if (GEOSGeomTypeId(part) != GEOS_POLYGON || truth(GEOSisEmpty(part))) {
      continue;
    }
    for (int hole = -1; hole < GEOSGetNumInteriorRings(part); ++hole) {
      const GEOSGeometry* ring =
          hole < 0 ? GEOSGetExteriorRing(part) : GEOSGetInteriorRingN(part, hole);
      rings.push_back(points_of(GEOSGeom_getCoordSeq(ring)));
      rings.back().pop_back();
    }
  }
  return rings;
}

std::optional<Vec2<double>> crossing(const ops::SegmentIntersect2d::In<double>& in) {
  Vec2<double> point{};
  const int status = GEOSSegmentIntersection(in.p1.x, in.p1.y, in.p2.x, in.p2.y, in.q1.x, in.q1.y,
                                             in.q2.x, in.q2.y, &point.x, &point.y);
  require(status != 0);
  return status == 1 ? std::optional(point) : std::nullopt;
}

struct Gap {
  Vec3<double> from, to;
  double distance;
};

Gap gap_between(const Geometry& one, const Geometry& two) {
  double distance = 0;
  require(GEOSDistance(one.get(), two.get(), &distance) == 1);

  GEOSCoordSequence* nearest = GEOSNearestPoints(one.get(), two.get());
  const Ring ends = points_of(nearest);
  GEOSCoordSeq_destroy(nearest);
  return {{ends[0].x, ends[0].y, 0}, {ends[1].x, ends[1].y, 0}, distance};
}

void bind_distances(Bindings& s) {
  const char* const name = "GEOSNearestPoints+GEOSDistance";
  s.bind<ops::SegmentClosest3d, double>(
      [](auto in) -> ops::SegmentClosest3d::Out<double> {
        if (!are_flat<double>({in.p1, in.p2, in.q1, in.q2})) {
          return {};
        }
        const Gap gap = gap_between(segment(in.p1, in.p2), segment(in.q1, in.q2));
        return {{}, {}, {}, gap.from, gap.to, gap.distance};
      },
      name);
  s.bind<ops::ClosestPointSegment3d, double>(
      [](auto in) -> ops::ClosestPointSegment3d::Out<double> {
        if (!are_flat<double>({in.p, in.a, in.b})) {
          return {};
        }
        const Gap gap = gap_between(point_at(in.p), segment(in.a, in.b));
        return {{}, {}, gap.to, gap.distance};
      },
      name);
  s.bind<ops::ClosestPointTriangle3d, double>(
      [](auto in) -> ops::ClosestPointTriangle3d::Out<double> {
        if (!are_flat<double>({in.p, in.a, in.b, in.c})) {
          return {};
        }
        const Gap gap = gap_between(point_at(in.p), hull_around(std::vector{in.a, in.b, in.c}));
        return {{}, gap.to, gap.distance};
      },
      name);
  s.bind<ops::ConvexDistance3d, double>(
      [](const auto& in) -> ops::ConvexDistance3d::Out<double> {
        if (!are_flat(in.points1) || !are_flat(in.points2)) {
          return {};
        }
        const Gap gap = gap_between(hull_around(in.points1), hull_around(in.points2));
        return {gap.distance > 0 ? Kind::apart : Kind::touching, gap.distance, gap.from, gap.to};
      },
      name);
}

ops::PointInPolygon2d::Out<double> location(const ops::PointInPolygon2d::In<double>& in) {
  const Geometry polygon = valid_polygon(rings_of(in));
  if (!polygon) {
    return {};
  }
  if (truth(GEOSContains(polygon.get(), point_at(in.p).get()))) {
    return {Kind::inside};
  }
  const bool touches = truth(GEOSIntersects(polygon.get(), point_at(in.p).get()));
  return {touches ? Kind::boundary : Kind::outside};
}

ops::PolygonArea2d::Out<double> area_of(const ops::PolygonArea2d::In<double>& in) {
  const Geometry polygon = valid_polygon({in.polygon});
  if (!polygon) {
    return {};
  }
  double area = 0;
  require(GEOSArea(polygon.get(), &area) == 1);
  const Geometry centroid = owned(GEOSGetCentroid(polygon.get()));
  return {{}, area, points_of(GEOSGeom_getCoordSeq(centroid.get())).at(0)};
}

Ring hull_of(const ops::ConvexHull2d::In<double>& in) {
  const Geometry hull = hull_around(in.points);
  if (truth(GEOSisEmpty(hull.get()))) {
    return {};
  }
  return GEOSGeomTypeId(hull.get()) == GEOS_POLYGON ? rings_in(hull.get()).front()
                                                    : points_of(GEOSGeom_getCoordSeq(hull.get()));
}

Rings combined(const ops::PolygonBoolean2d::In<double>& in) {
  const Geometry a = valid_polygon({in.a}), b = valid_polygon({in.b});
  if (!a || !b) {
    return {};
  }
  const std::array operations{GEOSIntersection, GEOSUnion, GEOSDifference};
  return rings_in(owned(operations.at(in.operation)(a.get(), b.get())).get());
}

#if GEOS_VERSION_MAJOR > 3 || GEOS_VERSION_MINOR >= 10
std::vector<std::array<int, 3>> triangles_of(const ops::TriangulatePolygon2d::In<double>& in) {
  const Rings rings = rings_of(in);
  const Geometry polygon = valid_polygon(rings);
  if (!polygon) {
    return {};
  }

  // Its triangles run clockwise.
  std::vector<std::array<int, 3>> triangles;
  for (const Ring& t : rings_in(owned(GEOSConstrainedDelaunayTriangulation(polygon.get())).get())) {
    triangles.push_back({index_of(t[0], rings), index_of(t[2], rings), index_of(t[1], rings)});
  }
  return triangles;
}
#endif

PLUMBLINE_SUBJECT(geos) {
  initGEOS(nullptr, keep_complaint);
  geos.version(GEOS_VERSION);

  // A left turn gives 1, though the header says -1.
  geos.bind<ops::Orient2d, double>(
      [](auto in) { return GEOSOrientationIndex(in.a.x, in.a.y, in.b.x, in.b.y, in.c.x, in.c.y); });
  geos.bind<ops::SegmentTest2d, double>(
      [](auto in) {
        return truth(GEOSIntersects(segment(in.p1, in.p2).get(), segment(in.q1, in.q2).get()));
      },
      "GEOSIntersects");
  geos.bind<ops::SegmentIntersect2d, double>(crossing, "GEOSSegmentIntersection");
  bind_distances(geos);

  geos.bind<ops::PointInPolygon2d, double>(location, "GEOSContains+GEOSIntersects");
  geos.bind<ops::PolygonArea2d, double>(area_of, "GEOSArea+GEOSGetCentroid");
  geos.convention<ops::PolygonArea2d>("unsigned", "GEOSArea+GEOSGetCentroid");
  geos.bind<ops::ConvexHull2d, double>(hull_of, "GEOSConvexHull");
  geos.bind<ops::PolygonBoolean2d, double>(combined, "overlay");
#if GEOS_VERSION_MAJOR > 3 || GEOS_VERSION_MINOR >= 10
  geos.bind<ops::TriangulatePolygon2d, double>(triangles_of,
                                               "GEOSConstrainedDelaunayTriangulation");
#endif
}
