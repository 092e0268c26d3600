// Whether two triangles meet, from the signs of determinants alone.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include "math/exact/vector.hpp"
#include "math/kernels/common.hpp"
#include "math/kernels/planes.hpp"

namespace plumbline::kernels {

/// For triangles whose bounds overlap.
///
/// Triangles in planes that cross each have an interval on the planes' common line. Guigue and
/// Devillers compare the ends of those intervals by two determinants, without finding them.
struct TriangleTriangle3d {
  static constexpr int degree = 3;
  static constexpr bool homogeneous = true;

  template <class T>
  using Corners = std::array<Vec3<T>, 3>;

  template <class Stage, class T>
  static bool run(Stage& stage, const Corners<T>& one, const Corners<T>& two) {
    const Split first = split_by_plane(stage, one, two);
    const Split second = split_by_plane(stage, two, one);
    if (first.place != Place::across || second.place != Place::across) {
      if (first.place == Place::aside || second.place == Place::aside) {
        return false;
      }
      if (first.place == second.place) {
        return meet_within_planes(stage, one, two);
      }

      // The one that is across has no area, and so has every point in its "plane".
      const bool first_is_segment = first.place == Place::across;
      const Corners<T> segment = first_is_segment ? from_lone_corner(one, first, false)
                                                  : from_lone_corner(two, second, false);
      return line_pierces(stage, segment[0], segment[1], first_is_segment ? two : one);
    }

    // Each is turned over if need be, so that the other's lone corner is above it.
    const auto [p1, q1, r1] = from_lone_corner(one, first, second.lone_is_below);
    const auto [p2, q2, r2] = from_lone_corner(two, second, first.lone_is_below);
    return std::max(SideOfPlane::run(stage, p1, q1, p2, q2),
                    SideOfPlane::run(stage, p1, r1, r2, p2)) <= 0;
  }

 private:
  enum class Place : std::uint8_t { aside, within, across };

  /// How a triangle lies to a plane. If it reaches across or touches, one corner is on a higher or
  /// a lower side than both others, and the two edges from it meet the plane in one point each.
  struct Split {
    Place place;
    std::uint8_t lone_corner;
    bool lone_is_below;
  };

  static constexpr Split split_of(const std::array<int, 3>& sides) {
    for (std::uint8_t i = 0; i < 3; ++i) {
      const int next = sides[(i + 1) % 3];
      const int last = sides[(i + 2) % 3];
      if (sides[i] > std::max(next, last) || sides[i] < std::min(next, last)) {
        return {Place::across, i, sides[i] < next};
      }
    }
    return {sides[0] == 0 ? Place::within : Place::aside, 0, false};
  }

  /// Looked up, not branched on: no predictor can guess these signs.
  template <class Stage, class T>
  static Split split_by_plane(Stage& stage, const Corners<T>& corners, const Corners<T>& plane) {
    static constexpr std::array<Split, 27> splits = [] {
      std::array<Split, 27> all{};
      for (int i = 0; i < 27; ++i) {
        all[i] = split_of({i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1});
      }
      return all;
    }();

    const auto origin = stage.lift(plane[0]);
    const auto normal = cross(stage.lift(plane[1]) - origin, stage.lift(plane[2]) - origin);
    const auto side_of = [&](const Vec3<T>& p) {
      return stage.sign(dot(normal, stage.lift(p) - origin));
    };
    return splits[13 + 9 * side_of(corners[0]) + 3 * side_of(corners[1]) + side_of(corners[2])];
  }

  template <class T>
  static Corners<T> from_lone_corner(const Corners<T>& corners, Split split, bool reversed) {
    static constexpr std::array<std::uint8_t, 5> around{0, 1, 2, 0, 1};
    const std::size_t lone = split.lone_corner;
    const auto turn = static_cast<std::size_t>(reversed);
    return {corners[lone], corners[around[lone + 1 + turn]], corners[around[lone + 2 - turn]]};
  }

  /// For a line that meets the triangle's plane in one point.
  template <class Stage, class T>
  static bool line_pierces(Stage& stage, const Vec3<T>& p, const Vec3<T>& q,
                           const Corners<T>& triangle) {
    int least = 0;
    int greatest = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const int passes = SideOfPlane::run(stage, p, q, triangle[i], triangle[(i + 1) % 3]);
      least = std::min(least, passes);
      greatest = std::max(greatest, passes);
    }
    return least == 0 || greatest == 0;
  }

  /// Either they are coplanar, or neither has an area. Shapes in one plane meet if their shadows
  /// along all three axes do, and a shadow with an area decides that alone.
  template <class Stage, class T>
  static bool meet_within_planes(Stage& stage, const Corners<T>& one, const Corners<T>& two) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      bool has_area = false;
      for (const auto& [own, other] : {std::tie(one, two), std::tie(two, one)}) {
        const int turn = turn_along(stage, axis, own[0], own[1], own[2]);
        if (is_outside_an_edge(stage, axis, own, turn < 0 ? 1 : -1, other)) {
          return false;
        }
        has_area = has_area || turn != 0;
      }
      if (has_area) {
        return true;
      }
    }

    // Skew segments can cross in every shadow.
    const auto other_end = [](const Corners<T>& t) { return same(t[0], t[1]) ? t[2] : t[1]; };
    return SideOfPlane::run(stage, one[0], other_end(one), two[0], other_end(two)) == 0;
  }

  /// As orient_2d, of the shadows along an axis.
  template <class Stage, class T>
  static int turn_along(Stage& stage, std::size_t axis, const Vec3<T>& a, const Vec3<T>& b,
                        const Vec3<T>& c) {
    const auto shadow = [&](const Vec3<T>& p) {
      const auto lifted = stage.lift(p);
      return exact::V2{lifted[(axis + 1) % 3], lifted[(axis + 2) % 3]};
    };
    return stage.sign(cross(shadow(a) - shadow(c), shadow(b) - shadow(c)));
  }

  /// A shadow with no area has edges in both directions, so either sign serves as its `outside`.
  template <class Stage, class T>
  static bool is_outside_an_edge(Stage& stage, std::size_t axis, const Corners<T>& own, int outside,
                                 const Corners<T>& other) {
    for (std::size_t i = 0; i < 3; ++i) {
      std::size_t beyond = 0;
      while (beyond < 3 &&
             turn_along(stage, axis, own[i], own[(i + 1) % 3], other[beyond]) == outside) {
        ++beyond;
      }
      if (beyond == 3) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace plumbline::kernels
