// The whole SIMD filter, for the `Pack` that has just been defined.

// clang-format off
#include "math/simd/numbers_inl.hpp"
#include "math/simd/stage_inl.hpp"
namespace plumbline::simd::PLUMBLINE_TARGET {
#include "math/kernels/formulas_inl.hpp"
}
#include "math/simd/lines_2d_inl.hpp"
#include "math/simd/planes_inl.hpp"
#include "math/simd/closest_3d_inl.hpp"
// clang-format on
