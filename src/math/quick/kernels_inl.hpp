// The whole quick stage, for the `Lane` that has just been defined.

// clang-format off
#include "math/quick/numbers_inl.hpp"
#include "math/quick/stage_inl.hpp"
namespace plumbline::quick::PLUMBLINE_LANES {
#include "math/kernels/formulas_inl.hpp"
}
#include "math/quick/flat_inl.hpp"
#include "math/quick/planes_inl.hpp"
#include "math/quick/closest_inl.hpp"
// clang-format on
