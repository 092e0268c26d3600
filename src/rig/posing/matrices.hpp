// Questions about a bone's matrix, in plain double arithmetic.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <plumbline/operators.hpp>

#include "rig/model.hpp"

namespace plumbline::rig {

inline Vector column(const Matrix& matrix, std::size_t j) {
  return {matrix.rows[0][j], matrix.rows[1][j], matrix.rows[2][j]};
}

/// The determinant of the linear part.
inline double volume_of(const Matrix& matrix) {
  return dot(column(matrix, 0), cross(column(matrix, 1), column(matrix, 2)));
}

inline Vector moved(const Matrix& matrix, Vector point) {
  return column(matrix, 0) * point.x + column(matrix, 1) * point.y + column(matrix, 2) * point.z +
         column(matrix, 3);
}

/// Whether every entry is finite, even as a float.
inline bool fits_float(const Matrix& matrix) {
  return std::all_of(std::begin(matrix.rows), std::end(matrix.rows), [](const auto& row) {
    return std::all_of(row, row + 4, [](double x) { return std::isfinite(static_cast<float>(x)); });
  });
}

/// The largest difference from the identity in the rows from `first_row` on.
inline double distance_from_identity(const Matrix& matrix, std::size_t first_row = 0) {
  double distance = 0;
  for (std::size_t i = 4 * first_row; i < 16; ++i) {
    distance = std::max(distance, std::fabs(matrix.rows[i / 4][i % 4] - (i / 4 == i % 4 ? 1 : 0)));
  }
  return distance;
}

inline bool is_finite(Vector v) { return std::isfinite(dot(v, v)); }

inline double degrees_of(double radians) { return radians * 180 / std::numbers::pi; }

/// The last row is taken to be 0 0 0 1. A singular matrix gives one that is not finite.
Matrix affine_inverse(const Matrix& matrix);

/// Whether it is singular within the rounding of floats. An uneven scale alone is not.
bool is_singular(const Matrix& matrix);

/// Whether it is finite, affine and not singular.
bool is_sound_inverse_bind(const Matrix& matrix);

/// The angle of its rotation, once scales and any mirror are taken out. NaN if an axis is zero.
double degrees_turned(const Matrix& matrix);

/// The length of the axis whose scale is farthest from 1, and negative for a mirror.
double scale_of(const Matrix& matrix);

/// The ratio of the largest singular value of its linear part to the smallest.
double stretch_ratio(const Matrix& matrix);

}  // namespace plumbline::rig
