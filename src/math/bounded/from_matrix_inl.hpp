// The rotation that is nearest to a matrix, and quat_from_matrix for ordinary input.

namespace plumbline::simd::PLUMBLINE_TARGET {

using Rows = std::array<Quat<double>, 4>;

/// A symmetric matrix that is 4 scale q q^T, where `m` is `scale` times the rotation q. For any
/// other `m` its dominant eigenvector is the nearest rotation. It is linear in its arguments.
inline Rows outer_product_of(const Mat3<double>& matrix, double scale) {
  const auto& m = matrix.rows;
  const double xy = m[0][1] + m[1][0];
  const double xz = m[0][2] + m[2][0];
  const double yz = m[1][2] + m[2][1];
  const double xw = m[2][1] - m[1][2];
  const double yw = m[0][2] - m[2][0];
  const double zw = m[1][0] - m[0][1];
  return {{{(scale - m[2][2]) + (m[0][0] - m[1][1]), xy, xz, xw},
           {xy, (scale - m[2][2]) - (m[0][0] - m[1][1]), yz, yw},
           {xz, yz, (scale + m[2][2]) - (m[0][0] + m[1][1]), zw},
           {xw, yw, zw, (scale + m[2][2]) + (m[0][0] + m[1][1])}}};
}

/// Every row is a multiple of q, and the one with the largest diagonal is never short. It is found
/// by arithmetic, since no predictor could guess the branches, and need not wait for the scale.
inline std::size_t longest_row(const Mat3<double>& matrix) {
  const auto& m = matrix.rows;
  const double difference = m[0][0] - m[1][1];
  const double sum = m[0][0] + m[1][1];
  const auto first = static_cast<std::size_t>(difference < 0);
  const auto second = 2 + static_cast<std::size_t>(sum > 0);
  const bool later = abs(sum) + m[2][2] > abs(difference) - m[2][2];
  return first + static_cast<std::size_t>(later) * (second - first);
}

inline Quat<double> applied(const Rows& rows, const Quat<double>& q) {
  const auto with_q = [&q](const Quat<double>& row) {
    return mul_add(row.w, q.w, mul_add(row.z, q.z, mul_add(row.y, q.y, row.x * q.x)));
  };
  return {with_q(rows[0]), with_q(rows[1]), with_q(rows[2]), with_q(rows[3])};
}

// One step of power iteration, from the longest row, squares the effect of the matrix's own
// rounding. `scale` is the root mean square of the matrix's singular values.

inline Quat<double> power_step(const Mat3<double>& matrix, double scale) {
  const Rows outer = outer_product_of(matrix, scale);
  return applied(outer, outer[longest_row(matrix)]);
}

/// The entries are split on a grid of 2^-22 to 2^-20 times the scale. On it, an entry of the outer
/// product has at most 25 bits, so the leading part of the step is exact in plain arithmetic.
inline Quat<DoubleDouble> power_step(const Mat3<DoubleDouble>& matrix, double scale) {
  const auto on_grid = [shift = 0x1p32 * scale](double x) { return (x + shift) - shift; };
  Mat3<double> coarse;
  Mat3<double> fine;
  PLUMBLINE_UNROLL(9)
  for (std::size_t i = 0; i < 9; ++i) {
    const DoubleDouble entry = matrix.rows[i / 3][i % 3];
    coarse.rows[i / 3][i % 3] = on_grid(entry.high);
    fine.rows[i / 3][i % 3] = (entry.high - on_grid(entry.high)) + entry.low;
  }

  const Rows high = outer_product_of(coarse, on_grid(scale));
  const Rows low = outer_product_of(fine, scale - on_grid(scale));
  const std::size_t best = longest_row(coarse);
  const Quat<double> a = high[best];
  const Quat<double> b = low[best];
  const Quat<double> most = applied(high, a);
  const Quat<double> some = applied(high, b);
  const Quat<double> rest = applied(low, {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w});
  return {sum_of(most.x, some.x + rest.x), sum_of(most.y, some.y + rest.y),
          sum_of(most.z, some.z + rest.z), sum_of(most.w, some.w + rest.w)};
}

/// The unit quaternion, with w >= 0. The square of `scale` must be ordinary.
template <class T>
Quat<T> nearest_rotation(const Mat3<Extended<T>>& matrix, double scale) {
  const Quat<Extended<T>> q = power_step(matrix, scale);
  const double sense = with_sign_of(1, exact::plus_zero(rounded(q.w)));
  return narrowed<T>(scaled_by(q, inverse_root(squared_length(q)) * sense));
}

/// The root mean square of the singular values.
inline double scale_of(const Mat3<double>& matrix) {
  const auto square = [](const double(&row)[3]) {
    return mul_add(row[2], row[2], mul_add(row[1], row[1], row[0] * row[0]));
  };
  const auto& m = matrix.rows;
  return std::sqrt((square(m[0]) + square(m[1]) + square(m[2])) * (1.0 / 3));
}

template <class T>
QuatResult<T> rotation_near(const Mat3<double>& matrix, double scale) {
  return {Kind::ok, nearest_rotation<T>(each_entry(matrix, extended<T>), scale)};
}

template <auto Fallback, class T>
PLUMBLINE_FLATTEN QuatResult<T> from_matrix(const Mat3<T>& matrix) noexcept {
  const auto wide = each_entry(matrix, [](double x) { return x; });
  const auto row = [&](int i) {
    return exact::V3{wide.rows[i][0], wide.rows[i][1], wide.rows[i][2]};
  };
  const double scale = scale_of(wide);

  // The determinant's terms sum to under 6 scale^3, and meet five roundings.
  if (is_ordinary(scale * scale) &&
      dot(row(0), cross(row(1), row(2))) > 0x1p-40 * scale * scale * scale) [[likely]] {
    return rotation_near<T>(wide, scale);
  }
  return Fallback(matrix);
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
