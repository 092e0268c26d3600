// How far apart the convex hulls of two lists of points are, or how deep they overlap, exactly.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::closest {

/// It works on the set of all differences between a point of one hull and a point of the other.
/// That set is convex, and holds the origin if the hulls touch.
class HullGap {
 public:
  /// Neither list is empty, and both must outlive this.
  HullGap(std::span<const V3> one, std::span<const V3> two);

  [[nodiscard]] bool touching() const { return is_zero(nearest_.sum); }
  [[nodiscard]] Ratio squared_distance() const;
  [[nodiscard]] Number distance() const { return std::sqrt(squared_distance().approximate()); }

  /// A pair at that distance. For hulls that touch, they are the same point.
  [[nodiscard]] std::array<Ratio, 3> point1() const;
  [[nodiscard]] std::array<Ratio, 3> point2() const;

  /// For hulls that are apart: whether they face each other with parallel edges or faces.
  [[nodiscard]] bool has_parallel_features() const;

  /// For hulls that touch: whether they still do after any small move.
  [[nodiscard]] bool overlap() const { return depth_beyond(0) > 0; }

  /// For hulls that touch: the shortest move that brings them to the point of parting.
  [[nodiscard]] Number depth() const {
    return depth_beyond(std::numeric_limits<Number>::infinity());
  }

  /// `at` is the first point less the second.
  struct Corner {
    const V3* one;
    const V3* two;
    Vector<3> at;
  };

  /// The point sum / total, which is a mean of the corners with positive weights.
  struct Blend {
    std::vector<Corner> corners;
    std::vector<Exact> weights;
    Vector<3> sum;
    Exact total;
  };

 private:
  [[nodiscard]] Corner furthest(const Vector<3>& direction) const;
  [[nodiscard]] std::array<Ratio, 3> blended(const V3* Corner::*which) const;
  [[nodiscard]] std::optional<std::vector<Vector<3>>> tetrahedron() const;

  /// The depth, or a lower bound on it that is above `enough`.
  [[nodiscard]] Number depth_beyond(Number enough) const;

  std::span<const V3> one_, two_;
  Blend nearest_;
};

}  // namespace plumbline::properties::closest
