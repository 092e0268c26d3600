// The SIMD filter of skinning, for the single call and the batch alike.
//
// The bones are blended in model space, and `object_to_world` then moves three vectors. A lane is
// sure only if the bounds of sums_inl.hpp prove the kind `ok` and the accuracy of bounds.hpp. A NaN
// or an infinity, given or computed, fails one of the tests; the matrices must be finite.
//
// A batch bounds its errors by the palette's largest bone, and a single call by the bones in use.
// So a vertex that a batch leaves in doubt tries the single call's filter before the exact stages.
//
// These bounds are not machine-checked. The tests take the filter across each of its limits, and
// compare it with the exact stages.

// clang-format off
#include "math/skinning/sums_inl.hpp"
#include "math/skinning/weights_inl.hpp"
#include "math/skinning/scene_inl.hpp"
#include "math/skinning/position_inl.hpp"
#include "math/skinning/frame_inl.hpp"
// clang-format on
