// The classes of input of ray_box_3d, which its answer and its regimes share.
#pragma once

#include "properties/geometry/rays/rays.hpp"

namespace plumbline::properties::ray_box_3d {

using Def = Definition<ops::RayBox3d>;

inline constexpr InputClass through{"through", "a ray through the box"};
inline constexpr InputClass from_inside{"from_inside", "a ray from inside the box"};
inline constexpr InputClass touching{"touching", "a ray that touches the box at one point"};
inline constexpr InputClass along_face{"along_face", "a ray in the plane of a face"};
inline constexpr InputClass missing{"missing", "a ray that misses the box"};
inline constexpr InputClass inverted{"inverted", "a box whose min is above its max"};

void add_regimes(Def& definition);

}  // namespace plumbline::properties::ray_box_3d
