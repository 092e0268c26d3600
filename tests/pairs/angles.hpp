// Angles and directions, where a cosine near 1 has too few digits left.
#pragma once

#include "vectors.hpp"

namespace pairs {

inline double great_circle_fragile(double lat1, double lon1, double lat2, double lon2) {
  const double polar = std::sin(lat1) * std::sin(lat2);
  const double equatorial = std::cos(lat1) * std::cos(lat2) * std::cos(lon2 - lon1);
  const double cosine = polar + equatorial;
  return std::acos(cosine);  // blame great_circle: rounding
}

inline double great_circle_sound(double lat1, double lon1, double lat2, double lon2) {
  const double ahead = std::cos(lat2) * std::cos(lon2 - lon1);
  const double east = std::cos(lat2) * std::sin(lon2 - lon1);
  const double north = std::cos(lat1) * std::sin(lat2) - std::sin(lat1) * ahead;
  const double up = std::sin(lat1) * std::sin(lat2) + std::cos(lat1) * ahead;
  return std::atan2(std::hypot(east, north), up);
}

/// The angle of the turn from one orientation to another.
inline float turn_between_fragile(Quat a, Quat b) {
  const float cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  const float half = std::acos(std::fabs(cosine));  // blame turn_between: rounding
  return 2 * half;
}

inline float turn_between_sound(Quat a, Quat b) {
  const Vec3 u{a.x, a.y, a.z};
  const Vec3 v{b.x, b.y, b.z};
  const float sine = norm(v * a.w - u * b.w - cross(u, v));
  const float cosine = dot(u, v) + a.w * b.w;
  return 2 * std::atan2(sine, std::fabs(cosine));
}

inline float pitch_fragile(Vec3 forward) {
  const float sine = clamped(forward.y / norm(forward), -1, 1);
  return std::asin(sine);  // blame pitch: rounding
}

inline float pitch_sound(Vec3 forward) {
  const float level = std::sqrt(forward.x * forward.x + forward.z * forward.z);
  return std::atan2(forward.y, level);
}

/// The law of cosines. Two lines magnify the error: the numerator cancels when one bone is short,
/// and the arc cosine is steep when the arm is folded.
inline float elbow_fragile(float upper, float lower, float reach) {
  const float excess = upper * upper + lower * lower - reach * reach;  // blame elbow: rounding
  const float cosine = clamped(excess / (2 * upper * lower), -1, 1);
  return std::acos(cosine);  // blame elbow: rounding
}

inline float elbow_sound(float upper, float lower, float reach) {
  const double folded = std::fabs(double(upper) - lower);
  const double straight = double(upper) + lower;
  const double opened = std::fmax(reach - folded, 0.0) * (reach + folded);
  const double left = std::fmax(straight - reach, 0.0) * (straight + reach);
  return float(2 * std::atan2(std::sqrt(opened), std::sqrt(left)));
}

/// The solid angle of a spot light.
inline float beam_fragile(float half_angle) {
  const float rim = std::cos(half_angle);
  const float cap_height = 1 - rim;  // blame beam: rounding
  return 2 * pi * cap_height;
}

inline float beam_sound(float half_angle) {
  const float sine = std::sin(half_angle / 2);
  return 4 * pi * sine * sine;
}

inline Vec3 tangent_fragile(Vec3 n) {
  if (n.z <= -1) {
    return {0, -1, 0};
  }
  const float k = 1 / (1 + n.z);  // blame tangent: rounding
  return {1 - n.x * n.x * k, -n.x * n.y * k, -n.x};
}

inline Vec3 tangent_sound(Vec3 n) {
  const float side = n.z < 0 ? -1.0f : 1.0f;
  const float k = 1 / (1 + side * n.z);
  return {1 - n.x * n.x * k, -n.x * n.y * k, -side * n.x};
}

/// A vertex of a tessellated circle, by Chebyshev's recurrence. Two lines are at fault: the cosine
/// of a small step keeps few of the step's digits, and the recurrence magnifies that loss.
inline Vec2 rim_vertex_fragile(float step, int index) {
  const float twice_cosine = 2 * std::cos(step);  // blame rim_vertex: rounding
  Vec2 before{std::cos(step), -std::sin(step)};
  Vec2 at{1, 0};
  for (int i = 0; i < index; ++i) {
    const Vec2 next = at * twice_cosine - before;  // blame rim_vertex: rounding
    before = at;
    at = next;
  }
  return at;
}

inline Vec2 rim_vertex_sound(float step, int index) {
  const float swept = step * float(index);
  return {std::cos(swept), std::sin(swept)};
}

inline void bind_angles(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(great_circle)) {
    mine.check(name, f, number("lat1", -1.5, 1.5), angle("lon1"), number("lat2", -1.5, 1.5),
               angle("lon2"));
  }
  for (const auto& [name, f] : PAIR(turn_between)) {
    mine.check(name, f, rotation("a"), rotation("b"));
  }
  for (const auto& [name, f] : PAIR(pitch)) {
    mine.check(name, f, direction("forward"));
  }
  for (const auto& [name, f] : PAIR(elbow)) {
    mine.check(name, f, length("upper"), length("lower"), length("reach"))
        .assume([](float upper, float lower, float) { return upper > 0 && lower > 0; });
  }
  for (const auto& [name, f] : PAIR(beam)) {
    mine.check(name, f, angle("half_angle"));
  }
  for (const auto& [name, f] : PAIR(tangent)) {
    mine.check(name, f, unit("n"));
  }
  for (const auto& [name, f] : PAIR(rim_vertex)) {
    mine.check(name, f, number("step", 0, 0.5), integer("index", 0, 100));
  }
}

}  // namespace pairs
