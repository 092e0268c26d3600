// Intermediates that leave the range of a float, and branches that rounding sends the other way.
#pragma once

#include "vectors.hpp"

namespace pairs {

/// The angle between the faces abc and bad. The sine's square is of degree 8 in the edges.
inline float crease_fragile(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Vec3 left = narrowed(area_vector(a, b, c));
  const Vec3 right = narrowed(area_vector(b, a, d));
  const float sine = norm(cross(left, right));  // blame crease: rounding
  const float cosine = dot(left, right);
  return std::atan2(sine, cosine);
}

inline float crease_sound(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Vec3 left = narrowed(normalized(area_vector(a, b, c)));
  const Vec3 right = narrowed(normalized(area_vector(b, a, d)));
  const float sine = norm(cross(left, right));
  const float cosine = dot(left, right);
  return std::atan2(sine, cosine);
}

/// Blends two distance fields. Two lines are at fault: the weights underflow far from both shapes,
/// and the logarithm of a sum near 1 has few digits on one shape's surface.
inline float smooth_min_fragile(float a, float b, float width) {
  const float weights = std::exp(-a / width) + std::exp(-b / width);  // blame smooth_min: rounding
  return -width * std::log(weights);                                  // blame smooth_min: rounding
}

inline float smooth_min_sound(float a, float b, float width) {
  const float lesser_weight = std::exp(-std::fabs(a - b) / width);
  return std::fmin(a, b) - width * std::log1p(lesser_weight);
}

inline float twelfth_power(float x) {
  const float cube = x * x * x;
  return cube * cube * cube * cube;  // blame rounded_cube: rounding
}

/// The size of the superellipsoid through a point. The powers overflow and underflow, which may be
/// laid to the helper that takes them or to the line that calls it on unscaled numbers.
inline float rounded_cube_fragile(Vec3 v) {
  float sum = 0;
  for (const float x : {v.x, v.y, v.z}) {
    sum += twelfth_power(x);  // blame rounded_cube: rounding
  }
  return std::cbrt(std::sqrt(std::sqrt(sum)));
}

inline float rounded_cube_sound(Vec3 v) {
  const float largest = std::fmax(std::fabs(v.x), std::fmax(std::fabs(v.y), std::fabs(v.z)));
  if (largest == 0) {
    return 0;
  }
  float sum = 0;
  for (const float x : {v.x, v.y, v.z}) {
    sum += twelfth_power(x / largest);
  }
  return largest * std::cbrt(std::sqrt(std::sqrt(sum)));
}

/// How many dashes begin on a line.
inline int dashes_fragile(float span, float period) {
  int count = 0;
  // NOLINTNEXTLINE(bugprone-float-loop-counter)
  for (float at = 0; at < span; at += period) {  // blame dashes: rounding
    ++count;
  }
  return count;
}

inline int dashes_sound(float span, float period) {
  const float periods = span / period;
  return int(std::ceil(periods));
}

inline bool in_sights_fragile(Vec3 aim, Vec3 to_target, float half_angle) {
  const float cosine = dot(normalized(aim), normalized(to_target));
  const float least = std::cos(half_angle);
  return cosine >= least;  // blame in_sights: rounding
}

inline bool in_sights_sound(Vec3 aim, Vec3 to_target, float half_angle) {
  const double sine = norm(cross(widened(aim), widened(to_target)));
  const double cosine = dot(widened(aim), widened(to_target));
  return std::atan2(sine, cosine) <= half_angle;
}

inline void bind_limits(plumbline::Bindings& mine) {
  for (const auto& [name, f] : PAIR(crease)) {
    mine.check(name, f, point("a"), point("b"), point("c"), point("d"))
        .assume(
            [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return has_area(a, b, c) && has_area(b, a, d); });
  }
  for (const auto& [name, f] : PAIR(smooth_min)) {
    mine.check(name, f, number("a", 0, 20), number("b", 0, 20), number("width", 0.125, 1));
  }
  for (const auto& [name, f] : PAIR(rounded_cube)) {
    mine.check(name, f, offset("v"));
  }
  for (const auto& [name, f] : PAIR(dashes)) {
    mine.check(name, f, number("span", 0, 50), number("period", 0.1, 1));
  }
  for (const auto& [name, f] : PAIR(in_sights)) {
    mine.check(name, f, direction("aim"), direction("to_target"), number("half_angle", 0, 0.5));
  }
}

}  // namespace pairs
