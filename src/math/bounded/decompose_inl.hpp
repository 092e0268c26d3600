// affine_decompose_3d for ordinary input.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// A column, which must be ordinary, as a length and a direction at twice the precision.
template <class T>
struct Axis {
  explicit Axis(const exact::V3<double>& column) : Axis(column, extended_dot<T>(column, column)) {}

  Axis(const exact::V3<double>& column, const Extended<T>& square) {
    const Extended<T> inverse = inverse_root(square);
    length = rounded(square * inverse);
    direction = {inverse * column.x, inverse * column.y, inverse * column.z};
  }

  double length;
  exact::V3<Extended<T>> direction;
};

/// `handedness` is -1 for a mirror, and otherwise 1.
template <class T>
Quat<T> rotation_of(const Axis<T>& first, const Axis<T>& second, const Axis<T>& third,
                    double handedness) {
  const auto x = first.direction * handedness;
  const auto& y = second.direction;
  const auto& z = third.direction;
  return nearest_rotation<T>({{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}, 1);
}

template <class T>
constexpr auto shear_cosine = static_cast<T>(bounds::shear_ulps* std::numeric_limits<T>::epsilon());

template <class T>
Vec3<T> column_of(const Mat4<T>& matrix, std::size_t j) {
  return {matrix.rows[0][j], matrix.rows[1][j], matrix.rows[2][j]};
}

/// Whether two columns are ordinary and surely not sheared. Their product is within 3u of |a| |b|.
template <class T>
bool are_perpendicular(const exact::V3<double>& a, const exact::V3<double>& b) {
  constexpr double limit = shear_cosine<T> - 4 * exact::roundoff;
  return is_ordinary(plain_dot(a, a)) &&
         plain_dot(a, b) * plain_dot(a, b) < limit * limit * plain_dot(a, a) * plain_dot(b, b);
}

template <auto Fallback, class T>
PLUMBLINE_FLATTEN Decomposition<T> decompose(const Mat4<T>& matrix) noexcept {
  const exact::V3<double> a = triple_of(column_of(matrix, 0));
  const exact::V3<double> b = triple_of(column_of(matrix, 1));
  const exact::V3<double> c = triple_of(column_of(matrix, 2));
  if (!are_perpendicular<T>(a, b) || !are_perpendicular<T>(b, c) || !are_perpendicular<T>(c, a))
      [[unlikely]] {
    return Fallback(matrix);
  }

  // The determinant of such columns is nearly the product of their lengths, so its sign is sure.
  const double handedness = with_sign_of(1, dot(a, cross(b, c)));
  const Axis<T> x(a);
  const Axis<T> y(b);
  const Axis<T> z(c);
  return {
      Kind::ok,
      kernels::as_result(column_of(matrix, 3)),
      {static_cast<T>(handedness * x.length), static_cast<T>(y.length), static_cast<T>(z.length)},
      rotation_of(x, y, z, handedness)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
