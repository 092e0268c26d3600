// affine_decompose_3d. The exact stages classify a matrix that may be sheared or singular.

#include <limits>
#include <plumbline/bounds.hpp>
#include <plumbline/transform.hpp>

#include "math/bounded/scalar.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline {
namespace {

using namespace simd::scalar;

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
PLUMBLINE_NOINLINE Decomposition<T> decompose_fallback(const Mat4<T>& matrix) {
  const Columns<T> columns{column_of(matrix, 0), column_of(matrix, 1), column_of(matrix, 2)};
  const auto [kind, scale] =
      exact::staged<ColumnScales, T>(columns, shear_cosine<T> * shear_cosine<T>).result;
  if (kind != Kind::ok && kind != Kind::sheared) {
    return kernels::only<Decomposition<T>>(kind);
  }
  const auto axis = [&](std::size_t j) { return Axis<T>(made_ordinary(triple_of(columns[j]))); };
  return {kind, kernels::as_result(column_of(matrix, 3)), scale,
          rotation_of(axis(0), axis(1), axis(2), scale.x < 0 ? -1 : 1)};
}

}  // namespace

template <class T, class>
Decomposition<T> affine_decompose_3d(const Mat4<T>& matrix) noexcept {
  const auto& last = matrix.rows[3];
  if (!exact::Extent<T>(column_of(matrix, 3)).finite() || last[0] != 0 || last[1] != 0 ||
      last[2] != 0 || last[3] != 1) {
    return kernels::only<Decomposition<T>>(Kind::invalid);
  }

  return PLUMBLINE_FASTEST(decompose<decompose_fallback<T>>(matrix));
}

template Decomposition<float> affine_decompose_3d(const Mat4<float>&) noexcept;
template Decomposition<double> affine_decompose_3d(const Mat4<double>&) noexcept;

}  // namespace plumbline
