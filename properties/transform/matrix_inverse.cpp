#include "properties/transform/matrices.hpp"

namespace plumbline::properties::matrix_inverse {
namespace {

using Def = Definition<ops::MatrixInverse>;

constexpr InputClass singular{"singular", "a singular matrix"};
constexpr InputClass affine{"affine", "an affine matrix"};

Def::ExactAnswer answer(const Def::In& in, const Precision& precision) {
  const std::size_t size = in.matrix.size();
  oracle::Matrix rows;
  for (std::size_t i = 0; i < size; ++i) {
    rows.emplace_back(in.matrix[i].begin(), in.matrix[i].end()).resize(2 * size);
    rows[i][size + i] = 1;
  }

  const oracle::Solution solution = oracle::solve(std::move(rows), size);
  if (solution.rank < size) {
    return {singular, {Kind::singular}};
  }

  ops::Rows<Expected> inverse(size);
  for (std::size_t i = 0; i < size; ++i) {
    for (const Ratio& entry : solution.values[i]) {
      inverse[i].push_back(precision.rounded(entry));
    }
  }
  return {is_affine(in.matrix) ? affine : ordinary, {Kind::ok, inverse}};
}

Number determinant(const Def::In& in) {
  oracle::Matrix rows;
  for (const std::vector<Number>& row : in.matrix) {
    rows.emplace_back(row.begin(), row.end());
  }
  return oracle::determinant(rows).approximate();
}

/// A matrix is nearly singular if its rows span under a hundredth of the volume that perpendicular
/// ones would, and so do its columns. A translation does not count.
std::string_view phrase(const Def::In& in, InputClass input) {
  const std::size_t size = in.matrix.size() - (input.id == affine.id ? 1 : 0);
  Number row_volume = 1;
  Number column_volume = 1;
  for (std::size_t i = 0; i < size; ++i) {
    Number row = 0;
    Number column = 0;
    for (std::size_t j = 0; j < size; ++j) {
      row = std::hypot(row, in.matrix[i][j]);
      column = std::hypot(column, in.matrix[j][i]);
    }
    row_volume *= row;
    column_volume *= column;
  }

  const Number volume = std::fabs(determinant(in));
  return volume > 0 && 100 * volume < std::min(row_volume, column_volume)
             ? "a nearly singular matrix"
             : "";
}

/// Elimination divides, so it may leave a pivot of rounding errors even on whole numbers. A row or
/// a column of zeros stays one, and entries up to 1 in a 3x3 matrix give only pivots of 1 and 2.
bool is_eliminated_exactly(const Def::In& in, const Def::Out& got, bool whole, Conventions) {
  const std::size_t size = in.matrix.size();
  std::vector<Number> lines(2 * size);
  for (std::size_t cell = 0; cell < size * size; ++cell) {
    const Number entry = std::fabs(in.matrix[cell / size][cell % size]);
    for (const std::size_t line : {cell / size, size + cell % size}) {
      lines[line] = std::max(lines[line], entry);
    }
  }

  const auto [least, most] = std::minmax_element(lines.begin(), lines.end());
  return whole && (got.kind != Kind::ok || *least == 0 || (size == 3 && *most <= 1));
}

Rows transposed(Rows matrix) {
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      std::swap(matrix[i][j], matrix[j][i]);
    }
  }
  return matrix;
}

Number share_of(const Residual& residual) { return residual.error / residual.scale; }

/// Of A X - I. Rounding X leaves half an ulp of each term.
Residual product_residual(const Rows& a, const Rows& x, const Precision& precision) {
  const Number least_normal = precision.ulp(0) / precision.epsilon();
  Residual residual{0, 1, 1};
  for (std::size_t cell = 0; cell < a.size() * a.size(); ++cell) {
    const std::size_t i = cell / a.size();
    const std::size_t j = cell % a.size();
    Number sum = i == j ? -1 : 0;
    Number size = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
      sum += a[i][k] * x[k][j];
      size += std::fabs(a[i][k]) * (std::fabs(x[k][j]) + least_normal);
    }
    residual.error = std::max(residual.error, std::fabs(sum));
    residual.scale = std::max(residual.scale, size);
  }
  return residual;
}

/// Elimination by rows keeps A X near the identity, and elimination by columns X A.
Measured multiplies_back(const Def::Seen& seen) {
  const Rows& a = seen.in.matrix;
  if (!seen.got.matrix || seen.got.matrix->size() != a.size() ||
      seen.got.matrix->front().size() != a.size()) {
    return {};
  }

  const Residual right = product_residual(a, *seen.got.matrix, seen.precision);
  const Residual left =
      product_residual(transposed(a), transposed(*seen.got.matrix), seen.precision);
  return share_of(left) < share_of(right) ? left : right;
}

Holds commutes_with_transpose(const Def::In& in, const Def::Out& out, Caller& caller) {
  const auto other = caller.run<ops::MatrixInverse>({transposed(in.matrix)});
  if (!other) {
    return {};
  }
  return other->kind == out.kind && (!out.matrix || other->matrix == transposed(*out.matrix));
}

std::size_t any_size(Draw& draw) { return draw.one_in(2) ? 3 : 4; }

/// One row is a combination of two others, plus `noise` times itself.
Def::In dependent(Draw& draw, Rows rows, Number noise) {
  const Number a = draw.small();
  const Number b = draw.small();
  for (std::size_t j = 0; j < rows.size(); ++j) {
    rows[0][j] = a * rows[1][j] + b * rows[2][j] + noise * rows[0][j];
  }
  draw.shuffle(rows);
  return {draw.one_in(2) ? rows : transposed(rows)};
}

}  // namespace

Operation define() {
  return Def("The inverse of a 3x3 or 4x4 matrix.", answer)
      .cost(8)
      .kinds({Kind::ok}, {Kind::singular})
      .singularity(determinant)
      .margins([](const Def::In& in, Kind claimed) {
        return claimed == Kind::singular ? Margins{{determinant(in)}} : Margins();
      })
      .unrounded(is_eliminated_exactly)
      .malformed([](const Def::In& in) -> std::string_view {
        return in.matrix.size() == in.matrix.front().size() ? "" : "matrix: must be 3x3 or 4x4";
      })
      .regime("random",
              [](Draw& draw) {
                return Def::In{filled_matrix(any_size(draw), [&] { return draw.coordinate(); })};
              })
      .regime("grid",
              [](Draw& draw) {
                return Def::In{filled_matrix(any_size(draw), [&] { return draw.small(); })};
              })
      .regime("sparse",
              [](Draw& draw) {
                return Def::In{filled_matrix(
                    any_size(draw), [&] { return draw.one_in(2) ? 0 : draw.coordinate(); })};
              })
      .regime(affine, [](Draw& draw) { return Def::In{affine_matrix(draw, any_size(draw))}; })
      .regime("projective",
              [](Draw& draw) { return Def::In{projective_matrix(draw, any_size(draw))}; })
      .regime(singular,
              [](Draw& draw) {
                return dependent(draw,
                                 filled_matrix(any_size(draw), [&] { return draw.lattice(); }), 0);
              })
      .regime("near_singular",
              [](Draw& draw) {
                return dependent(draw,
                                 filled_matrix(any_size(draw), [&] { return draw.coordinate(); }),
                                 draw.slight());
              })
      .equation("multiplies_back", "gives an inverse that does not multiply back to the identity",
                multiplies_back)
      .relation("transposed", "does not transpose the inverse with the matrix",
                commutes_with_transpose)
      .phrase(phrase)
      .fix({"non_finite", "kind"},
           "The determinant of a nearly singular matrix rounds to zero or overflows. "
           "Eliminate with pivoting, in double, and report a singular matrix in place of "
           "dividing.")
      .fix(
          "Eliminate with pivoting, in double, in place of cofactors. For an affine matrix, "
          "invert the 3x3 part alone.");
}

}  // namespace plumbline::properties::matrix_inverse
