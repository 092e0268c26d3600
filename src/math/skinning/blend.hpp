// The exact kernels of skinning. Weights stay as given, since no direction or sign needs their sum.
#pragma once

#include "math/exact/running_error.hpp"
#include "math/exact/stages.hpp"
#include "math/skinning/vertex.hpp"

namespace plumbline::skinning {

template <class Stage, class T>
auto column(const Mat4<T>& matrix, std::size_t j) {
  return Stage::lift(Vec3<T>{matrix.rows[0][j], matrix.rows[1][j], matrix.rows[2][j]});
}

template <class Stage, class T, class N>
auto linear_part_times(const Mat4<T>& matrix, const exact::V3<N>& v) {
  return column<Stage>(matrix, 0) * v.x + column<Stage>(matrix, 1) * v.y +
         column<Stage>(matrix, 2) * v.z;
}

/// Column j of the weighted sum of the bones.
template <class Stage, class T>
auto blended_column(const Vertex<T>& vertex, std::size_t j) {
  auto sum = column<Stage>(vertex.bone(0), j) * Stage::lift(vertex.weights[0]);
  for (std::size_t i = 1; i < vertex.weights.size(); ++i) {
    if (vertex.weights[i] != 0) {
      sum = sum + column<Stage>(vertex.bone(i), j) * Stage::lift(vertex.weights[i]);
    }
  }
  return sum;
}

struct Position {
  static constexpr int degree = 4;

  template <class T>
  struct Result {
    Kind kind;
    Vec3<T> point;
  };

  template <class Stage, class T>
  static Result<T> run(Stage& stage, const Vertex<T>& vertex) {
    const auto p = stage.lift(vertex.position);
    const auto model = blended_column<Stage>(vertex, 0) * p.x +
                       blended_column<Stage>(vertex, 1) * p.y +
                       blended_column<Stage>(vertex, 2) * p.z + blended_column<Stage>(vertex, 3);

    auto total = stage.lift(T{0}) + stage.lift(T{0});
    for (const T weight : vertex.weights) {
      total = total + stage.lift(weight);
    }

    const auto world = linear_part_times<Stage>(vertex.object_to_world, model) +
                       column<Stage>(vertex.object_to_world, 3) * total;
    return {Kind::ok, stage.point(world, total)};
  }
};

/// With A the blended world matrix's linear part, whose entries have degree 3.
struct Frame {
  static constexpr int degree = 11;

  struct Result {
    int orientation;           ///< The sign of det A.
    exact::V3<double> normal;  ///< Along cof(A) n, which is det A times the inverse transpose's.
    exact::V3<double> across;  ///< Along normal x A t.
  };

  template <class Stage, class T>
  static Result run(Stage& stage, const Vertex<T>& vertex) {
    const auto axis = [&](std::size_t j) {
      return linear_part_times<Stage>(vertex.object_to_world, blended_column<Stage>(vertex, j));
    };
    const auto x = axis(0);
    const auto y = axis(1);
    const auto z = axis(2);
    const auto n = stage.lift(vertex.normal);
    const auto t = stage.lift(vertex.tangent);

    const auto yz = cross(y, z);
    const auto normal = yz * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
    return {stage.sign(dot(x, yz)), stage.direction(normal),
            stage.direction(cross(normal, x * t.x + y * t.y + z * t.z))};
  }
};

/// Keeps the operations that an error bound passes through below what bound_slack covers.
inline constexpr std::size_t most_inexact_influences = std::size_t{1} << 15;
static_assert(4 * most_inexact_influences <= exact::most_running_steps, "Frame has three columns");

/// Only the bones in use count.
template <class T>
exact::Extent<T> extent_of(const Vertex<T>& vertex) {
  exact::Extent<T> extent(vertex.position, vertex.normal, vertex.tangent, vertex.weights,
                          vertex.object_to_world);
  for (std::size_t i = 0; i < vertex.joints.size(); ++i) {
    extent.add(vertex.bone(i));
  }
  return extent;
}

/// exact::staged for a valid vertex, with a first stage whose numbers can be summed in a loop.
template <class Kernel, class T>
auto staged(const Vertex<T>& vertex) {
  using Answer = exact::Staged<decltype(exact::attempt_big<Kernel, T>(vertex))>;

  if (vertex.weights.size() <= most_inexact_influences) {
    if constexpr (std::is_same_v<T, float>) {
      if (const auto result = exact::attempt<Kernel, T, exact::Running>(vertex)) {
        return Answer{*result, exact::StageName::plain};
      }
    }
    if (extent_of(vertex).template safe<Kernel::degree>()) {
      if (const auto result = exact::attempt<Kernel, T, exact::WideInput>(vertex)) {
        return Answer{*result, exact::StageName::wide};
      }
    }
  }
  return Answer{exact::attempt_big<Kernel, T>(vertex), exact::StageName::big};
}

}  // namespace plumbline::skinning
