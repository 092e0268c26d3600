// ray_sphere_3d for ordinary input.

namespace plumbline::simd::PLUMBLINE_TARGET {

/// It takes the form of the root that adds numbers of one sign, as kernels::RaySphere3d does.
///
/// Where c and b^2 - a c keep `least` of their terms, each is within a quarter of a rounding to T.
/// So is the sum, which is at least the root of b^2 - a c. The quotient adds up to 3u.
template <auto Fallback, class T>
PLUMBLINE_FLATTEN SphereHit<T> ray_sphere(Vec3<T> origin, Vec3<T> direction, Vec3<T> middle,
                                          T radius) noexcept {
  const Vec3<double> o = in_double(origin);
  const Vec3<double> d = in_double(direction);
  const Vec3<double> center = in_double(middle);
  if (misses_sphere(o, d, center, radius)) {
    return {Kind::none, 0};
  }

  constexpr double least = std::is_same_v<T, float> ? 0x1p-22 : 0x1p-40;
  const SphereTerms<T> terms(o, d, center, radius);
  const double a = rounded(terms.a);
  const double b = rounded(terms.b);
  const double c = rounded(terms.c);
  const Extended<T> square = renormalized(terms.b * terms.b - terms.a * terms.c);
  if (!(is_ordinary(a) && is_ordinary(terms.size) && radius >= 0 && (c < 0 || b > 0) &&
        abs(c) > least * terms.size && rounded(square) > least * a * terms.size)) [[unlikely]] {
    return Fallback(origin, direction, middle, radius);
  }

  const double sum = rounded(terms.b * with_sign_of(1, b) + square_root(square));
  return {Kind::hit, static_cast<T>(c < 0 && b > 0 ? sum / a : abs(c) / sum)};
}

}  // namespace plumbline::simd::PLUMBLINE_TARGET
