// Homogeneous matrices and vectors of either size, and the ones that are hard.
#pragma once

#include "properties/rotations/rotations.hpp"

namespace plumbline::properties {

inline constexpr InputClass mirrored_scale{"mirrored", "a mirroring scale"};
inline constexpr InputClass zero_scale{"zero_scale", "a zero scale"};

using Rows = ops::Rows<Number>;

/// ordinary, mirrored_scale or zero_scale.
InputClass class_of_scale(std::initializer_list<Number> factors);

/// Uniform, uneven or tiny, and always positive.
V3 positive_scale(Draw& draw);

/// Scales, turns and translates. `size` is 3 for the plane and 4 for space.
Rows affine_matrix(Draw& draw, std::size_t size);

/// Like a camera's: the last row gives w from the depth.
Rows projective_matrix(Draw& draw, std::size_t size);

template <class Entry>
Rows filled_matrix(std::size_t size, const Entry& entry) {
  Rows rows(size, std::vector<Number>(size));
  for (std::vector<Number>& row : rows) {
    std::generate(row.begin(), row.end(), entry);
  }
  return rows;
}

bool is_affine(const Rows& matrix);

}  // namespace plumbline::properties
