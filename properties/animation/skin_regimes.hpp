// The vertices that are hard to skin.
#pragma once

#include "properties/animation/bones.hpp"

namespace plumbline::properties {

inline constexpr InputClass bad_weights{"bad_weights", "weights that are negative or all zero"};
inline constexpr InputClass bad_joint{"bad_joint", "a joint that is not in the palette"};
inline constexpr InputClass singular_blend{"singular_blend", "a singular blend"};
inline constexpr InputClass nearly_singular_blend{"nearly_singular", "a nearly singular blend"};
inline constexpr InputClass along_normal{"along_normal", "a tangent along the normal"};
inline constexpr InputClass nearly_along_normal{"nearly_along_normal",
                                                "a tangent nearly along the normal"};
inline constexpr InputClass no_frame{"no_frame", "a zero normal or tangent", false};
inline constexpr InputClass loose_weights{"loose_weights", "weights that do not sum to 1"};

void add_skin_regimes(Definition<ops::SkinVertex>& definition);

}  // namespace plumbline::properties
