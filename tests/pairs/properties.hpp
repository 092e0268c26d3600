// What the algorithms are held to. A residual is zero or less where its property holds.
#pragma once

#include "algorithms.hpp"

namespace pairs {

/// The largest value of `measure` on the points, or 0 if that is more.
template <class Measure>
float worst(const Path& points, Measure measure) {
  float most = 0;
  for (const Vec2 p : points) {
    most = std::max(most, float(measure(p)));
  }
  return most;
}

inline float path_distance(Vec2 p, const Path& path) {
  float least = 1e30f;
  for (std::size_t i = 0; i < path.size(); ++i) {
    least = std::min(least, segment_distance(p, path[i == 0 ? 0 : i - 1], path[i]));
  }
  return least;
}

inline float outline_distance(Vec2 p, Path outline) {
  if (!outline.empty()) {
    outline.push_back(outline.front());
  }
  return path_distance(p, outline);
}

inline float farthest_outside(const Path& hull, const Path& points) {
  return worst(points, [&](Vec2 p) {
    bool inside = signed_area(hull) > 0;
    for (std::size_t i = 0; inside && i < hull.size(); ++i) {
      inside = turn(hull[i], hull[(i + 1) % hull.size()], p) >= 0;
    }
    return inside ? 0 : outline_distance(p, hull);
  });
}

inline float farthest_off_outline(const Path& got, const Path& outline, Vec2, Vec2) {
  return worst(got, [&](Vec2 p) { return outline_distance(p, outline); });
}

inline float farthest_in_front(const Path& got, const Path&, Vec2 origin, Vec2 normal) {
  return worst(got, [&](Vec2 p) { return dot(p - origin, normal); });
}

/// A corner that is missing counts by how far it is behind the line.
inline float deepest_lost(const Path& got, const Path& outline, Vec2 origin, Vec2 normal) {
  return worst(outline, [&](Vec2 p) {
    const auto is_p = [&](Vec2 q) { return q.x == p.x && q.y == p.y; };
    return std::any_of(got.begin(), got.end(), is_p) ? 0 : dot(origin - p, normal);
  });
}

inline float area_mismatch(const Path& corners, const Path& outline) {
  double covered = 0;
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    covered += std::fabs(turn(corners[i], corners[i + 1], corners[i + 2])) / 2;
  }
  return float(std::fabs(covered - std::fabs(signed_area(outline))));
}

inline float farthest_beyond(Circle got, const Path& points) {
  return worst(points, [&](Vec2 p) { return norm(p - got.center) - got.radius; });
}

/// By Jung's theorem, the smallest circle's radius is at most the diameter over the root of 3.
inline float excess_radius(Circle got, const Path& points) {
  const float squared = worst(
      points, [&](Vec2 p) { return worst(points, [&](Vec2 q) { return dot(p - q, p - q); }); });
  return got.radius - std::sqrt(squared / 3);
}

inline float farthest_stray(const Path& got, const Path& path, float tolerance) {
  return worst(path, [&](Vec2 p) { return path_distance(p, got) - tolerance; });
}

inline void bind_algorithms(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(hull)) {
    mine.check(name, f, list(point("points"))).ensure("holds every point", farthest_outside);
  }
  for (const auto& [name, f] : PAIR(clip)) {
    mine.check(name, f, polygon("outline"), point("origin"), unit("normal"))
        .ensure("stays on the outline", farthest_off_outline)
        .ensure("is behind the line", farthest_in_front)
        .ensure("keeps what is behind the line", deepest_lost);
  }
  for (const auto& [name, f] : PAIR(triangulate)) {
    mine.check(name, f, polygon("outline")).ensure("covers the area", area_mismatch);
  }
  for (const auto& [name, f] : PAIR(enclose)) {
    mine.check(name, f, list(point("points")))
        .assume([](const Path& points) { return !points.empty(); })
        .ensure("holds every point", farthest_beyond)
        .ensure("is small", excess_radius);
  }
  for (const auto& [name, f] : PAIR(simplify)) {
    mine.check(name, f, list(point("path")), length("tolerance"))
        .assume([](const Path& path, float) { return path.size() >= 2; })
        .ensure("passes near every point", farthest_stray);
  }
}

}  // namespace pairs
