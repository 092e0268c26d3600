// Where the ray o + t d, with t >= 0, meets a closed shape. d may have any length but zero, and
// there is no epsilon. On a miss, the out parameters mean nothing.
#ifndef PLUMBLINE_RAYS_GLSL
#define PLUMBLINE_RAYS_GLSL

// a * b as its rounded value and what that lost. It needs no fma, which a device need not fuse:
// each factor is cut into two halves of 12 bits, whose products are exact.
vec2 pl_exact_product(float a, float b) {
  vec2 high = uintBitsToFloat(floatBitsToUint(vec2(a, b)) & 0xFFFFF000u);
  precise vec2 low = vec2(a, b) - high;
  precise float product = a * b;
  precise float lost = (((high.x * high.y - product) + high.x * low.y) + low.x * high.y) +
                       low.x * low.y;
  return vec2(product, lost);
}

// Its sign is exact, and it changes only its sign when p and q swap.
float pl_cross_2d(vec2 p, vec2 q) {
  precise vec2 parts = pl_exact_product(p.x, q.y) - pl_exact_product(p.y, q.x);
  precise float sum = parts.x + parts.y;
  return sum;
}

// The point as seen along the ray, whose largest component is z. The result's z is the point's t.
vec3 pl_sheared(vec3 point, vec3 d) {
  precise vec2 across = point.xy - d.xy / d.z * point.z;
  return vec3(across, point.z / d.z);
}

// The watertight test of Woop, Benthin and Wald: no ray slips between triangles that share an edge.
// It is two-sided, and the hit is at a + u (b - a) + v (c - a).
bool pl_ray_triangle_3d(vec3 o, vec3 d, vec3 a, vec3 b, vec3 c,
                        out float t, out float u, out float v) {
  precise vec3 p = a - o;
  precise vec3 q = b - o;
  precise vec3 r = c - o;
  if (abs(d.x) > max(abs(d.y), abs(d.z))) {
    d = d.yzx; p = p.yzx; q = q.yzx; r = r.yzx;
  } else if (abs(d.y) > abs(d.z)) {
    d = d.zxy; p = p.zxy; q = q.zxy; r = r.zxy;
  }
  p = pl_sheared(p, d);
  q = pl_sheared(q, d);
  r = pl_sheared(r, d);

  vec3 weights = vec3(pl_cross_2d(q.xy, r.xy), pl_cross_2d(r.xy, p.xy), pl_cross_2d(p.xy, q.xy));
  float sum = weights.x + weights.y + weights.z;
  bool is_beside = any(lessThan(weights, vec3(0.0))) && any(greaterThan(weights, vec3(0.0)));
  if (is_beside || sum == 0.0) return false;

  t = dot(weights, vec3(p.z, q.z, r.z)) / sum;
  u = weights.y / sum;
  v = weights.z / sum;
  return t >= 0.0;
}

// From inside, t_enter is 0. It never divides by zero, for which a shader has no defined result.
bool pl_ray_box_3d(vec3 o, vec3 d, vec3 low, vec3 high, out float t_enter, out float t_exit) {
  const float largest_float = 3.402823e38;
  t_enter = 0.0;
  t_exit = largest_float;
  for (int i = 0; i < 3; ++i) {
    vec2 gaps = vec2(low[i], high[i]) - o[i];
    if (d[i] != 0.0) {
      vec2 crossings = gaps / d[i];
      t_enter = max(t_enter, min(crossings.x, crossings.y));
      t_exit = min(t_exit, max(crossings.x, crossings.y));
    } else if (gaps.x > 0.0 || gaps.y < 0.0) {
      return false;
    }
  }
  return t_enter <= t_exit;
}

// From inside, t is where the ray leaves.
bool pl_ray_sphere_3d(vec3 o, vec3 d, vec3 center, float radius, out float t) {
  precise vec3 start = o - center;
  float height = dot(start, start) - radius * radius;
  t = 0.0;
  if (height == 0.0) return true;

  // The discriminant comes from the ray's nearest point, so that distance costs it no digits.
  float middle = -dot(start, d) / dot(d, d);
  precise vec3 nearest = start + middle * d;
  float room = radius * radius - dot(nearest, nearest);
  if (height > 0.0 && (room < 0.0 || middle < 0.0)) return false;

  float half_chord = sqrt(max(room, 0.0) / dot(d, d));
  t = max(0.0, height < 0.0 ? middle + half_chord : middle - half_chord);
  return true;
}

#endif
