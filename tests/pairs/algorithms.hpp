// Whole algorithms. The two of a pair share their outline and differ in one step.
#pragma once

#include <algorithm>

#include "vectors.hpp"

namespace pairs {

inline float segment_distance(Vec2 p, Vec2 a, Vec2 b) {
  const Vec2 edge = b - a;
  const float squared = dot(edge, edge);
  const float t = squared > 0 ? clamped(dot(p - a, edge) / squared, 0, 1) : 0;
  return norm(p - a - edge * t);
}

/// Andrew's monotone chain, counter-clockwise.
inline Path hull_by(bool (*turns_left)(Vec2, Vec2, Vec2), Path points) {
  std::sort(points.begin(), points.end(),
            [](Vec2 a, Vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
  if (points.size() < 2) {
    return points;
  }

  Path hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vec2 p : points) {
      while (hull.size() >= start + 2 && !turns_left(hull[hull.size() - 2], hull.back(), p)) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

inline Path hull_fragile(const Path& points) {
  const auto turns_left = [](Vec2 a, Vec2 b, Vec2 c) {
    return cross(a, b) + cross(b, c) + cross(c, a) > 0;  // blame hull: rounding
  };
  return hull_by(turns_left, points);
}

inline Path hull_sound(const Path& points) {
  return hull_by([](Vec2 a, Vec2 b, Vec2 c) { return turn(a, b, c) > 0; }, points);
}

/// Sutherland and Hodgman's step: the part of a polygon that is behind a line.
inline Path clip_by(Vec2 (*crossing)(Vec2, Vec2, Vec2, Vec2), const Path& outline, Vec2 origin,
                    Vec2 normal) {
  const auto is_kept = [&](Vec2 p) {
    return dot(widened(p) - widened(origin), widened(normal)) <= 0;
  };
  Path kept;
  Vec2 last = outline.back();
  for (const Vec2 next : outline) {
    if (is_kept(last) != is_kept(next)) {
      kept.push_back(crossing(last, next, origin, normal));
    }
    if (is_kept(next)) {
      kept.push_back(next);
    }
    last = next;
  }
  return kept;
}

/// Cramer's rule on the two lines' equations. Two lines cancel: the edge's constant far from the
/// origin, and the numerators where the edge runs along the line.
inline Vec2 crossing_of_equations(Vec2 p, Vec2 q, Vec2 origin, Vec2 normal) {
  const Vec2 edge = q - p;
  const float edge_constant = cross(p, q);  // blame clip: rounding
  const float line_constant = dot(normal, origin);
  const Vec2 along{normal.y, -normal.x};
  const Vec2 scaled = edge * line_constant + along * edge_constant;  // blame clip: rounding
  return scaled / dot(normal, edge);
}

inline Vec2 crossing_along_edge(Vec2 p, Vec2 q, Vec2 origin, Vec2 normal) {
  const double from = dot(widened(p) - widened(origin), widened(normal));
  const double to = dot(widened(q) - widened(origin), widened(normal));
  return p + (q - p) * float(from / (from - to));
}

inline Path clip_fragile(const Path& outline, Vec2 origin, Vec2 normal) {
  return clip_by(crossing_of_equations, outline, origin, normal);
}

inline Path clip_sound(const Path& outline, Vec2 origin, Vec2 normal) {
  return clip_by(crossing_along_edge, outline, origin, normal);
}

inline double signed_area(const Path& outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    twice += turn(outline.front(), outline[i - 1], outline[i]);
  }
  return twice / 2;
}

/// Whether a corner other than its own is in or on the triangle at `tip`.
inline bool is_blocked(const Path& ring, std::size_t tip) {
  const auto at = [&](std::size_t step) { return ring[(tip + step) % ring.size()]; };
  const Vec2 before = at(ring.size() - 1);
  for (std::size_t step = 2; step + 1 < ring.size(); ++step) {
    const Vec2 p = at(step);
    if (turn(before, at(0), p) >= 0 && turn(at(0), at(1), p) >= 0 && turn(at(1), before, p) >= 0) {
      return true;
    }
  }
  return false;
}

/// Ear clipping. It gives three corners for each triangle, and stops if it finds no ear.
inline Path triangulate_by(bool (*is_convex)(Vec2, Vec2, Vec2), Path ring) {
  if (signed_area(ring) < 0) {
    std::reverse(ring.begin(), ring.end());
  }
  Path corners;
  for (std::size_t tip = 0; ring.size() >= 3 && tip < ring.size();) {
    const Vec2 before = ring[(tip + ring.size() - 1) % ring.size()];
    const Vec2 after = ring[(tip + 1) % ring.size()];
    if (is_convex(before, ring[tip], after) && !is_blocked(ring, tip)) {
      corners.insert(corners.end(), {before, ring[tip], after});
      ring.erase(ring.begin() + std::ptrdiff_t(tip));
      tip = 0;
    } else {
      ++tip;
    }
  }
  return corners;
}

inline Path triangulate_fragile(const Path& outline) {
  const auto is_convex = [](Vec2 a, Vec2 b, Vec2 c) {
    return turn(a, b, c) > 1e-7;  // blame triangulate: threshold
  };
  return triangulate_by(is_convex, outline);
}

inline Path triangulate_sound(const Path& outline) {
  return triangulate_by([](Vec2 a, Vec2 b, Vec2 c) { return turn(a, b, c) > 0; }, outline);
}

/// The smallest circle around the points, by Welzl's method without recursion. The circle is kept
/// in double, as seen from the first point.
inline Circle enclose_by(DVec2 (*center_from_a)(Vec2, Vec2, Vec2), const Path& points) {
  const auto at = [&](std::size_t i) { return widened(points[i]) - widened(points.front()); };
  DVec2 center{0, 0};
  double radius = 0;
  const auto is_outside = [&](std::size_t i) {
    return norm(at(i) - center) > radius * (1 + 1e-12);
  };
  const auto pass_through = [&](std::size_t i, DVec2 to_center) {
    center = at(i) + to_center;
    radius = norm(to_center);
  };

  for (std::size_t i = 1; i < points.size(); ++i) {
    if (!is_outside(i)) {
      continue;
    }
    pass_through(i, {0, 0});
    for (std::size_t j = 0; j < i; ++j) {
      if (!is_outside(j)) {
        continue;
      }
      pass_through(i, (at(j) - at(i)) / 2);
      for (std::size_t k = 0; k < j; ++k) {
        if (is_outside(k)) {
          pass_through(i, center_from_a(points[i], points[j], points[k]));
        }
      }
    }
  }
  return {narrowed(widened(points.front()) + center), float(radius)};
}

inline Circle enclose_fragile(const Path& points) {
  const auto center_from_a = [](Vec2 a, Vec2 b, Vec2 c) {
    const Vec2 lifted{dot(b, b) - dot(a, a), dot(c, c) - dot(a, a)};  // blame enclose: rounding
    const DVec2 u = widened(b) - widened(a);
    const DVec2 v = widened(c) - widened(a);
    const DVec2 w = v * lifted.x - u * lifted.y;
    return DVec2{w.y, -w.x} / (2 * cross(u, v)) - widened(a);
  };
  return enclose_by(center_from_a, points);
}

inline Circle enclose_sound(const Path& points) {
  const auto center_from_a = [](Vec2 a, Vec2 b, Vec2 c) {
    const DVec2 u = widened(b) - widened(a);
    const DVec2 v = widened(c) - widened(a);
    const DVec2 w = v * dot(u, u) - u * dot(v, v);
    return DVec2{w.y, -w.x} / (2 * cross(u, v));
  };
  return enclose_by(center_from_a, points);
}

/// Douglas and Peucker's method.
inline Path simplify_by(float (*distance)(Vec2, Vec2, Vec2), const Path& path, float tolerance) {
  Path kept{path.front()};
  std::vector<std::size_t> ends{path.size() - 1};
  for (std::size_t first = 0; !ends.empty();) {
    const std::size_t last = ends.back();
    std::size_t farthest = first;
    float most = tolerance;
    for (std::size_t i = first + 1; i < last; ++i) {
      const float away = distance(path[i], path[first], path[last]);
      if (away > most) {
        most = away;
        farthest = i;
      }
    }

    if (farthest != first) {
      ends.push_back(farthest);
    } else {
      kept.push_back(path[last]);
      first = last;
      ends.pop_back();
    }
  }
  return kept;
}

/// It measures to the whole line, and so cuts off a path that doubles back.
inline Path simplify_fragile(const Path& path, float tolerance) {
  const auto distance = [](Vec2 p, Vec2 a, Vec2 b) {
    const float base = norm(b - a);
    if (base == 0) {
      return norm(p - a);
    }
    return std::fabs(cross(b - a, p - a)) / base;  // blame simplify: formula
  };
  return simplify_by(distance, path, tolerance);
}

inline Path simplify_sound(const Path& path, float tolerance) {
  return simplify_by(segment_distance, path, tolerance);
}

}  // namespace pairs
