#include "properties/transform/matrices.hpp"

namespace plumbline::properties {

InputClass class_of_scale(std::initializer_list<Number> factors) {
  Number sign = 1;
  for (const Number factor : factors) {
    sign *= factor == 0 ? 0 : std::copysign(1.0L, factor);
  }
  if (sign == 0) {
    return zero_scale;
  }
  return sign < 0 ? mirrored_scale : ordinary;
}

V3 positive_scale(Draw& draw) {
  const auto factor = [&] { return draw.real(0.2L, 5); };
  return draw.pick<V3>({{1, 1, 1},
                        V3{1, 1, 1} * factor(),
                        {factor(), factor(), factor()},
                        {factor() * 0x1p-10L, factor(), factor() * 0x1p6L}});
}

Rows affine_matrix(Draw& draw, std::size_t size) {
  const M3 turn =
      matrix_of(size == 4 ? any_rotation(draw) : turn_about({0, 0, 1}, draw.real(-4, 4)));
  const V3 scale = positive_scale(draw);
  const std::array factors{scale.x * draw.pick({1, 1, -1}), scale.y, scale.z};

  Rows rows = filled_matrix(size, [] { return 0; });
  for (std::size_t i = 0; i + 1 < size; ++i) {
    for (std::size_t j = 0; j + 1 < size; ++j) {
      rows[i][j] = turn.rows[i][j] * factors[j];
    }
    rows[i].back() = draw.coordinate();
  }
  rows.back().back() = 1;
  return rows;
}

Rows projective_matrix(Draw& draw, std::size_t size) {
  Rows rows = affine_matrix(draw, size);
  const Number depth_range = 1 + std::fabs(draw.slight());
  std::vector<Number>& depth = rows[size - 2];

  for (std::size_t j = 0; j < size; ++j) {
    rows.back()[j] = -depth[j];
    depth[j] *= -depth_range;
  }
  depth.back() -= draw.real(0.01L, 1);
  return rows;
}

bool is_affine(const Rows& matrix) {
  const std::vector<Number>& last = matrix.back();
  return last.back() == 1 &&
         std::all_of(last.begin(), last.end() - 1, [](Number x) { return x == 0; });
}

}  // namespace plumbline::properties
