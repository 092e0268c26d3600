#include "drag.h"

#include <math.h>

float coast_fragile(float speed, float drag, float seconds) {
  const float kept = expf(-drag * seconds);
  const float lost = 1.0f - kept;  // blame coast: rounding
  return speed * lost / drag;
}

float coast_sound(float speed, float drag, float seconds) {
  const float lost = -expm1f(-drag * seconds);
  return speed * lost / drag;
}
