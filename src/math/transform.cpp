// Composed matrices, perspective divides and inverses.

#include <cmath>
#include <plumbline/transform.hpp>

#include "math/bounded/scalar.hpp"
#include "math/kernels/matrices.hpp"
#include "math/simd/inverse.hpp"

namespace plumbline {
namespace {

/// One IEEE division is already correctly rounded.
template <class T>
Vec3<T> over(Vec3<T> v, T w) {
  return kernels::as_result(Vec3<T>{v.x / w, v.y / w, v.z / w});
}

template <class T>
PLUMBLINE_NOINLINE PointResult<Vec3<T>> divide_fallback(Vec3<T> v, T w, T min_w) {
  using Result = PointResult<Vec3<T>>;
  if (!exact::Extent<T>(v, w, min_w).finite()) {
    return kernels::only<Result>(Kind::invalid);
  }
  if (w == 0 && kernels::is_null(v)) {
    return kernels::only<Result>(Kind::degenerate);
  }
  if (w == 0 || std::fabs(w) < min_w) {
    return kernels::only<Result>(Kind::at_infinity);
  }

  const Vec3<T> point = over(v, w);
  if (!exact::Extent<T>(point).finite()) {
    return kernels::only<Result>(Kind::out_of_range);
  }
  return {Kind::point, point};
}

template <class T>
PLUMBLINE_ALWAYS_INLINE inline PointResult<Vec3<T>> divide(Vec3<T> v, T w, T min_w) {
  if (std::fabs(w) > std::fabs(min_w)) [[likely]] {
    // A sum is finite only if its terms are.
    const Vec3<T> point = over(v, w);
    if (exact::is_finite((point.x + point.y) + (point.z + w))) [[likely]] {
      return {Kind::point, point};
    }
  }
  return divide_fallback(v, w, min_w);
}

}  // namespace

template <class T, class>
Mat3<T> affine_compose_2d(Vec2<T> translation, Vec2<T> scale, Given<T> angle) noexcept {
  const double cosine = std::cos(static_cast<double>(angle));
  const double sine = std::sin(static_cast<double>(angle));
  const auto times = [](double entry, T factor) { return static_cast<T>(entry * factor); };

  return {{{times(cosine, scale.x), times(-sine, scale.y), translation.x},
           {times(sine, scale.x), times(cosine, scale.y), translation.y},
           {0, 0, 1}}};
}

template <class T, class>
PLUMBLINE_FLATTEN Mat4<T> affine_compose_3d(Vec3<T> translation, Vec3<T> scale,
                                            Quat<T> rotation) noexcept {
  namespace scalar = simd::scalar;
  const Mat3<T> turn = scalar::rounded_matrix_of(rotation);
  const Vec4<T> x = scalar::composed_row(turn, 0, scale, translation.x);
  const Vec4<T> y = scalar::composed_row(turn, 1, scale, translation.y);
  const Vec4<T> z = scalar::composed_row(turn, 2, scale, translation.z);
  return {{{x.x, x.y, x.z, x.w}, {y.x, y.y, y.z, y.w}, {z.x, z.y, z.z, z.w}, {0, 0, 0, 1}}};
}

template <class T, class>
PointResult<Vec2<T>> perspective_divide_2d(Vec3<T> v, Given<T> min_w) noexcept {
  const PointResult<Vec3<T>> result = divide<T>({v.x, v.y, 0}, v.z, min_w);
  return {result.kind, {result.point.x, result.point.y}};
}

template <class T, class>
PointResult<Vec3<T>> perspective_divide_3d(Vec4<T> v, Given<T> min_w) noexcept {
  return divide<T>({v.x, v.y, v.z}, v.w, min_w);
}

template <class T, std::size_t N, class>
MatrixResult<T, N> matrix_inverse(const Mat<T, N>& matrix) noexcept {
  using Kernel = std::conditional_t<N == 3, kernels::Inverse3, kernels::Inverse4>;
  MatrixResult<T, N> result;
  if (!simd::find_inverse(result, matrix)) [[unlikely]] {
    simd::write_exact_result<Kernel, T>(result, matrix);
  }
  return result;
}

#define PLUMBLINE_INSTANTIATE(T)                                            \
  template Mat3<T> affine_compose_2d(Vec2<T>, Vec2<T>, T) noexcept;         \
  template Mat4<T> affine_compose_3d(Vec3<T>, Vec3<T>, Quat<T>) noexcept;   \
  template PointResult<Vec2<T>> perspective_divide_2d(Vec3<T>, T) noexcept; \
  template PointResult<Vec3<T>> perspective_divide_3d(Vec4<T>, T) noexcept; \
  template MatrixResult<T, 3> matrix_inverse(const Mat3<T>&) noexcept;      \
  template MatrixResult<T, 4> matrix_inverse(const Mat4<T>&) noexcept;

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
