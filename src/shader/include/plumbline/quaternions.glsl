// Rotations as unit quaternions, with the components x, y, z, w.
#ifndef PLUMBLINE_QUATERNIONS_GLSL
#define PLUMBLINE_QUATERNIONS_GLSL

#include "directions.glsl"
#include "trigonometry.glsl"

// The axis may have any length but zero.
vec4 pl_quat_from_axis_angle(vec3 axis, float angle) {
  vec2 half_turn = pl_sin_cos(0.5 * angle);
  return vec4(pl_direction(axis) * half_turn.x, half_turn.y);
}

// Along the shorter arc from a to b, which have unit length.
vec4 pl_quat_slerp(vec4 a, vec4 b, float t) {
  // On a shorter arc, sin(x) is x to within 2e-9 of itself.
  const float least_curved_arc = 1e-4;
  if (dot(a, b) < 0.0) b = -b;

  // The two chords keep their digits where acos(dot(a, b)) loses half of them.
  float arc = 2.0 * pl_atan(length(a - b), length(a + b));
  vec2 weights = arc < least_curved_arc ? vec2(1.0 - t, t)
                                        : vec2(pl_sin((1.0 - t) * arc), pl_sin(t * arc));
  return normalize(a * weights.x + b * weights.y);
}

// The shortest turn from one direction to another, each of any length but zero. Between opposite
// directions it is a half turn about some perpendicular axis.
vec4 pl_quat_between(vec3 source, vec3 target) {
  vec3 a = pl_direction(source);
  vec3 b = pl_direction(target);

  // Their lengths are twice the cosine and the sine of half the angle. The shorter one is exact,
  // and so gives the axis where cross(a, b) would cancel.
  precise vec3 sum = a + b;
  precise vec3 difference = b - a;
  vec3 axis = pl_across(cross(a, dot(a, b) < 0.0 ? sum : difference), a);
  return normalize(vec4(axis * length(difference), length(sum)));
}

#endif
