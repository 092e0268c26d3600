// Eigen's vectors, quaternions, planes and square matrices of fixed size as arguments and results:
// see user_types.hpp. Any expression of such a size, such as `a + b` or `v.head<3>()`, is an
// argument too. For an Eigen::Transform, pass its matrix().
//
// Lists may hold vectors, quaternions and planes, and matrices only if they are Eigen::RowMajor.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <plumbline/user_types.hpp>

namespace plumbline {
namespace detail {

/// Only declared, to ask whether a class derives from some instance of `Base`.
template <template <class> class Base, class Derived>
void derives_from(const Base<Derived>*);

template <template <class> class Base, class X>
using IfDerivedFrom = decltype(detail::derives_from<Base>(std::declval<X*>()));

template <class X>
inline constexpr bool is_eigen_vector =
    X::IsVectorAtCompileTime != 0 && X::SizeAtCompileTime >= 2 && X::SizeAtCompileTime <= 4;

template <class X>
inline constexpr bool is_eigen_square = X::RowsAtCompileTime == X::ColsAtCompileTime &&
                                        (X::RowsAtCompileTime == 3 || X::RowsAtCompileTime == 4);

/// Whether X holds its numbers itself, unlike an expression or a map.
template <class X>
inline constexpr bool is_eigen_plain = std::is_same_v<X, typename X::PlainObject>;

template <class X>
struct EigenVector {
  using T = typename X::Scalar;
  static constexpr int size = X::SizeAtCompileTime;
  using Value =
      std::conditional_t<size == 2, Vec2<T>, std::conditional_t<size == 3, Vec3<T>, Vec4<T>>>;

  static constexpr bool same_layout = is_eigen_plain<X>;

  static Value read(const X& expression) {
    const auto& v = expression.eval();
    if constexpr (size == 2) {
      return {v[0], v[1]};
    } else if constexpr (size == 3) {
      return {v[0], v[1], v[2]};
    } else {
      return {v[0], v[1], v[2], v[3]};
    }
  }

  template <class Plain = X, class = std::enable_if_t<is_eigen_plain<Plain>>>
  static Plain make(const Value& v) {
    if constexpr (size == 2) {
      return Plain(v.x, v.y);
    } else if constexpr (size == 3) {
      return Plain(v.x, v.y, v.z);
    } else {
      return Plain(v.x, v.y, v.z, v.w);
    }
  }
};

template <class X>
struct EigenSquare {
  using T = typename X::Scalar;
  static constexpr int size = X::RowsAtCompileTime;
  using Value = Mat<T, static_cast<std::size_t>(size)>;

  static constexpr bool same_layout = is_eigen_plain<X> && X::IsRowMajor != 0;

  static Value read(const X& expression) {
    const auto& matrix = expression.eval();
    Value value;
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < size; ++j) {
        value.rows[i][j] = matrix(i, j);
      }
    }
    return value;
  }

  template <class Plain = X, class = std::enable_if_t<is_eigen_plain<Plain>>>
  static Plain make(const Value& value) {
    Plain matrix;
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j < size; ++j) {
        matrix(i, j) = value.rows[i][j];
      }
    }
    return matrix;
  }
};

struct NoUserType {};

}  // namespace detail

template <class X>
struct UserType<X, detail::IfDerivedFrom<Eigen::MatrixBase, X>>
    : std::conditional_t<detail::is_eigen_vector<X>, detail::EigenVector<X>,
                         std::conditional_t<detail::is_eigen_square<X>, detail::EigenSquare<X>,
                                            detail::NoUserType>> {};

/// Eigen stores w last, though its constructor takes it first.
template <class T, int Options>
struct UserType<Eigen::Quaternion<T, Options>> {
  static constexpr bool same_layout = true;

  static Quat<T> read(const Eigen::Quaternion<T, Options>& q) {
    return {q.x(), q.y(), q.z(), q.w()};
  }
  static Eigen::Quaternion<T, Options> make(const Quat<T>& q) { return {q.w, q.x, q.y, q.z}; }
};

/// A map of a quaternion.
template <class X>
struct UserType<Eigen::Map<X>, detail::IfDerivedFrom<Eigen::QuaternionBase, X>> {
  static Quat<typename X::Scalar> read(const Eigen::Map<X>& q) {
    return {q.x(), q.y(), q.z(), q.w()};
  }
};

template <class T, int Options>
struct UserType<Eigen::Hyperplane<T, 3, Options>> {
  using Yours = Eigen::Hyperplane<T, 3, Options>;

  static constexpr bool same_layout = true;

  static Plane<T> read(const Yours& plane) {
    const auto& numbers = plane.coeffs();
    return {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
  }

  static Yours make(const Plane<T>& plane) {
    return {typename Yours::VectorType(plane.normal.x, plane.normal.y, plane.normal.z), plane.d};
  }
};

}  // namespace plumbline
