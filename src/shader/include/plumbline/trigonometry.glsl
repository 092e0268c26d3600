// sin, cos, acos and atan from plain arithmetic, good to a few ulps on any device. Vulkan lets a
// driver's own sin be off by 5e-4, and its atan by 4,096 ulps.
#ifndef PLUMBLINE_TRIGONOMETRY_GLSL
#define PLUMBLINE_TRIGONOMETRY_GLSL

const float pl_pi = 3.14159265358979;

// The sine and the cosine, each within 2e-7 for |angle| up to 1,000.
vec2 pl_sin_cos(float angle) {
  // pi / 2 is split in three, so that the first two products are exact.
  float quarters = round(angle * (2.0 / pl_pi));
  precise float x = ((angle - quarters * 1.5703125) - quarters * 4.8351287841796875e-4) -
                    quarters * 3.13916478650481e-7;

  // Taylor's series, whose next terms are below 2e-9 for |x| up to pi / 4.
  float s = x * x;
  float sine = x + x * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s / 362880.0)));
  float cosine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 +
                                   s * (1.0 / 40320.0 - s / 3628800.0))));

  int quadrant = int(mod(quarters, 4.0));
  vec2 turned = (quadrant & 1) == 0 ? vec2(sine, cosine) : vec2(cosine, -sine);
  return (quadrant & 2) == 0 ? turned : -turned;
}

float pl_sin(float angle) { return pl_sin_cos(angle).x; }
float pl_cos(float angle) { return pl_sin_cos(angle).y; }

// The angle of (x, y), from -pi to pi. It is 0 for (0, 0).
float pl_atan(float y, float x) {
  float small = min(abs(x), abs(y));
  float large = max(abs(x), abs(y));
  if (large == 0.0) return 0.0;

  // Past pi / 8 the angle is measured from the diagonal. The next term is then below 3e-9.
  bool is_wide = small > 0.41421356 * large;
  float z = is_wide ? (small - large) / (small + large) : small / large;
  float s = z * z;
  float tail = 1.0 / 11.0 - s * (1.0 / 13.0 - s * (1.0 / 15.0 - s / 17.0));
  float angle = z - z * s * (1.0 / 3.0 - s * (0.2 - s * (1.0 / 7.0 - s * (1.0 / 9.0 - s * tail))));

  if (is_wide) angle += pl_pi / 4.0;
  if (abs(y) > abs(x)) angle = pl_pi / 2.0 - angle;
  if (x < 0.0) angle = pl_pi - angle;
  return y < 0.0 ? -angle : angle;
}

// An argument beyond 1 or -1 counts as that end.
float pl_acos(float x) {
  precise float squared_sine = max(0.0, (1.0 - x) * (1.0 + x));
  return pl_atan(sqrt(squared_sine), x);
}

#endif
