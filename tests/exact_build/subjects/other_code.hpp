// What the subjects call in other files.
#pragma once

struct Pair {
  float first, second;
};

// In compiled.cpp, of which the exact build gets only the object file.
float compiled_seventh(float x);
void compiled_seventh_at(float* x);
float compiled_magnitude_bits(float x);
Pair operator/(const Pair& pair, int divisor);
[[gnu::const]] float compiled_pure_seventh(float x);
int compiled_count(int n);
float (*compiled_function())(float);

template <class T>
inline T extern_third(T x) {
  return x / 3;
}
extern template float extern_third<float>(float);

// In further.cpp and further.c, whose sources it gets.
float cpp_third(float x);
extern "C" float c_third(float x);
