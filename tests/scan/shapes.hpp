// Polygons, closest points, collision and cameras in the forms that engines give them, for
// shapes_test.py. They are the usual formulas, with their usual faults.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace game {

struct Vec2 {
  float x, y;
};

struct Vec3 {
  float x, y, z;
};

struct Quat {
  float x, y, z, w;
};

struct Mat4 {
  float m[16];
};

struct Triangle {
  Vec3 a, b, c;
};

struct Obb {
  Vec3 center;
  Vec3 axes[3];
  Vec3 half;
};

namespace detail {

inline Vec3 add(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 sub(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 mul(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 unit(Vec3 a) { return mul(a, 1 / length(a)); }

inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float turn(Vec2 a, Vec2 b, Vec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline int sign(float x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

/// A convex body, as its corners and the directions of its edges.
struct Body {
  std::vector<Vec3> corners;
  std::array<Vec3, 3> edges;
};

inline Body body_of(const Triangle& t) {
  return {{t.a, t.b, t.c}, {sub(t.b, t.a), sub(t.c, t.b), sub(t.a, t.c)}};
}

inline Body body_of(const Obb& box) {
  Body body{{}, {box.axes[0], box.axes[1], box.axes[2]}};
  for (int i = 0; i < 8; ++i) {
    const Vec3 x = mul(box.axes[0], i % 2 == 0 ? box.half.x : -box.half.x);
    const Vec3 y = mul(box.axes[1], i % 4 < 2 ? box.half.y : -box.half.y);
    const Vec3 z = mul(box.axes[2], i < 4 ? box.half.z : -box.half.z);
    body.corners.push_back(add(box.center, add(x, add(y, z))));
  }
  return body;
}

inline float extent(const Body& body, Vec3 axis) {
  float most = -INFINITY;
  for (const Vec3 corner : body.corners) {
    most = std::max(most, dot(corner, axis));
  }
  return most;
}

/// By the cross products of all edges. It knows nothing of bodies in one plane.
inline bool overlap(const Body& a, const Body& b) {
  const std::array edges{a.edges[0], a.edges[1], a.edges[2], b.edges[0], b.edges[1], b.edges[2]};
  for (const Vec3 u : edges) {
    for (const Vec3 v : edges) {
      if (extent(a, cross(u, v)) + extent(b, cross(v, u)) < 0) {
        return false;
      }
    }
  }
  return true;
}

inline Vec3 on_segment(Vec3 p, Vec3 a, Vec3 b) {
  const Vec3 ab = sub(b, a);
  return add(a, mul(ab, std::clamp(dot(sub(p, a), ab) / dot(ab, ab), 0.0F, 1.0F)));
}

inline Vec3 weights(Vec3 p, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 n = cross(sub(b, a), sub(c, a));
  const float v = dot(cross(sub(p, a), sub(c, a)), n) / dot(n, n);
  const float w = dot(cross(sub(b, a), sub(p, a)), n) / dot(n, n);
  return {1 - v - w, v, w};
}

/// Lowers `t` to where o + t d is at `radius` from the origin, if `fits` allows that place.
template <class Fits>
void meet(Vec3 o, Vec3 d, float radius, float& t, Fits fits) {
  const float root = std::sqrt(dot(o, d) * dot(o, d) - dot(d, d) * (dot(o, o) - radius * radius));
  for (const float side : {-root, root}) {
    const float at = (side - dot(o, d)) / dot(d, d);
    t = at >= 0 && at < t && fits(at) ? at : t;
  }
}

inline float meet_rod(Vec3 o, Vec3 d, Vec3 a, Vec3 b, float radius, bool is_round) {
  const Vec3 axis = unit(sub(b, a));
  const float top = length(sub(b, a));
  const auto across = [&](Vec3 v) { return sub(v, mul(axis, dot(v, axis))); };
  const auto height = [&](float at) { return dot(sub(add(o, mul(d, at)), a), axis); };

  float t = INFINITY;
  meet(across(sub(o, a)), across(d), radius, t,
       [&](float at) { return height(at) >= 0 && height(at) <= top; });
  if (is_round) {
    meet(sub(o, a), d, radius, t, [&](float at) { return height(at) <= 0; });
    meet(sub(o, b), d, radius, t, [&](float at) { return height(at) >= top; });
    return t;
  }
  for (const Vec3 cap : {a, b}) {
    const float at = dot(sub(cap, o), axis) / dot(d, axis);
    t = at >= 0 && at < t && length(sub(add(o, mul(d, at)), cap)) <= radius ? at : t;
  }
  return t;
}

inline bool is_ear(const std::vector<Vec2>& all, const std::vector<int>& ring, std::size_t i,
                   float winding) {
  const Vec2 a = all[ring[i]];
  const Vec2 b = all[ring[(i + 1) % ring.size()]];
  const Vec2 c = all[ring[(i + 2) % ring.size()]];
  bool is_empty = turn(a, b, c) * winding > 0;
  for (std::size_t k = 3; k < ring.size(); ++k) {
    const Vec2 p = all[ring[(i + k) % ring.size()]];
    is_empty = is_empty && std::min({turn(a, b, p) * winding, turn(b, c, p) * winding,
                                     turn(c, a, p) * winding}) < 0;
  }
  return is_empty;
}

struct Edge {
  Vec2 from, to;
  bool is_of_first;

  [[nodiscard]] Vec2 at(float x) const {
    return {x, from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x))};
  }
};

/// The x of each corner and of each crossing, in order.
inline std::vector<float> cuts_of(const std::vector<Edge>& edges) {
  std::vector<float> cuts;
  for (const Edge& e : edges) {
    cuts.push_back(e.from.x);
    for (const Edge& f : edges) {
      const float start = turn(f.from, f.to, e.from);
      const float end = turn(f.from, f.to, e.to);
      if (e.is_of_first && start * end < 0 &&
          turn(e.from, e.to, f.from) * turn(e.from, e.to, f.to) < 0) {
        cuts.push_back(e.from.x + (e.to.x - e.from.x) * start / (start - end));
      }
    }
  }
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

/// The trapezoids between two cuts that are in the first polygon and not in the second.
inline void add_slab(std::vector<Edge> edges, float left, float right,
                     std::vector<std::vector<Vec2>>& pieces) {
  const auto is_beside = [&](const Edge& e) { return (e.from.x <= left) == (e.to.x <= left); };
  edges.erase(std::remove_if(edges.begin(), edges.end(), is_beside), edges.end());
  std::sort(edges.begin(), edges.end(), [&](const Edge& e, const Edge& f) {
    return e.at((left + right) / 2).y < f.at((left + right) / 2).y;
  });

  std::array<bool, 2> inside{};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    inside[edges[i - 1].is_of_first ? 0 : 1] ^= true;
    if (inside[0] && !inside[1]) {
      pieces.push_back(
          {edges[i - 1].at(left), edges[i - 1].at(right), edges[i].at(right), edges[i].at(left)});
    }
  }
}

}  // namespace detail

using namespace detail;

inline int circle_side(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  const auto lift = [&](Vec2 p) {
    return Vec3{p.x - d.x, p.y - d.y, (p.x - d.x) * (p.x - d.x) + (p.y - d.y) * (p.y - d.y)};
  };
  return sign(dot(lift(a), cross(lift(b), lift(c))));
}

inline int sphere_side(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Vec3 e) {
  const auto term = [&](Vec3 p, Vec3 q, Vec3 r, Vec3 s) {
    return dot(sub(p, e), sub(p, e)) * dot(sub(q, e), cross(sub(r, e), sub(s, e)));
  };
  return sign(term(a, b, c, d) - term(b, a, c, d) + term(c, a, b, d) - term(d, a, b, c));
}

inline bool encloses(int count, const Vec2* corners, Vec2 p) {
  bool inside = false;
  for (int i = 0, k = count - 1; i < count; k = i++) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[k];
    if ((a.y > p.y) != (b.y > p.y) && p.x < (b.x - a.x) * (p.y - a.y) / (b.y - a.y) + a.x) {
      inside = !inside;
    }
  }
  return inside;
}

inline bool covers(Vec2 a, Vec2 b, Vec2 c, Vec2 p) {
  const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const float u = ((p.x - a.x) * (c.y - a.y) - (p.y - a.y) * (c.x - a.x)) / area;
  const float v = ((b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x)) / area;
  return u >= 0 && v >= 0 && u + v < 1;
}

/// It agrees with `covers` on most points that are drawn anywhere, and must not be taken for it.
inline bool is_near(Vec2 a, Vec2 b, Vec2 c, Vec2 p) {
  return std::min({a.x, b.x, c.x}) <= p.x && p.x <= std::max({a.x, b.x, c.x}) &&
         std::min({a.y, b.y, c.y}) <= p.y && p.y <= std::max({a.y, b.y, c.y});
}

inline float surface(const std::vector<Vec2>& ring) {
  float sum = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[(i + 1) % ring.size()];
    sum += ring[i].x * next.y - next.x * ring[i].y;
  }
  return sum / 2;
}

inline std::vector<Vec2> wrapped(std::vector<Vec2> points) {
  std::sort(points.begin(), points.end(),
            [](Vec2 a, Vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
  std::vector<Vec2> hull;
  for (int pass = 0; pass < 2 && !points.empty(); ++pass) {
    const std::size_t start = hull.size();
    for (const Vec2 p : points) {
      while (hull.size() > start + 1 && turn(hull[hull.size() - 2], hull.back(), p) <= 0) {
        hull.pop_back();
      }
      hull.push_back(p);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

inline int cut_up(const Vec2* corners, int count, unsigned short* indices) {
  const std::vector<Vec2> all(corners, corners + count);
  std::vector<int> ring(all.size());
  std::iota(ring.begin(), ring.end(), 0);

  int written = 0;
  for (std::size_t i = 0; ring.size() > 2 && i < ring.size(); ++i) {
    if (is_ear(all, ring, i, surface(all))) {
      for (std::size_t k = 0; k < 3; ++k) {
        indices[written++] = static_cast<unsigned short>(ring[(i + k) % ring.size()]);
      }
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>((i + 1) % ring.size()));
      i = static_cast<std::size_t>(-1);
    }
  }
  return written / 3;
}

inline std::vector<std::vector<Vec2>> carved(const std::vector<Vec2>& tool,
                                             const std::vector<Vec2>& block) {
  std::vector<Edge> edges;
  for (const std::vector<Vec2>* ring : {&block, &tool}) {
    for (std::size_t i = 0; i < ring->size(); ++i) {
      edges.push_back({(*ring)[i], (*ring)[(i + 1) % ring->size()], ring == &block});
    }
  }

  std::vector<std::vector<Vec2>> pieces;
  const std::vector<float> cuts = cuts_of(edges);
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (cuts[i - 1] < cuts[i]) {
      add_slab(edges, cuts[i - 1], cuts[i], pieces);
    }
  }
  return pieces;
}

inline float squared_gap(Vec3 a, Vec3 b, Vec3 p) {
  const Vec3 gap = sub(p, on_segment(p, a, b));
  return dot(gap, gap);
}

inline Vec3 snapped(const Triangle& t, Vec3 p) {
  const Vec3 w = weights(p, t.a, t.b, t.c);
  if (std::min({w.x, w.y, w.z}) >= 0) {
    return add(mul(t.a, w.x), add(mul(t.b, w.y), mul(t.c, w.z)));
  }
  return std::min({on_segment(p, t.a, t.b), on_segment(p, t.b, t.c), on_segment(p, t.c, t.a)},
                  [&](Vec3 u, Vec3 v) { return length(sub(u, p)) < length(sub(v, p)); });
}

inline Vec3 blend_of(Vec3 p, Vec3 a, Vec3 b, Vec3 c) { return weights(p, a, b, c); }

/// By Gilbert's iteration, which only nears the answer.
inline float clearance(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  Vec3 gap = sub(a[0], b[0]);
  for (int step = 0; step < 3000 && dot(gap, gap) > 0; ++step) {
    const auto is_lower = [&](Vec3 u, Vec3 v) { return dot(u, gap) < dot(v, gap); };
    const Vec3 support = sub(*std::min_element(a.begin(), a.end(), is_lower),
                             *std::max_element(b.begin(), b.end(), is_lower));
    if (dot(sub(gap, support), gap) <= 1e-5F * dot(gap, gap)) {
      break;
    }
    gap = on_segment({}, gap, support);
  }
  return length(gap);
}

inline bool faces_meet(const Triangle& a, const Triangle& b) {
  return overlap(body_of(a), body_of(b));
}

inline bool fills_voxel(Vec3 center, Vec3 half, const Triangle& t) {
  return overlap(body_of(Obb{center, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, half}), body_of(t));
}

inline bool crates_meet(const Obb& a, const Obb& b) { return overlap(body_of(a), body_of(b)); }

inline bool shoot_pill(Vec3 from, Vec3 aim, Vec3 a, Vec3 b, float radius, float& t) {
  t = meet_rod(from, aim, a, b, radius, true);
  return std::isfinite(t);
}

inline float shoot_can(Vec3 from, Vec3 aim, Vec3 a, Vec3 b, float radius) {
  const float t = meet_rod(from, aim, a, b, radius, false);
  return std::isfinite(t) ? t : -1;
}

inline int rings_cross(Vec2 a, float r, Vec2 b, float s, Vec2 out[2]) {
  const Vec2 step{b.x - a.x, b.y - a.y};
  const float square = step.x * step.x + step.y * step.y;
  const float along = (square + r * r - s * s) / (2 * square);
  const float aside = std::sqrt(r * r / square - along * along);
  out[0] = {a.x + along * step.x + aside * step.y, a.y + along * step.y - aside * step.x};
  out[1] = {a.x + along * step.x - aside * step.y, a.y + along * step.y + aside * step.x};
  return aside >= 0 ? 1 + sign(aside) : 0;
}

inline bool solve(float a, float b, float c, float& first, float& second) {
  const float root = std::sqrt(b * b - 4 * a * c);
  first = (-b + root) / (2 * a);
  second = (-b - root) / (2 * a);
  return root >= 0;
}

inline Vec3 heading(Vec3 v) { return unit(v); }

inline float degrees_apart(Vec3 a, Vec3 b) { return std::acos(dot(unit(a), unit(b))) * 57.29578F; }

inline void tangents(Vec3 n, Vec3* second, Vec3* first) {
  *first = unit(std::fabs(n.x) > std::fabs(n.z) ? Vec3{-n.y, n.x, 0} : Vec3{0, -n.z, n.y});
  *second = cross(n, *first);
}

inline Vec3 facing(const Triangle& t) { return unit(cross(sub(t.b, t.a), sub(t.c, t.a))); }

inline Mat4 camera(Vec3 eye, Vec3 target, Vec3 up) {
  const Vec3 z = unit(sub(eye, target));
  const Vec3 x = unit(cross(up, z));
  const Vec3 y = cross(z, x);
  return {{x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, -dot(x, eye), -dot(y, eye),
           -dot(z, eye), 1}};
}

inline Quat roll_of(Quat q, Vec3 axis) {
  const float along = dot({q.x, q.y, q.z}, axis);
  const float size = std::sqrt(along * along + q.w * q.w);
  const Vec3 v = mul(axis, along / size);
  return {v.x, v.y, v.z, q.w / size};
}

inline Vec3 knee(Vec3 hip, Vec3 foot, Vec3 pole, float thigh, float shin) {
  const Vec3 ahead = unit(sub(foot, hip));
  const Vec3 aside = unit(cross(cross(ahead, sub(pole, hip)), ahead));
  const float reach = std::clamp(length(sub(foot, hip)), std::fabs(thigh - shin), thigh + shin);
  const float along = (reach * reach + thigh * thigh - shin * shin) / (2 * reach);
  const float height = std::sqrt(std::max(0.0F, thigh * thigh - along * along));
  return add(hip, add(mul(ahead, along), mul(aside, height)));
}

/// It gives a double root twice.
inline void roots_into(float a, float b, float c, std::vector<float>& roots) {
  const float q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
  if (a == 0 && b != 0) {
    roots = {-c / b};
  } else if (a != 0 && !std::isnan(q)) {
    roots = {q / a, q == 0 ? 0 : c / q};
  }
}

/// `sides` gets the length of each.
inline float measure(const Vec2* corners, unsigned char count, float* sides) {
  float sum = 0;
  for (int i = 0; i < count; ++i) {
    const Vec2 next = corners[(i + 1) % count];
    sum += turn(corners[0], corners[i], next);
    sides[i] = std::hypot(next.x - corners[i].x, next.y - corners[i].y);
  }
  return sum / 2;
}

/// The normal faces the ray.
inline bool shoot_ball(Vec3 from, Vec3 aim, Vec3 center, float radius, float& t, Vec3& normal) {
  t = INFINITY;
  meet(sub(from, center), aim, radius, t, [](float) { return true; });
  normal = unit(add(sub(from, center), mul(aim, t)));
  normal = mul(normal, length(sub(from, center)) < radius ? -1.0F : 1.0F);
  return std::isfinite(t);
}

// These are close to an operation, and are not it.

inline float distance_to_outline(Vec3 p, const Triangle& t) {
  return std::sqrt(
      std::min({squared_gap(t.a, t.b, p), squared_gap(t.b, t.c, p), squared_gap(t.c, t.a, p)}));
}

inline Vec3 on_line(Vec3 p, Vec3 a, Vec3 b) {
  return add(a, mul(unit(sub(b, a)), dot(sub(p, a), unit(sub(b, a)))));
}

inline float outline(const std::vector<Vec2>& ring) {
  float sum = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    sum += std::hypot(ring[i].x - ring[i - 1].x, ring[i].y - ring[i - 1].y);
  }
  return sum;
}

}  // namespace game
