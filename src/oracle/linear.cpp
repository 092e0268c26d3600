#include "oracle/linear.hpp"

#include <algorithm>
#include <utility>

namespace plumbline::oracle {
namespace {

/// The minor of the rows from `row` on, in the columns whose bits are not set in `used`.
Exact minor_of(const Matrix& matrix, std::size_t row, unsigned used) {
  Exact sum;
  bool subtract = false;
  for (std::size_t column = 0; column < matrix.size(); ++column) {
    if ((used >> column & 1U) != 0) {
      continue;
    }
    if (row + 1 == matrix.size()) {
      return matrix[row][column];
    }

    const Exact term = matrix[row][column] * minor_of(matrix, row + 1, used | 1U << column);
    sum = subtract ? sum - term : sum + term;
    subtract = !subtract;
  }
  return sum;
}

/// Multiplies across instead of dividing, so every entry stays an Exact.
void eliminate(std::vector<Exact>& row, const std::vector<Exact>& pivot_row, std::size_t column) {
  const Exact factor = std::exchange(row[column], Exact());
  if (factor.is_zero()) {
    return;
  }
  for (std::size_t j = 0; j < row.size(); ++j) {
    if (j != column && !(row[j].is_zero() && pivot_row[j].is_zero())) {
      row[j] = row[j] * pivot_row[column] - pivot_row[j] * factor;
    }
  }
}

}  // namespace

Exact determinant(const Matrix& matrix) { return minor_of(matrix, 0, 0); }

Solution solve(Matrix rows, std::size_t unknowns) {
  std::size_t rank = 0;
  const auto unused = [&] { return rows.begin() + static_cast<std::ptrdiff_t>(rank); };

  for (std::size_t column = 0; column < unknowns; ++column) {
    const auto pivot =
        std::find_if(unused(), rows.end(), [&](const auto& row) { return !row[column].is_zero(); });
    if (pivot == rows.end()) {
      continue;
    }

    std::iter_swap(unused(), pivot);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i != rank) {
        eliminate(rows[i], rows[rank], column);
      }
    }
    ++rank;
  }

  const auto all_zero = [](const std::vector<Exact>& row) {
    return std::all_of(row.begin(), row.end(), [](const Exact& x) { return x.is_zero(); });
  };
  Solution solution{rank, std::all_of(unused(), rows.end(), all_zero), {}};

  solution.values.reserve(rank == unknowns ? unknowns : 0);
  for (std::size_t i = 0; rank == unknowns && i < unknowns; ++i) {
    auto& values = solution.values.emplace_back();
    for (std::size_t j = unknowns; j < rows[i].size(); ++j) {
      values.emplace_back(std::move(rows[i][j]), rows[i][i]);
    }
  }
  return solution;
}

}  // namespace plumbline::oracle
