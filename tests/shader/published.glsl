// See published.inc.
#define MUL(a, b) ((a) * (b))
#define AT(m, row, column) m[column][row]
#define LINEAR(m) mat3(m)
#define FROM_ROWS(a, b, c) transpose(mat3(a, b, c))
#define ZERO4X4 mat4(0.0)
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define float3x3 mat3
#define float4x4 mat4
#include "published.inc"
