// Unit vectors that do not become NaN.
#ifndef PLUMBLINE_DIRECTIONS_GLSL
#define PLUMBLINE_DIRECTIONS_GLSL

float pl_largest(vec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

// normalize(v) for any size of v, since no square can underflow or overflow. Zero stays zero.
vec3 pl_direction(vec3 v) {
  float size = pl_largest(v);
  return size > 0.0 ? normalize(v / size) : vec3(0.0);
}

// The direction of the part of v that is perpendicular to the unit vector `axis`. If v has no such
// part, it is any perpendicular direction.
vec3 pl_across(vec3 v, vec3 axis) {
  // Where v is nearly along the axis, the first pass leaves mostly rounding errors.
  vec3 once = pl_direction(v - axis * dot(axis, v));
  vec3 twice = once - axis * dot(axis, once);
  if (dot(twice, twice) > 0.01) return normalize(twice);
  return normalize(abs(axis.x) > abs(axis.z) ? vec3(-axis.y, axis.x, 0.0)
                                             : vec3(0.0, -axis.z, axis.y));
}

#endif
