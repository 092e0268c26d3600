// Pairs of convex bodies whose distance is hard to find.
#pragma once

#include "properties/family.hpp"

namespace plumbline::properties::closest {

inline constexpr InputClass separate{"separate", "bodies that lie apart"};
inline constexpr InputClass parallel_features{"parallel_features",
                                              "bodies with parallel faces or edges"};
inline constexpr InputClass in_contact{"contact", "bodies that just touch"};
inline constexpr InputClass overlapping{"overlap", "bodies that overlap"};

using HullPair = ops::ConvexHullsIn<Number>;

std::span<const Family<HullPair>> hull_pair_families();

}  // namespace plumbline::properties::closest
