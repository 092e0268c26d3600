// The bounded calls, for ordinary input. Each hands all other input to
// `Careful`, which classifies it, scales it by powers of two, and comes back to the same formula.

namespace plumbline::quick::PLUMBLINE_LANES {

template <class T>
QuatResult<T> turn_about(const exact::V3<double>& axis, double angle) {
  const SineCosine half = any_sine_cosine<T>(0.5 * angle);
  const exact::V3<double> part = axis * (half.sine / std::sqrt(inner<float>(axis, axis)));
  return ok<T>(Quat<double>{part.x, part.y, part.z, half.cosine});
}

template <auto Careful, class T>
PLUMBLINE_FLATTEN QuatResult<T> from_axis_angle(Vec3<T> axis, T angle) noexcept {
  const exact::V3<double> wide = widened(axis);
  if (is_ordinary(inner<float>(wide, wide)) && exact::is_finite(angle)) [[likely]] {
    return turn_about<T>(wide, angle);
  }
  return Careful(axis, angle);
}

template <auto Careful, class T>
PLUMBLINE_FLATTEN QuatResult<T> slerp(Quat<T> a, Quat<T> b, T t) noexcept {
  const SlerpGlance glance(widened(a), widened(b), t);
  if (glance.ordinary) [[likely]] {
    const Arc<T> arc(widened(a), widened(b), glance.sense);
    return ok<T>(arc.at(sine_cosine<T>(t * arc.angle())));
  }
  return Careful(a, b, t);
}

/// The usual (a x b, |a| |b| + a . b), at twice the precision.
template <class T>
class HalfTurn {
 public:
  HalfTurn(const exact::V3<double>& a, const exact::V3<double>& b) {
    const auto minor = [](double ax, double by, double ay, double bx) {
      return settled(times<T>(ax, by) - times<T>(ay, bx));
    };
    q_ = {minor(a.y, b.z, a.z, b.y), minor(a.z, b.x, a.x, b.z), minor(a.x, b.y, a.y, b.x),
          settled(inner<T>(a, b))};
    square_ = squared_length(q_);
    q_.w = settled(q_.w + square_root(square_));
  }

  /// Whether so little is left of all four components that the axis has lost digits.
  [[nodiscard]] bool has_cancelled() const {
    constexpr double least = std::is_same_v<T, float> ? 0x1p-44 : 0x1p-80;
    return rounded(squared_length(q_)) < least * rounded(square_);
  }

  [[nodiscard]] QuatResult<T> result() const { return ok<T>(normalized(q_)); }

  /// The cosine of half the angle, where that has cancelled: half the sine of the whole angle.
  [[nodiscard]] double small_cosine() const {
    return 0.5 * std::sqrt(rounded(q_.x * q_.x + q_.y * q_.y + q_.z * q_.z) / rounded(square_));
  }

 private:
  Quat<Twice<T>> q_;
  Twice<T> square_;
};

template <auto Careful, class T>
PLUMBLINE_FLATTEN QuatResult<T> between(Vec3<T> source, Vec3<T> target) noexcept {
  const exact::V3<double> a = widened(source);
  const exact::V3<double> b = widened(target);
  if (is_ordinary(inner<float>(a, a)) && is_ordinary(inner<float>(b, b))) [[likely]] {
    const HalfTurn<T> turn(a, b);
    if (!turn.has_cancelled()) [[likely]] {
      return turn.result();
    }
  }
  return Careful(source, target);
}

template <auto Careful, class T>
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
  return Careful(matrix);
}

/// A column, which must be ordinary, as a length and a direction at twice the precision.
template <class T>
struct Axis {
  explicit Axis(const exact::V3<double>& column) : Axis(column, inner<T>(column, column)) {}

  Axis(const exact::V3<double>& column, const Twice<T>& square) {
    const Twice<T> inverse = inverse_root(square);
    length = rounded(square * inverse);
    direction = {inverse * column.x, inverse * column.y, inverse * column.z};
  }

  double length;
  exact::V3<Twice<T>> direction;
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
bool are_upright(const exact::V3<double>& a, const exact::V3<double>& b) {
  constexpr double limit = shear_cosine<T> - 4 * exact::roundoff;
  return is_ordinary(inner<float>(a, a)) &&
         inner<float>(a, b) * inner<float>(a, b) <
             limit * limit * inner<float>(a, a) * inner<float>(b, b);
}

template <auto Careful, class T>
PLUMBLINE_FLATTEN Decomposition<T> decompose(const Mat4<T>& matrix) noexcept {
  const exact::V3<double> a = widened(column_of(matrix, 0));
  const exact::V3<double> b = widened(column_of(matrix, 1));
  const exact::V3<double> c = widened(column_of(matrix, 2));
  if (!are_upright<T>(a, b) || !are_upright<T>(b, c) || !are_upright<T>(c, a)) [[unlikely]] {
    return Careful(matrix);
  }

  // The determinant of upright columns is nearly the product of their lengths, so its sign is sure.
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

/// It takes the form of the root that adds numbers of one sign, as kernels::RaySphere3d does.
///
/// Where c and b^2 - a c keep `least` of their terms, each is within a quarter of a rounding to T.
/// So is the sum, which is at least the root of b^2 - a c. The quotient adds up to 3u.
template <auto Careful, class T>
PLUMBLINE_FLATTEN SphereHit<T> ray_sphere(Vec3<T> origin, Vec3<T> direction, Vec3<T> middle,
                                          T radius) noexcept {
  const Vec3<double> o{origin.x, origin.y, origin.z};
  const Vec3<double> d{direction.x, direction.y, direction.z};
  const Vec3<double> center{middle.x, middle.y, middle.z};
  if (misses_sphere(o, d, center, radius)) {
    return {Kind::none, 0};
  }

  constexpr double least = std::is_same_v<T, float> ? 0x1p-22 : 0x1p-40;
  const SphereTerms<T> terms(o, d, center, radius);
  const double a = rounded(terms.a);
  const double b = rounded(terms.b);
  const double c = rounded(terms.c);
  const Twice<T> square = settled(terms.b * terms.b - terms.a * terms.c);
  if (!(is_ordinary(a) && is_ordinary(terms.size) && radius >= 0 && (c < 0 || b > 0) &&
        abs(c) > least * terms.size && rounded(square) > least * a * terms.size)) [[unlikely]] {
    return Careful(origin, direction, middle, radius);
  }

  const double sum = rounded(terms.b * with_sign_of(1, b) + square_root(square));
  return {Kind::hit, static_cast<T>(c < 0 && b > 0 ? sum / a : abs(c) / sum)};
}

}  // namespace plumbline::quick::PLUMBLINE_LANES
