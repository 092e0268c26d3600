// Code that is wrong in real arithmetic too, but only on special input.
#pragma once

#include "vectors.hpp"

namespace pairs {

/// The distance between the ends of a bent rod. A straight one gives 0/0.
inline float chord_fragile(float rod, float bend) {
  const float half = bend / 2;
  const float shortening = std::sin(half) / half;  // blame chord: formula
  return rod * shortening;
}

inline float chord_sound(float rod, float bend) {
  const float half = bend / 2;
  const float shortening = half == 0 ? 1 : std::sin(half) / half;
  return rod * shortening;
}

/// Where a character walks, given where the camera looks. Straight down gives 0/0.
inline Vec3 heading_fragile(Vec3 look) {
  const Vec3 level{look.x, 0, look.z};
  return normalized(level);  // blame heading: formula
}

inline Vec3 heading_sound(Vec3 look) {
  const Vec3 level{look.x, 0, look.z};
  return look.x == 0 && look.z == 0 ? Vec3{0, 0, 1} : normalized(level);
}

/// The equidistant projection. The middle of the picture gives 0/0.
inline DVec2 fisheye_fragile(DVec3 ray) {
  const DVec2 across{ray.x, ray.y};
  const double off_axis = std::atan2(norm(across), ray.z);
  const DVec2 outward = across / norm(across);  // blame fisheye: formula
  return outward * off_axis;
}

inline DVec2 fisheye_sound(DVec3 ray) {
  const DVec2 across{ray.x, ray.y};
  const double off_axis = std::atan2(norm(across), ray.z);
  const DVec2 outward = norm(across) > 0 ? across / norm(across) : DVec2{1, 0};
  return outward * off_axis;
}

/// The normal of a contact between two balls. It is zero if they have one center.
inline Vec3 push_out_fragile(Vec3 a, Vec3 b) {
  Vec3 normal = b - a;
  const float distance = norm(normal);
  if (distance > 0) {  // blame push_out: formula
    normal = normal / distance;
  }
  return normal;
}

inline Vec3 push_out_sound(Vec3 a, Vec3 b) {
  const Vec3 apart = b - a;
  const float distance = norm(apart);
  return distance > 0 ? apart / distance : Vec3{0, 1, 0};
}

/// The shortcut for an upright wall forgets to normalise. Its test and its result are one fault.
inline Vec2 wall_normal_fragile(Vec2 from, Vec2 to) {
  const Vec2 edge = to - from;
  if (edge.x == 0) {     // blame wall_normal: formula
    return {edge.y, 0};  // blame wall_normal: formula
  }
  return normalized(Vec2{edge.y, -edge.x});
}

inline Vec2 wall_normal_sound(Vec2 from, Vec2 to) {
  const Vec2 edge = to - from;
  if (edge.x == 0) {
    return {edge.y > 0 ? 1.0f : -1.0f, 0};
  }
  return normalized(Vec2{edge.y, -edge.x});
}

/// If ab and bc tie, both strict tests fail and the short edge wins. Either test could take ties.
inline float longest_edge_fragile(Vec2 a, Vec2 b, Vec2 c) {
  const float ab = norm(b - a);
  const float bc = norm(c - b);
  const float ca = norm(a - c);
  if (ab > bc && ab > ca) {  // blame longest_edge: formula
    return ab;
  }
  if (bc > ab && bc > ca) {  // blame longest_edge: formula
    return bc;
  }
  return ca;
}

inline float longest_edge_sound(Vec2 a, Vec2 b, Vec2 c) {
  const float ab = norm(b - a);
  const float bc = norm(c - b);
  const float ca = norm(a - c);
  return std::fmax(ab, std::fmax(bc, ca));
}

/// The top starts at 0, which is wrong for a model that is all below the ground.
inline float model_height_fragile(const Cloud& points) {
  float bottom = points.front().y;
  float top = 0;  // blame model_height: formula
  for (const Vec3 p : points) {
    bottom = p.y < bottom ? p.y : bottom;
    top = p.y > top ? p.y : top;
  }
  return top - bottom;
}

inline float model_height_sound(const Cloud& points) {
  float bottom = points.front().y;
  float top = bottom;
  for (const Vec3 p : points) {
    bottom = p.y < bottom ? p.y : bottom;
    top = p.y > top ? p.y : top;
  }
  return top - bottom;
}

inline void bind_special_cases(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(chord)) {
    mine.check(name, f, length("rod"), angle("bend"));
  }
  for (const auto& [name, f] : PAIR(heading)) {
    mine.check(name, f, direction("look"));
  }
  for (const auto& [name, f] : PAIR(fisheye)) {
    mine.check(name, f, direction("ray"));
  }
  for (const auto& [name, f] : PAIR(push_out)) {
    // Without this role, a zero vector passes as the code's way to say that there is no normal.
    mine.check(name, f, point("a"), point("b")).gives(unit("normal"));
  }
  for (const auto& [name, f] : PAIR(wall_normal)) {
    mine.check(name, f, point("from"), point("to")).assume([](Vec2 from, Vec2 to) {
      return from.x != to.x || from.y != to.y;
    });
  }
  for (const auto& [name, f] : PAIR(longest_edge)) {
    mine.check(name, f, point("a"), point("b"), point("c"));
  }
  for (const auto& [name, f] : PAIR(model_height)) {
    mine.check(name, f, list(point("points"))).assume(has_points);
  }
}

}  // namespace pairs
