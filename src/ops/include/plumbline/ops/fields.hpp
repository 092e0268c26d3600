// Private: what is known of a field of an operation's input or output. C++17.
//
// A struct lists its members in `fields(visit)`, as visit(name, role, member[, sizes]). The shape
// follows from the member's type, and reading, writing, scaling, nudging and shrinking from the
// role.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <plumbline/types.hpp>
#include <string_view>
#include <type_traits>
#include <vector>

namespace plumbline::ops {

enum class Type : std::uint8_t { f32, f64, i32, i64 };

template <class T>
constexpr Type type_of() {
  if constexpr (std::is_integral_v<T>) {
    return sizeof(T) == 4 ? Type::i32 : Type::i64;
  } else {
    return sizeof(T) == 4 ? Type::f32 : Type::f64;
  }
}

enum class Role : std::uint8_t {
  point,            ///< Moves and scales with the scene.
  vector,           ///< Scales with the scene.
  length,           ///< Like a vector, but each number stands alone.
  plane,            ///< A direction, then an offset that follows the scene.
  homogeneous,      ///< A vector, then w.
  transform,        ///< A homogeneous matrix, whose last column is a vector.
  direction,        ///< Of any length.
  axis,             ///< A direction that most libraries want at unit length.
  tangent,          ///< An axis, then its handedness.
  quaternion,       ///< Of any length.
  rotation,         ///< A unit quaternion. As an output, q and -q are the same.
  rotation_matrix,  ///< Orthonormal, 3x3.
  matrix,           ///< A transform if it is 4x4, and otherwise only a linear part.
  scale,            ///< A factor for each axis.
  angle,
  parameter,
  weight,
  integer,  ///< An index or a count.
  sign,
  flag,
  kind,
  numbers,     ///< An output of unknown meaning, whose numbers are judged together.
  area,        ///< An output that scales with the square of the scene.
  ring_sizes,  ///< How many points of the field before it are in each ring. See rings.hpp.
};

constexpr bool is_integer(Type type) { return type == Type::i32 || type == Type::i64; }

/// The type of the numbers that have this role in a case of this type.
constexpr Type type_of(Role role, Type type) {
  if (role == Role::integer || role == Role::sign || role == Role::flag || role == Role::kind ||
      role == Role::ring_sizes) {
    return Type::i32;
  }
  return role == Role::parameter && is_integer(type) ? Type::f64 : type;
}

/// What a reply has for a sign where the determinant was a NaN.
inline constexpr int not_a_sign = 0x7FC0;

inline constexpr std::size_t max_rank = 3;
inline constexpr std::size_t max_fields = 8;
inline constexpr std::uint32_t max_list = 100'000;

/// The lengths that one level of nested arrays may have.
struct Sizes {
  std::uint32_t min = 0;
  std::uint32_t max = max_list;
};

/// Outermost level first.
using Limits = std::array<Sizes, max_rank>;

/// How a member nests. `each` visits its parts in order, and `size` is 0 for a list.
template <class X>
struct Nesting {
  static constexpr bool is_number = true;
};

template <class P, std::uint32_t Size>
struct Nested {
  using Part = P;
  static constexpr bool is_number = false;
  static constexpr std::uint32_t size = Size;

  template <class Range, class Visit>
  static void each(Range& range, Visit&& visit) {
    for (auto& part : range) {
      visit(part);
    }
  }
};

template <class X>
struct Nesting<std::vector<X>> : Nested<X, 0> {};

template <class X, std::size_t N>
struct Nesting<std::array<X, N>> : Nested<X, N> {};

template <class X, std::size_t N>
struct Nesting<X[N]> : Nested<X, N> {};

template <class T, std::size_t N>
struct Nesting<Mat<T, N>> : Nested<T[N], N> {
  template <class M, class Visit>
  static void each(M& matrix, Visit&& visit) {
    Nested<T[N], N>::each(matrix.rows, visit);
  }
};

template <class T, std::uint32_t Size>
struct NamedComponents : Nested<T, Size> {
  template <class V, class Visit>
  static void each(V& v, Visit&& visit) {
    visit(v.x);
    visit(v.y);
    if constexpr (Size > 2) {
      visit(v.z);
    }
    if constexpr (Size > 3) {
      visit(v.w);
    }
  }
};

template <class T>
struct Nesting<Vec2<T>> : NamedComponents<T, 2> {};

template <class T>
struct Nesting<Vec3<T>> : NamedComponents<T, 3> {};

template <class T>
struct Nesting<Vec4<T>> : NamedComponents<T, 4> {};

template <class T>
struct Nesting<Quat<T>> : NamedComponents<T, 4> {};

template <class T>
struct Nesting<Plane<T>> : Nested<T, 4> {
  template <class P, class Visit>
  static void each(P& plane, Visit&& visit) {
    Nesting<Vec3<T>>::each(plane.normal, visit);
    visit(plane.d);
  }
};

/// These treat a member alike whether or not it is a std::optional.
template <class X>
const X* if_present(const X& member) {
  return &member;
}

template <class X>
const X* if_present(const std::optional<X>& member) {
  return member ? &*member : nullptr;
}

template <class X>
X& made_present(X& member) {
  return member;
}

template <class X>
X& made_present(std::optional<X>& member) {
  return member.emplace();
}

}  // namespace plumbline::ops
