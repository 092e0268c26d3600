#include <ccd/ccd.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <vector>

#include "shown.hpp"

using Point = std::array<ccd_real_t, 3>;
using Body = std::vector<Point>;

ccd_vec3_t to_ccd(const Point& p) { return {{p[0], p[1], p[2]}}; }

std::string listed(const Body& body) {
  std::string all;
  for (const Point& point : body) {
    all += (all.empty() ? "" : ", ") + xyz(point);
  }
  return all;
}

void closest_points() {
  const Point p{0, 3, 4}, end{0, 0, 0}, other{0, 0, -1};
  const ccd_vec3_t from = to_ccd(p), a = to_ccd(end), c = to_ccd(other);
  ccd_vec3_t witness;
  show("closest_point_segment_3d/ccdVec3PointSegmentDist2",
       text("From {} to the segment with both ends at {}, the squared distance", xyz(p), xyz(end)),
       std::fabs(ccdVec3PointSegmentDist2(&from, &a, &a, &witness)), 25, 1);
  show("closest_point_triangle_3d/ccdVec3PointTriDist2",
       text("From {} to the triangle {}, the squared distance", xyz(p), listed({end, end, other})),
       std::fabs(ccdVec3PointTriDist2(&from, &a, &a, &c, &witness)), 25, 1);
}

void on_triangle(const Point& p, const Body& corners, double right_x, double margin) {
  const ccd_vec3_t from = to_ccd(p);
  const ccd_vec3_t a = to_ccd(corners[0]), b = to_ccd(corners[1]), c = to_ccd(corners[2]);
  ccd_vec3_t witness;
  ccdVec3PointTriDist2(&from, &a, &b, &c, &witness);
  show("closest_point_triangle_3d/ccdVec3PointTriDist2",
       text("From {} to the triangle {}, the closest point's x", xyz(p), listed(corners)),
       witness.v[0], right_x, margin);
}

/// MPR has no limit on its steps, so the support function leaves a search that goes on too long.
constexpr int most_supports = 1000000;
int supports = 0;
std::jmp_buf endless;

void support(const void* object, const ccd_vec3_t* direction, ccd_vec3_t* furthest) {
  if (++supports > most_supports) {
    std::longjmp(endless, 1);
  }
  const auto height = [direction](const Point& p) {
    const ccd_vec3_t v = to_ccd(p);
    return ccdVec3Dot(&v, direction);
  };
  const Body& body = *static_cast<const Body*>(object);
  *furthest =
      to_ccd(*std::max_element(body.begin(), body.end(), [&](const Point& a, const Point& b) {
        return height(a) < height(b);
      }));
}

void center(const void* object, ccd_vec3_t* mean) {
  const Body& body = *static_cast<const Body*>(object);
  *mean = {};
  for (const Point& point : body) {
    const ccd_vec3_t v = to_ccd(point);
    ccdVec3Add(mean, &v);
  }
  ccdVec3Scale(mean, 1 / static_cast<ccd_real_t>(body.size()));
}

using Intersect = int (*)(const void*, const void*, const ccd_t*);

/// With the settings of the manual's examples.
bool meet(Intersect intersect, const Body& one, const Body& two) {
  ccd_t options;
  CCD_INIT(&options);
  options.support1 = options.support2 = support;
  options.center1 = options.center2 = center;
  options.max_iterations = 100;
  supports = 0;
  return intersect(&one, &two, &options) != 0;
}

bool mpr_ends(const Body& one, const Body& two) {
  if (setjmp(endless) != 0) {
    return false;
  }
  meet(ccdMPRIntersect, one, two);
  return true;
}

void bodies(Intersect intersect, const Body& one, const Body& two, bool right) {
  show(intersect == ccdGJKIntersect ? "convex_distance_3d/ccdGJKIntersect"
                                    : "convex_distance_3d/ccdMPRIntersect",
       text("For the hulls of {} and of {}, the result", listed(one), listed(two)),
       meet(intersect, one, two), right);
}

int main() {
  closest_points();
  on_triangle({0.00003, 0.00003, 0}, {{0, 0, 0}, {0.0001, 0, 0}, {0, 0.0001, 0}}, 0.00003,
              0.000001);
  on_triangle({0.99999999, 0, 1}, {{1, 0, 0}, {0, 0, -1}, {0, 0, 0}}, 0.99999999, 1e-9);

  // The point is at the centre of the tetrahedron.
  const ccd_real_t s = 0.0001;
  bodies(ccdGJKIntersect, {{s, s, s}, {s, -s, -s}, {-s, s, -s}, {-s, -s, s}}, {{0, 0, 0}}, true);
  bodies(ccdGJKIntersect, {{0, 0, 0}, {0, 1, 0}}, {{0, 1, -1}, {0, 0, 4}}, true);
  bodies(ccdGJKIntersect, {{1e-8, 1, 0}, {1e-8, 0, 0}}, {{0, 0, 0}, {0, 0, 2}, {0, 1, -1}}, false);
  bodies(ccdMPRIntersect, {{0, 0, 1}, {0, 0, 0}}, {{-1, 0, 0}, {1, 0, 0}}, true);
  bodies(ccdMPRIntersect, {{-1, 0, 0}, {1, 0, 0}}, {{0.5, 1e-9, 0}}, false);

  const Body segment{{31.48753323436631, -27.49112879203676, -17.74196883834793},
                     {-99.28985180872132, 103.28625625105087, 47.64672368319589}};
  const Body origin{{0, 0, 0}};
  show("convex_distance_3d/ccdMPRIntersect",
       text("For the hulls of {} and of {}, whether it returns within {} calls of the support "
            "function",
            listed(segment), listed(origin), most_supports),
       mpr_ends(segment, origin), true);
}
