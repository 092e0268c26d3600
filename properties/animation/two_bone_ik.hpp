// The classes of input of two_bone_ik, which its answer and its regimes share.
#pragma once

#include "properties/animation/chain.hpp"
#include "properties/directions/directions.hpp"

namespace plumbline::properties::two_bone_ik {

using Def = Definition<ops::TwoBoneIk>;

inline constexpr InputClass full_reach{"full_reach", "a target at exactly full reach"};
inline constexpr InputClass folded{"folded", "a target that folds the limb flat"};
inline constexpr InputClass nearly_folded{"nearly_folded",
                                          "a target that folds the limb nearly flat"};
inline constexpr InputClass target_on_root{"target_on_root", "a target on the root"};
inline constexpr InputClass pole_on_line{"pole_on_line", "a pole on the line to the target"};
inline constexpr InputClass pole_near_line{"nearly_on_line",
                                           "a pole nearly on the line to the target"};
inline constexpr InputClass negative_length{"negative_length", "a negative length"};

void add_regimes(Def& definition);

}  // namespace plumbline::properties::two_bone_ik
