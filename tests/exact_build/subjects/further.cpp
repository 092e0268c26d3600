#include "other_code.hpp"

float cpp_third(float x) { return x / 3; }
