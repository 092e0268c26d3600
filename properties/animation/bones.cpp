#include "properties/animation/bones.hpp"

namespace plumbline::properties {

M4 bone_of(V3 translation, Q rotation, V3 scale) {
  const M3 turn = matrix_of(rotation);
  M4 bone = no_motion;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      bone.rows[i][j] = turn.rows[i][j] * components(scale)[j];
    }
    bone.rows[i][3] = components(translation)[i];
  }
  return bone;
}

M4 scaled_bone(Draw& draw, V3 scale) {
  const V3 translation = draw.point3();
  return bone_of(translation, draw.rotation(), scale);
}

M4 rigid_bone(Draw& draw) { return scaled_bone(draw, {1, 1, 1}); }

M4 sheared_bone(Draw& draw) {
  M4 shear = no_motion;
  shear.rows[0][1] = draw.real(-3, 3);
  shear.rows[1][2] = draw.real(-3, 3);
  return times(rigid_bone(draw), shear);
}

M4 grid_bone(Draw& draw) {
  std::array<std::size_t, 3> axes{0, 1, 2};
  draw.shuffle(axes);

  M4 bone{};
  for (std::size_t i = 0; i < 3; ++i) {
    bone.rows[i][axes[i]] = draw.pick<Number>({1, 1, 1, -1, -1, 2, 0.5L});
    bone.rows[i][3] = draw.small();
  }
  bone.rows[3][3] = 1;
  return bone;
}

M4 times(const M4& a, const M4& b) {
  M4 product{};
  for (std::size_t i = 0; i < 16; ++i) {
    for (std::size_t k = 0; k < 4; ++k) {
      product.rows[i / 4][i % 4] += a.rows[i / 4][k] * b.rows[k][i % 4];
    }
  }
  return product;
}

V3 column_of(const M4& matrix, std::size_t j) {
  return {matrix.rows[0][j], matrix.rows[1][j], matrix.rows[2][j]};
}

V3 linear_part_times(const M4& matrix, V3 v) {
  return column_of(matrix, 0) * v.x + column_of(matrix, 1) * v.y + column_of(matrix, 2) * v.z;
}

M4 affine_inverse(const M4& matrix) {
  M4 inverse = no_motion;
  for (std::size_t i = 0; i < 3; ++i) {
    const V3 normal = cross(column_of(matrix, (i + 1) % 3), column_of(matrix, (i + 2) % 3));
    const V3 row = normal * (1 / dot(normal, column_of(matrix, i)));
    std::copy_n(components(row).begin(), 3, inverse.rows[i]);
    inverse.rows[i][3] = -dot(row, column_of(matrix, 3));
  }
  return inverse;
}

bool same(const M4& a, const M4& b) {
  for (std::size_t i = 0; i < 4; ++i) {
    if (!std::equal(a.rows[i], a.rows[i] + 4, b.rows[i])) {
      return false;
    }
  }
  return true;
}

oracle::Matrix exact(const M4& matrix) {
  oracle::Matrix rows;
  for (const auto& row : matrix.rows) {
    rows.emplace_back(std::begin(row), std::end(row));
  }
  return rows;
}

oracle::Matrix times(const oracle::Matrix& a, const oracle::Matrix& b) {
  oracle::Matrix product(4, std::vector<Exact>(4));
  for (std::size_t i = 0; i < 16; ++i) {
    Exact& sum = product[i / 4][i % 4];
    for (std::size_t k = 0; k < 4; ++k) {
      if (!a[i / 4][k].is_zero() && !b[k][i % 4].is_zero()) {
        sum = sum + a[i / 4][k] * b[k][i % 4];
      }
    }
  }
  return product;
}

}  // namespace plumbline::properties
