// What the answer, the regimes and the relations of skin_vertex share.
#pragma once

#include "properties/animation/bones.hpp"

namespace plumbline::properties::skin_vertex {

using Def = Definition<ops::SkinVertex>;

inline constexpr Bound frame_bound{bounds::skin_frame_ulps};

inline constexpr InputClass bad_weights{"bad_weights", "weights that are negative or all zero"};
inline constexpr InputClass bad_joint{"bad_joint", "a joint that is not in the palette"};
inline constexpr InputClass singular_blend{"singular_blend", "a singular blend"};
inline constexpr InputClass nearly_singular_blend{"nearly_singular", "a nearly singular blend"};
inline constexpr InputClass along_normal{"along_normal", "a tangent along the normal"};
inline constexpr InputClass nearly_along_normal{"nearly_along_normal",
                                                "a tangent nearly along the normal"};
inline constexpr InputClass no_frame{"no_frame", "a zero normal or tangent", false};
inline constexpr InputClass loose_weights{"loose_weights", "weights that do not sum to 1"};

/// Empty for valid input.
std::optional<InputClass> why_invalid(const Def::In& in);

/// The size of the terms of the position.
Number reach_of(const Def::In& in);

void add_regimes(Def& definition);
void add_relations(Def& definition);

}  // namespace plumbline::properties::skin_vertex
