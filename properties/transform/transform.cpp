// transform_2d and transform_3d, which differ only in size.

#include <numeric>

#include "properties/transform/matrices.hpp"

namespace plumbline::properties::homogeneous_transform {
namespace {

constexpr InputClass affine_point{"point", "a point under an affine matrix"};
constexpr InputClass affine_direction{"direction", "a direction under an affine matrix"};
constexpr InputClass projective{"projective", "a projective matrix"};

template <class Op, std::size_t Size>
struct Transform {
  using Def = Definition<Op>;
  using In = typename Def::In;
  using Out = typename Def::Out;

  static Rows rows_of(const In& in) {
    Rows rows;
    for (const auto& row : in.matrix.rows) {
      rows.emplace_back(std::begin(row), std::end(row));
    }
    return rows;
  }

  static typename Def::ExactAnswer answer(const In& in, const Precision& precision) {
    const auto v = components(in.v);
    std::array<Expected, Size> result;

    for (std::size_t i = 0; i < Size; ++i) {
      Exact sum;
      Number size = 0;
      for (std::size_t j = 0; j < Size; ++j) {
        sum = sum + Exact(in.matrix.rows[i][j]) * v[j];
        size += std::fabs(in.matrix.rows[i][j] * v[j]);
      }
      if (precision.overflows(size)) {
        return {result_overflows, {}, Demand::nothing};
      }
      result[i] = precision.within(sum, {bounds::transform_ulps, size});
    }

    const InputClass affine = v.back() == 0 ? affine_direction : affine_point;
    return {is_affine(rows_of(in)) ? affine : projective, {vector_of(result)}};
  }

  static In with_w(Draw& draw, const Rows& matrix, Number w) {
    In in;
    std::array<Number, Size> v{};
    for (std::size_t i = 0; i < Size; ++i) {
      std::copy(matrix[i].begin(), matrix[i].end(), in.matrix.rows[i]);
      v[i] = i + 1 < Size ? draw.coordinate() : w;
    }
    in.v = vector_of(v);
    return in;
  }

  /// A point that the translation brings back near the origin, as a camera's matrix does.
  static In cancelling(Draw& draw) {
    In in = with_w(draw, affine_matrix(draw, Size), 1);
    const auto v = components(in.v);
    for (std::size_t i = 0; i + 1 < Size; ++i) {
      auto& row = in.matrix.rows[i];
      row[Size - 1] = draw.slight() - std::inner_product(v.begin(), v.end() - 1, row, 0.0L);
    }
    return in;
  }

  static Measured keeps_w(const typename Def::Seen& seen) {
    if (!seen.got.v || !is_affine(rows_of(seen.in))) {
      return {};
    }
    const Number w = components(seen.in.v).back();
    return exactly(components(*seen.got.v).back() - w, std::fabs(w));
  }

  static Holds ignores_translation(const In& in, const Out& out, Caller& caller) {
    In moved = in;
    for (std::size_t i = 0; i + 1 < Size; ++i) {
      moved.matrix.rows[i][Size - 1] = 1000;
    }
    const auto other = components(in.v).back() == 0 ? caller.run<Op>(moved) : std::nullopt;
    return other ? Holds(pack(*other).numbers == pack(out).numbers) : Holds();
  }

  static Operation define(std::string_view summary) {
    return Def(summary, answer)
        .bounded(bounds::transform_ulps, "the sum of the magnitudes of a row's products")
        .cost(2)
        .regime(affine_point, [](Draw& draw) { return with_w(draw, affine_matrix(draw, Size), 1); })
        .regime(affine_direction,
                [](Draw& draw) { return with_w(draw, affine_matrix(draw, Size), 0); })
        .regime(
            "any_w",
            [](Draw& draw) { return with_w(draw, affine_matrix(draw, Size), draw.coordinate()); })
        .regime(projective,
                [](Draw& draw) {
                  return with_w(draw, projective_matrix(draw, Size), draw.integer(0, 1));
                })
        .regime("grid",
                [](Draw& draw) {
                  return with_w(draw, filled_matrix(Size, [&] { return draw.small(); }),
                                draw.small());
                })
        .regime("cancelling", cancelling)
        .invariant("keeps_w", "changes w", keeps_w)
        .relation("ignores_translation", "moves a direction with the translation",
                  ignores_translation)
        .fix(
            "Sum each row times the whole vector, w included, so that a direction with w = 0 "
            "is not translated.");
  }
};

}  // namespace
}  // namespace plumbline::properties::homogeneous_transform

namespace plumbline::properties::transform_2d {
Operation define() {
  return homogeneous_transform::Transform<ops::Transform2d, 3>::define(
      "A 3x3 matrix times a homogeneous vector.");
}
}  // namespace plumbline::properties::transform_2d

namespace plumbline::properties::transform_3d {
Operation define() {
  return homogeneous_transform::Transform<ops::Transform3d, 4>::define(
      "A 4x4 matrix times a homogeneous vector.");
}
}  // namespace plumbline::properties::transform_3d
