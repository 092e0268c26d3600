// What is true of a chain and its target, whatever the pose.
//
// Lengths are roots of exact squares, and so within 2^-62 of themselves: a thousandth of an ulp of
// a double. Sums of them are exact.
#pragma once

#include <vector>

#include "properties/common.hpp"

namespace plumbline::properties {

using Chain = ops::FabrikIn<Number>;
using Coordinates = std::vector<Number>;

/// With z = 0 in the plane.
V3 in_space(const Coordinates& point);

Number distance_between(const Coordinates& a, const Coordinates& b);

struct Reach {
  explicit Reach(const Chain& in);

  Coordinates root;
  std::vector<Number> lengths;
  Number total = 0;

  /// The least distance from the root that the tip can have.
  Number inner = 0;

  /// From the root to the target.
  Number distance = 0;

  /// The scale of the bounds: the chain's length plus its root's largest coordinate.
  Number size = 0;

  /// The least distance from the tip to the target.
  [[nodiscard]] Number gap() const { return std::max({0.0L, distance - total, inner - distance}); }
};

void add_chain_regimes(Definition<ops::Fabrik>& definition);

inline constexpr InputClass within_reach{"within_reach", "a reachable target"};
inline constexpr InputClass straight_chain{"straight", "a straight chain aimed at its target"};
inline constexpr InputClass zero_length_bone{"zero_length_bone", "a bone of zero length"};
inline constexpr InputClass target_on_joint{"target_on_joint", "a target on a joint"};
inline constexpr InputClass nearly_full_reach{"nearly_full_reach", "a target at nearly full reach"};
inline constexpr InputClass too_far{"too_far", "a target that is too far"};
inline constexpr InputClass too_close{"too_close", "a target that is too close"};
inline constexpr InputClass bad_argument{"bad_argument", "a negative argument or no joints"};

}  // namespace plumbline::properties
