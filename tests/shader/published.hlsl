// See published.inc.
#define MUL(a, b) mul(a, b)
#define AT(m, row, column) m[row][column]
#define LINEAR(m) ((float3x3)(m))
#define FROM_ROWS(a, b, c) float3x3(a, b, c)
#define ZERO4X4 ((float4x4)0)
#include "published.inc"
