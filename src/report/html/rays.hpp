// What the pictures of a ray and a shape share.
#pragma once

#include "report/html/drawing.hpp"

namespace plumbline::report::html::rays {

inline check::V3 rough(const Point& p) {
  return {p[0].approximate(), p[1].approximate(), p[2].approximate()};
}

inline Point point_at(check::V3 v) { return {v.x, v.y, v.z}; }

/// Whether the finding is about the hit's normal, and not about its place.
inline bool blames_normal(const Drawing& d) {
  return d.blamed == "normal" || d.check == "unit_normal" || d.check == "perpendicular" ||
         d.check == "outward";
}

/// Both normals, as arrows of this `length` for a unit. `surface` is the normal's line at the hit,
/// for a right answer that leaves it out.
inline void compare_normals(Drawing& d, const Point& hit, const Point& surface, Number length) {
  const Point got = d.got.point("normal").value();
  Point right = d.right.point("normal").value_or(surface);
  if (!d.right.point("normal") && !is_zero(got)) {
    const bool agrees = dot(right, got).sign() >= 0;
    right = d.check == "perpendicular" ? right * (agrees ? 1 : -1)
                                       : got * (d.check == "outward" ? -1 : 1);
  }

  d.scene.marks.push_back({hit, "hit", Tone::guide});
  const auto tip_of = [&](const Point& step, Tone tone) {
    d.scene.strokes.push_back({hit, hit + step, tone, Reach::arrow});
    return hit + step;
  };
  const Point wrong_tip = tip_of(got * length, Tone::wrong);
  d.compare(
      is_zero(right) ? std::optional<Point>() : tip_of(right * (length / norm(right)), Tone::right),
      wrong_tip, "normal");
}

}  // namespace plumbline::report::html::rays
