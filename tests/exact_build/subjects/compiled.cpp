#include <cstring>

#include "other_code.hpp"

float compiled_seventh(float x) { return x / 7; }
void compiled_seventh_at(float* x) { *x /= 7; }
Pair operator/(const Pair& pair, int divisor) { return {pair.first / divisor, pair.second}; }
float compiled_pure_seventh(float x) { return x / 7; }
int compiled_count(int n) { return n + 1; }
float (*compiled_function())(float) { return compiled_magnitude_bits; }

float compiled_magnitude_bits(float x) {
  unsigned bits = 0;
  std::memcpy(&bits, &x, sizeof x);
  bits &= 0x7FFF0000;
  std::memcpy(&x, &bits, sizeof x);
  return x;
}

template float extern_third<float>(float);
