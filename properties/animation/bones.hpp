// The matrices that skeletons are made of.
#pragma once

#include "properties/transform/matrices.hpp"

namespace plumbline::properties {

using M4 = Mat4<Number>;

inline constexpr M4 no_motion{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/// Scales, turns, then translates.
M4 bone_of(V3 translation, Q rotation, V3 scale = {1, 1, 1});

M4 rigid_bone(Draw& draw);
M4 scaled_bone(Draw& draw, V3 scale);
M4 sheared_bone(Draw& draw);

/// Quarter turns, mirrors, powers of two and whole steps, so that products and inverses are exact.
M4 grid_bone(Draw& draw);

/// These three round.
M4 times(const M4& a, const M4& b);
V3 linear_part_times(const M4& matrix, V3 v);
M4 affine_inverse(const M4& matrix);

V3 column_of(const M4& matrix, std::size_t j);
bool same(const M4& a, const M4& b);

oracle::Matrix exact(const M4& matrix);
oracle::Matrix times(const oracle::Matrix& a, const oracle::Matrix& b);

}  // namespace plumbline::properties
