// What angle_between_3d and quat_between share: the classes of two vectors that are in line, or
// nearly.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::vector_pairs {

inline constexpr InputClass same_way{"same_direction", "vectors that point the same way"};
inline constexpr InputClass opposite{"opposite", "opposite vectors"};
inline constexpr InputClass nearly_same{"nearly_same", "vectors that point nearly the same way"};
inline constexpr InputClass nearly_opposite{"nearly_opposite", "nearly opposite vectors"};

/// For vectors whose sine is small.
inline InputClass class_in_line(Number sine, bool point_same_way) {
  if (point_same_way) {
    return sine == 0 ? same_way : nearly_same;
  }
  return sine == 0 ? opposite : nearly_opposite;
}

template <class In>
In with_a_zero_vector(Draw& draw) {
  return draw.one_in(2) ? In{{}, draw.unit3()} : In{draw.unit3(), {}};
}

}  // namespace plumbline::properties::vector_pairs
