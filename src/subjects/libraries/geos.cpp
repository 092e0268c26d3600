// GEOS, through its C interface, which has only double.

#include <geos_c.h>

#include <memory>
#include <plumbline/sdk.hpp>
#include <stdexcept>

using namespace plumbline;

using Geometry = std::unique_ptr<GEOSGeometry, decltype(&GEOSGeom_destroy)>;

/// A line needs two different points, so a segment with no length is given as a point.
template <class Point>
Geometry segment(Point from, Point to) {
  if (from.x == to.x && from.y == to.y) {
    return {GEOSGeom_createPointFromXY(from.x, from.y), GEOSGeom_destroy};
  }
  GEOSCoordSequence* ends = GEOSCoordSeq_create(2, 2);
  GEOSCoordSeq_setXY(ends, 0, from.x, from.y);
  GEOSCoordSeq_setXY(ends, 1, to.x, to.y);
  return {GEOSGeom_createLineString(ends), GEOSGeom_destroy};
}

void require(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error("GEOS reported an error");
  }
}

std::optional<Vec2<double>> crossing(const ops::SegmentIntersect2d::In<double>& in) {
  Vec2<double> point{};
  const int status = GEOSSegmentIntersection(in.p1.x, in.p1.y, in.p2.x, in.p2.y, in.q1.x, in.q1.y,
                                             in.q2.x, in.q2.y, &point.x, &point.y);
  require(status != 0);
  return status == 1 ? std::optional(point) : std::nullopt;
}

ops::SegmentClosest3d::Out<double> closest(const ops::SegmentClosest3d::In<double>& in) {
  if (in.p1.z != 0 || in.p2.z != 0 || in.q1.z != 0 || in.q2.z != 0) {
    decline("the segments are not in the plane z = 0");
    return {};
  }

  const Geometry one = segment(in.p1, in.p2);
  const Geometry two = segment(in.q1, in.q2);
  double distance = 0;
  GEOSCoordSequence* nearest = GEOSNearestPoints(one.get(), two.get());
  require(nearest != nullptr && GEOSDistance(one.get(), two.get(), &distance) == 1);

  Vec3<double> points[2]{};
  for (const unsigned i : {0U, 1U}) {
    GEOSCoordSeq_getXY(nearest, i, &points[i].x, &points[i].y);
  }
  GEOSCoordSeq_destroy(nearest);
  return {{}, {}, {}, points[0], points[1], distance};
}

PLUMBLINE_SUBJECT(geos) {
  initGEOS(nullptr, nullptr);
  geos.version(GEOS_VERSION);

  // A left turn gives 1, though the header says -1.
  geos.bind<ops::Orient2d, double>(
      [](auto in) { return GEOSOrientationIndex(in.a.x, in.a.y, in.b.x, in.b.y, in.c.x, in.c.y); });
  geos.bind<ops::SegmentTest2d, double>(
      [](auto in) {
        const char status =
            GEOSIntersects(segment(in.p1, in.p2).get(), segment(in.q1, in.q2).get());
        require(status != 2);
        return status == 1;
      },
      "GEOSIntersects");
  geos.bind<ops::SegmentIntersect2d, double>(crossing, "GEOSSegmentIntersection");
  geos.bind<ops::SegmentClosest3d, double>(closest, "GEOSNearestPoints+GEOSDistance");
}
