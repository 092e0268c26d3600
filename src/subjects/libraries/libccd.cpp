// Binds libccd, in the one type that it was built for, which in Debian is double. Its GJK and MPR
// say only whether two bodies meet, and give no distance.
//
// GJK gets 100 iterations, as in its manual. MPR's tolerance is 4 epsilons of the largest
// coordinate, in place of 0.0001.

#include <ccd/ccd.h>

#include <algorithm>
#include <cmath>
#include <plumbline/sdk.hpp>
#include <vector>

using namespace plumbline;

using Point = Vec3<ccd_real_t>;
using Body = std::vector<Point>;

/// That of its manual's examples. By default GJK has no limit.
constexpr unsigned long most_iterations = 100;

/// MPR may miss an overlap that is shallower than its tolerance, which is 0.0001 by default. So it
/// is asked for this many epsilons of the largest coordinate, which `stable` excuses.
constexpr ccd_real_t mpr_epsilons = 4;

ccd_vec3_t to_ccd(Point p) { return {{p.x, p.y, p.z}}; }
Point from_ccd(const ccd_vec3_t& v) { return {v.v[0], v.v[1], v.v[2]}; }

/// It compares by differences, so that a body far from the origin adds no rounding of ours.
void support(const void* object, const ccd_vec3_t* direction, ccd_vec3_t* furthest) {
  const Body& body = *static_cast<const Body*>(object);
  const Point d = from_ccd(*direction);
  *furthest = to_ccd(*std::max_element(body.begin(), body.end(), [d](Point a, Point b) {
    return (a.x - b.x) * d.x + (a.y - b.y) * d.y + (a.z - b.z) * d.z < 0;
  }));
}

void center(const void* object, ccd_vec3_t* mean) {
  const Body& body = *static_cast<const Body*>(object);
  const Point first = body.front();
  Point sum{};
  for (const Point& p : body) {
    sum = {sum.x + (p.x - first.x), sum.y + (p.y - first.y), sum.z + (p.z - first.z)};
  }
  const auto count = static_cast<ccd_real_t>(body.size());
  *mean = to_ccd({first.x + sum.x / count, first.y + sum.y / count, first.z + sum.z / count});
}

ccd_real_t largest_coordinate(const Body& body) {
  ccd_real_t largest = 0;
  for (const Point& p : body) {
    largest = std::max({largest, std::fabs(p.x), std::fabs(p.y), std::fabs(p.z)});
  }
  return largest;
}

template <int (*Intersect)(const void*, const void*, const ccd_t*)>
ops::ConvexDistance3d::Out<ccd_real_t> meet(const ops::ConvexDistance3d::In<ccd_real_t>& in) {
  ccd_t options;
  CCD_INIT(&options);
  options.support1 = options.support2 = support;
  options.center1 = options.center2 = center;
  options.max_iterations = most_iterations;
  options.mpr_tolerance = mpr_epsilons * CCD_EPS *
                          std::max(largest_coordinate(in.points1), largest_coordinate(in.points2));
  return {Intersect(&in.points1, &in.points2, &options) != 0 ? Kind::touching : Kind::apart};
}

ops::ClosestPointSegment3d::Out<ccd_real_t> on_segment(
    const ops::ClosestPointSegment3d::In<ccd_real_t>& in) {
  const ccd_vec3_t p = to_ccd(in.p);
  const ccd_vec3_t a = to_ccd(in.a);
  const ccd_vec3_t b = to_ccd(in.b);
  ccd_vec3_t witness;
  const ccd_real_t square = ccdVec3PointSegmentDist2(&p, &a, &b, &witness);
  return {{}, {}, from_ccd(witness), std::sqrt(square)};
}

ops::ClosestPointTriangle3d::Out<ccd_real_t> on_triangle(
    const ops::ClosestPointTriangle3d::In<ccd_real_t>& in) {
  const ccd_vec3_t p = to_ccd(in.p);
  const ccd_vec3_t a = to_ccd(in.a);
  const ccd_vec3_t b = to_ccd(in.b);
  const ccd_vec3_t c = to_ccd(in.c);
  ccd_vec3_t witness;
  const ccd_real_t square = ccdVec3PointTriDist2(&p, &a, &b, &c, &witness);
  return {{}, from_ccd(witness), std::sqrt(square)};
}

// Its headers have no version.
PLUMBLINE_SUBJECT(libccd) {
  libccd.bind<ops::ClosestPointSegment3d, ccd_real_t>(on_segment, "ccdVec3PointSegmentDist2");
  libccd.bind<ops::ClosestPointTriangle3d, ccd_real_t>(on_triangle, "ccdVec3PointTriDist2");
  libccd.bind<ops::ConvexDistance3d, ccd_real_t>(meet<ccdGJKIntersect>, "ccdGJKIntersect");
  libccd.bind<ops::ConvexDistance3d, ccd_real_t>(meet<ccdMPRIntersect>, "ccdMPRIntersect");
}
