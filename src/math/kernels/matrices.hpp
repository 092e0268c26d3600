// Determinants and inverses, by cofactors.
#pragma once

#include <plumbline/transform.hpp>

#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline::kernels {

template <class Stage, class T>
auto lift_row(const Stage& stage, const T (&row)[3]) {
  return stage.lift(Vec3<T>{row[0], row[1], row[2]});
}

struct DeterminantSign3 {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static int run(Stage& stage, const Mat3<T>& m) {
    return stage.sign(dot(lift_row(stage, m.rows[0]),
                          cross(lift_row(stage, m.rows[1]), lift_row(stage, m.rows[2]))));
  }
};

struct Inverse3 {
  static constexpr int degree = 3;

  template <class Stage, class T>
  static MatrixResult<T, 3> run(Stage& stage, const Mat3<T>& m) {
    const auto row = [&](std::size_t i) { return lift_row(stage, m.rows[i % 3]); };
    const auto determinant = dot(row(0), cross(row(1), row(2)));
    if (stage.sign(determinant) == 0) {
      return only<MatrixResult<T, 3>>(Kind::singular);
    }

    auto result = only<MatrixResult<T, 3>>(Kind::ok);
    for (std::size_t j = 0; j < 3; ++j) {
      const auto column = cross(row(j + 1), row(j + 2));
      for (std::size_t i = 0; i < 3; ++i) {
        result.matrix.rows[i][j] = stage.quotient(column[i], determinant);
      }
    }
    return result;
  }
};

struct Inverse4 {
  static constexpr int degree = 4;

  template <class Stage, class T>
  static MatrixResult<T, 4> run(Stage& stage, const Mat4<T>& m) {
    decltype(cofactor(stage, m, 0, 0)) cofactors[4][4];
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t j = 0; j < 4; ++j) {
        cofactors[i][j] = cofactor(stage, m, i, j);
      }
    }

    const auto term = [&](std::size_t j) { return stage.lift(m.rows[3][j]) * cofactors[3][j]; };
    const auto determinant = (term(0) + term(1)) + (term(2) + term(3));
    if (stage.sign(determinant) == 0) {
      return only<MatrixResult<T, 4>>(Kind::singular);
    }

    auto result = only<MatrixResult<T, 4>>(Kind::ok);
    for (std::size_t i = 0; i < 4; ++i) {
      for (std::size_t j = 0; j < 4; ++j) {
        result.matrix.rows[i][j] = stage.quotient(cofactors[j][i], determinant);
      }
    }
    return result;
  }

 private:
  template <class Stage, class T>
  static auto cofactor(const Stage& stage, const Mat4<T>& m, std::size_t row, std::size_t column) {
    const auto skipping = [](std::size_t i, std::size_t gap) { return i < gap ? i : i + 1; };
    const auto minor_row = [&](std::size_t i) {
      const T(&entries)[4] = m.rows[skipping(i, row)];
      return stage.lift(Vec3<T>{entries[skipping(0, column)], entries[skipping(1, column)],
                                entries[skipping(2, column)]});
    };

    const auto minor = dot(minor_row(0), cross(minor_row(1), minor_row(2)));
    return (row + column) % 2 == 0 ? minor : -minor;
  }
};

}  // namespace plumbline::kernels
