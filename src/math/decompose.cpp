#include <limits>
#include <plumbline/bounds.hpp>
#include <plumbline/transform.hpp>

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"
#include "math/rotation.hpp"

namespace plumbline {
namespace {

template <class T>
using Columns = std::array<Vec3<T>, 3>;

/// The kind, and the scale as the `point`.
struct ColumnScales {
  static constexpr int degree = 5;

  template <class Stage, class T>
  static PointResult<Vec3<T>> run(Stage& stage, const Columns<T>& columns, T squared_cosine) {
    const auto column = [&](std::size_t i) { return stage.lift(columns[i % 3]); };
    const int handedness = stage.sign(dot(column(0), cross(column(1), column(2))));
    if (handedness == 0) {
      return kernels::only<PointResult<Vec3<T>>>(Kind::singular);
    }

    const auto square = [&](std::size_t i) { return dot(column(i), column(i)); };
    const auto leans = [&](std::size_t i) {
      const auto overlap = dot(column(i), column(i + 1));
      return stage.sign(overlap * overlap -
                        square(i) * square(i + 1) * stage.lift(squared_cosine)) > 0;
    };
    const auto length = [&](std::size_t i) { return stage.root(square(i), stage.lift(T{1})); };
    return {leans(0) || leans(1) || leans(2) ? Kind::sheared : Kind::ok,
            {static_cast<T>(handedness) * length(0), length(1), length(2)}};
  }
};

template <class T>
Quat<T> rotation_of(const Columns<T>& columns, bool mirrored) {
  using N = exact::Working<T>;
  std::array<N, 9> entries{};
  for (std::size_t j = 0; j < 3; ++j) {
    const std::array<N, 3> axis = exact::unit<N>(rotation::components(columns[j]));
    for (std::size_t i = 0; i < 3; ++i) {
      entries[3 * i + j] = j == 0 && mirrored ? -axis[i] : axis[i];
    }
  }
  return rotation::narrowed<T>(rotation::nearest(entries));
}

}  // namespace

template <class T, class>
Decomposition<T> affine_decompose_3d(const Mat4<T>& matrix) noexcept {
  const auto& m = matrix.rows;
  if (!exact::Extent<T>(matrix).finite() || m[3][0] != 0 || m[3][1] != 0 || m[3][2] != 0 ||
      m[3][3] != 1) {
    return kernels::only<Decomposition<T>>(Kind::invalid);
  }

  constexpr auto cosine = static_cast<T>(bounds::shear_ulps * std::numeric_limits<T>::epsilon());
  const auto column = [&](std::size_t j) { return Vec3<T>{m[0][j], m[1][j], m[2][j]}; };
  const Columns<T> columns{column(0), column(1), column(2)};
  const auto [kind, scale] = exact::staged<ColumnScales, T>(columns, cosine * cosine).result;
  if (kind != Kind::ok && kind != Kind::sheared) {
    return kernels::only<Decomposition<T>>(kind);
  }
  return {kind, kernels::as_result(column(3)), scale, rotation_of(columns, scale.x < 0)};
}

template Decomposition<float> affine_decompose_3d(const Mat4<float>&) noexcept;
template Decomposition<double> affine_decompose_3d(const Mat4<double>&) noexcept;

}  // namespace plumbline
