// Boxes against triangles and each other, by separating axes.
//
// Convex shapes that are apart stay apart when they are thickened a little. So a flat shape needs
// no axes but those that it would have if it were thickened along the coordinate axes.
#pragma once

#include <array>
#include <cstdint>
#include <plumbline/types.hpp>

#include "math/compiler.hpp"
#include "math/exact/stages.hpp"

namespace plumbline::kernels {

/// For a box {min, max} that is not empty, and that overlaps the triangle's bounds. Each of the ten
/// other axes needs only the corner of the box that reaches furthest toward the triangle.
///
/// Corners are looked up, and all axes are tried: no predictor can guess these signs.
struct TriangleBox3d {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static bool run(Stage& stage, const std::array<Vec3<T>, 3>& triangle,
                  const std::array<Vec3<T>, 2>& box) {
    const auto origin = stage.lift(triangle[0]);
    const auto normal = cross(stage.lift(triangle[1]) - origin, stage.lift(triangle[2]) - origin);
    const std::array rising{stage.sign(normal.x) >= 0, stage.sign(normal.y) >= 0,
                            stage.sign(normal.z) >= 0};

    const auto side_of = [&](bool highest) {
      const auto end = [&](std::size_t axis) -> auto& { return box[rising[axis] == highest]; };
      return stage.sign(dot(normal, stage.lift(Vec3<T>{end(0).x, end(1).y, end(2).z}) - origin));
    };
    int room = std::min(side_of(true), -side_of(false));

    PLUMBLINE_UNROLL(3)
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3<T>& from = triangle[i];
      const Vec3<T>& to = triangle[(i + 1) % 3];
      room |= room_inside_edge<1, 2>(stage, from, to, rising[0], box) |
              room_inside_edge<2, 0>(stage, from, to, rising[1], box) |
              room_inside_edge<0, 1>(stage, from, to, rising[2], box);
    }
    return room >= 0;
  }

 private:
  /// Seen in the plane of the axes U and V: -1 if the whole box is outside the edge. A triangle
  /// that has no area there has edges in both directions, and may be said to turn either way.
  template <std::size_t U, std::size_t V, class Stage, class T>
  static int room_inside_edge(Stage& stage, const Vec3<T>& from, const Vec3<T>& to, bool turns_left,
                              const std::array<Vec3<T>, 2>& box) {
    constexpr std::array axes{&Vec3<T>::x, &Vec3<T>::y, &Vec3<T>::z};
    Vec3<T> innermost = box[0];
    innermost.*axes[U] = box[(to.*axes[V] < from.*axes[V]) == turns_left].*axes[U];
    innermost.*axes[V] = box[(to.*axes[U] > from.*axes[U]) == turns_left].*axes[V];

    const auto step = [&](const Vec3<T>& p) {
      const auto whole = stage.lift(p) - stage.lift(from);
      return exact::V2{whole[U], whole[V]};
    };
    return stage.sign(cross(step(to), step(innermost))) * (2 * static_cast<int>(turns_left) - 1);
  }
};

/// The boxes meet if the step between their centres is a sum of the six half-edges, each times a
/// number from -1 to 1. Those sums fill a solid whose faces each lie along two of the half-edges.
struct BoxBox3d {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class Stage, class T>
  static bool run(Stage& stage, const Vec3<T>& center1, const Vec3<T>& center2,
                  const std::array<Vec3<T>, 6>& half_edges) {
    const auto offset = stage.lift(center2) - stage.lift(center1);
    bool is_solid = false;
    for (const auto& face : faces) {
      const auto edge = [&](std::size_t i) { return stage.lift(half_edges[face[i]]); };
      const auto normal = cross(edge(0), edge(1));
      const auto shadow = [&](const auto& v) { return absolute(dot(normal, v)); };
      const auto reach = (shadow(edge(2)) + shadow(edge(3))) + (shadow(edge(4)) + shadow(edge(5)));
      if (stage.sign(shadow(offset) - reach) > 0) {
        return false;
      }
      is_solid = is_solid || surely_nonzero(reach);
    }
    return is_solid || meet_if_flat(stage, offset, half_edges);
  }

 private:
  /// The two half-edges along a face, then the four others. The boxes' own faces come first, since
  /// they part most boxes.
  static constexpr std::array<std::array<std::uint8_t, 6>, 15> faces{{
      {0, 1, 2, 3, 4, 5},
      {0, 2, 1, 3, 4, 5},
      {1, 2, 0, 3, 4, 5},
      {3, 4, 0, 1, 2, 5},
      {3, 5, 0, 1, 2, 4},
      {4, 5, 0, 1, 2, 3},
      {0, 3, 1, 2, 4, 5},
      {0, 4, 1, 2, 3, 5},
      {0, 5, 1, 2, 3, 4},
      {1, 3, 0, 2, 4, 5},
      {1, 4, 0, 2, 3, 5},
      {1, 5, 0, 2, 3, 4},
      {2, 3, 0, 1, 4, 5},
      {2, 4, 0, 1, 3, 5},
      {2, 5, 0, 1, 3, 4},
  }};

  /// Tries the coordinate axes, and their cross products with each half-edge.
  template <class Stage, class Offset, class T>
  static bool meet_if_flat(Stage& stage, const Offset& offset,
                           const std::array<Vec3<T>, 6>& half_edges) {
    const auto edge = [&](std::size_t i) { return stage.lift(half_edges[i]); };
    const auto separates = [&](const auto& project) {
      const auto shadow = [&](std::size_t i) { return absolute(project(edge(i))); };
      const auto reach = (shadow(0) + shadow(1) + shadow(2)) + (shadow(3) + shadow(4) + shadow(5));
      return stage.sign(absolute(project(offset)) - reach) > 0;
    };

    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t u = (axis + 1) % 3;
      const std::size_t v = (axis + 2) % 3;
      if (separates([&](const auto& p) { return p[axis]; })) {
        return false;
      }
      for (std::size_t i = 0; i < half_edges.size(); ++i) {
        const auto along = edge(i);
        if (separates([&](const auto& p) { return along[u] * p[v] - along[v] * p[u]; })) {
          return false;
        }
      }
    }
    return true;
  }
};

}  // namespace plumbline::kernels
