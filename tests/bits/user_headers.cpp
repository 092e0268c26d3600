// The public headers must compile after <windows.h>, which defines these macros among others.

// The standard headers that they use. Microsoft's withstand the macros, and others need not.
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
#endif

// MinGW's standard headers turn these two off.
#ifndef min
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif

#include <plumbline/math.hpp>
