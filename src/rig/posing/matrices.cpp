#include "rig/posing/matrices.hpp"

#include "rig/limits.hpp"

namespace plumbline::rig {
namespace {

using Axes = std::array<Vector, 3>;

Axes axes_of(const Matrix& matrix) {
  return {column(matrix, 0), column(matrix, 1), column(matrix, 2)};
}

/// The largest singular value: the root of the largest eigenvalue of the axes' dot products, by
/// the trigonometric solution of its cubic.
double most_stretch(const Matrix& matrix) {
  const Axes axes = axes_of(matrix);
  const double mean = (dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2])) / 3;

  Matrix deviation{};
  double squares = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      deviation.rows[i][j] = dot(axes[i], axes[j]) / mean - (i == j ? 1 : 0);
      squares += deviation.rows[i][j] * deviation.rows[i][j];
    }
  }

  const double spread = std::sqrt(squares / 6);
  const double cosine = spread > 0 ? volume_of(deviation) / (2 * spread * spread * spread) : 0;
  const double angle = std::acos(std::clamp(cosine, -1.0, 1.0)) / 3;
  return std::sqrt(mean * (1 + 2 * spread * std::cos(angle)));
}

}  // namespace

Matrix affine_inverse(const Matrix& matrix) {
  const Axes axes = axes_of(matrix);
  Matrix result = identity<double, 4>();
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector row = cross(axes[(i + 1) % 3], axes[(i + 2) % 3]) / volume_of(matrix);
    result.rows[i][0] = row.x;
    result.rows[i][1] = row.y;
    result.rows[i][2] = row.z;
    result.rows[i][3] = -dot(row, column(matrix, 3));
  }
  return result;
}

bool is_singular(const Matrix& matrix) {
  // An uneven scale shrinks the rows or the columns along with the volume.
  const auto edges = [](const Matrix& m) {
    return length(column(m, 0)) * length(column(m, 1)) * length(column(m, 2));
  };
  return std::fabs(volume_of(matrix)) <=
         limits::singular * std::min(edges(matrix), edges(transpose(matrix)));
}

bool is_sound_inverse_bind(const Matrix& matrix) {
  return fits_float(matrix) && !is_singular(matrix) &&
         distance_from_identity(matrix, 3) <= limits::rounding;
}

double degrees_turned(const Matrix& matrix) {
  const Axes unturned = axes_of(identity<double, 4>());
  Axes axes = axes_of(matrix);
  std::size_t most_reversed = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    axes[i] = axes[i] / length(axes[i]);
    if (dot(axes[i], unturned[i]) < dot(axes[most_reversed], unturned[most_reversed])) {
      most_reversed = i;
    }
  }
  if (volume_of(matrix) < 0) {
    axes[most_reversed] = -axes[most_reversed];
  }

  // The squared chords of the three axes sum to 8 sin^2(angle / 2), which is accurate near zero.
  double chords = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    chords += dot(axes[i] - unturned[i], axes[i] - unturned[i]);
  }
  return degrees_of(2 * std::asin(std::min(std::sqrt(chords / 8), 1.0)));
}

double scale_of(const Matrix& matrix) {
  double scale = 1;
  for (const Vector& axis : axes_of(matrix)) {
    scale = std::fabs(std::log(length(axis))) > std::fabs(std::log(scale)) ? length(axis) : scale;
  }
  return volume_of(matrix) < 0 ? -scale : scale;
}

double stretch_ratio(const Matrix& matrix) {
  return most_stretch(matrix) * most_stretch(affine_inverse(matrix));
}

}  // namespace plumbline::rig
