// The distance is found by the method of Gilbert, Johnson and Keerthi, and the depth by expanding a
// polytope. In exact numbers neither needs a tolerance, and each step is a strict gain, so both
// end.

#include "properties/geometry/closest/hull_gap.hpp"

namespace plumbline::properties::closest {
namespace {

using Corner = HullGap::Corner;
using Blend = HullGap::Blend;

/// The error of a height in long doubles, over the sum of its terms' sizes. The direction is within
/// 2^-63, and three roundings add 2^-64 each; this is over three times their sum.
constexpr Number height_error = 0x1p-60L;

Vector<3> opposite(const Vector<3>& v) { return {-v[0], -v[1], -v[2]}; }

/// Calls `visit` on each point that may be the furthest along `direction`.
template <class Visit>
void for_outermost(std::span<const V3> points, const Vector<3>& direction, const Visit& visit) {
  const V3 d = approximate(direction);
  const auto error = [&](V3 p) {
    return height_error * (std::fabs(d.x * p.x) + std::fabs(d.y * p.y) + std::fabs(d.z * p.z));
  };

  Number reached = -std::numeric_limits<Number>::infinity();
  for (const V3& point : points) {
    reached = std::max(reached, dot(d, point) - error(point));
  }
  for (const V3& point : points) {
    if (dot(d, point) + error(point) >= reached) {
      visit(point);
    }
  }
}

const V3* outermost(std::span<const V3> points, const Vector<3>& direction) {
  const V3* best = nullptr;
  for_outermost(points, direction, [&](const V3& point) {
    if (best == nullptr || dot(direction, exact(point) - exact(*best)).sign() > 0) {
      best = &point;
    }
  });
  return best;
}

/// The steps from one outermost point to the others. There are none at a corner.
std::vector<Vector<3>> feature_steps(std::span<const V3> points, const Vector<3>& direction) {
  const Vector<3> first = exact(*outermost(points, direction));
  std::vector<Vector<3>> steps;
  for_outermost(points, direction, [&](const V3& point) {
    Vector<3> step = exact(point) - first;
    if (!is_zero(step) && dot(direction, step).is_zero()) {
      steps.push_back(std::move(step));
    }
  });
  return steps;
}

/// Those of the point nearest the origin on the line, plane or space through 1 to 4 corners, which
/// are independent. Their sum is positive.
std::vector<Exact> weights_of(const std::vector<Corner>& corners) {
  const auto y = [&](std::size_t i) -> const Vector<3>& { return corners[i].at; };
  if (corners.size() == 1) {
    return {Exact::one()};
  }
  if (corners.size() == 2) {
    const Vector<3> edge = y(1) - y(0);
    return {dot(y(1), edge), -dot(y(0), edge)};
  }

  const std::array areas{cross(y(1), y(2)), cross(y(2), y(0)), cross(y(0), y(1))};
  if (corners.size() == 3) {
    const Vector<3> normal = areas[0] + areas[1] + areas[2];
    return {dot(normal, areas[0]), dot(normal, areas[1]), dot(normal, areas[2])};
  }

  std::vector volumes{dot(y(3), areas[0]), dot(y(3), areas[1]), dot(y(3), areas[2]),
                      -dot(y(0), areas[0])};
  if ((volumes[0] + volumes[1] + volumes[2] + volumes[3]).sign() < 0) {
    std::transform(volumes.begin(), volumes.end(), volumes.begin(), std::negate());
  }
  return volumes;
}

Blend blend_of(std::vector<Corner> corners, std::vector<Exact> weights) {
  Blend blend{std::move(corners), std::move(weights), {}, {}};
  for (std::size_t i = 0; i < blend.corners.size(); ++i) {
    blend.sum = blend.sum + blend.corners[i].at * blend.weights[i];
    blend.total = blend.total + blend.weights[i];
  }
  return blend;
}

/// Whether the corner is on the origin's side of the plane that faces the origin through the blend.
bool improves(const Corner& corner, const Blend& blend) {
  return dot(blend.sum, corner.at) * blend.total < dot(blend.sum, blend.sum);
}

/// The point of a simplex that is nearest the origin, if the last corner has a share in it. It is
/// inside, or else on a side that is opposite a corner with no positive weight.
std::optional<Blend> nearest_with_last(std::vector<Corner> corners) {
  std::vector<Exact> weights = weights_of(corners);
  if (std::all_of(weights.begin(), weights.end(), [](const Exact& w) { return w.sign() > 0; })) {
    return blend_of(std::move(corners), std::move(weights));
  }

  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    if (weights[i].sign() <= 0) {
      std::vector<Corner> side = corners;
      side.erase(side.begin() + static_cast<std::ptrdiff_t>(i));
      std::optional<Blend> blend = nearest_with_last(std::move(side));
      if (blend && !improves(corners[i], *blend)) {
        return blend;
      }
    }
  }
  return {};
}

/// A direction that is square to the line or plane through these 1 to 3 independent points.
Vector<3> across(const std::vector<Vector<3>>& points) {
  if (points.size() == 1) {
    return {1, 0, 0};
  }
  const Vector<3> edge = points[1] - points[0];
  if (points.size() == 3) {
    return cross(edge, points[2] - points[0]);
  }
  return cross(edge, edge[0].is_zero() ? Vector<3>{1, 0, 0} : Vector<3>{0, 1, 0});
}

/// A convex polytope that holds the origin, as triangles that run counter-clockwise from outside.
class Polytope {
 public:
  struct Facet {
    std::array<std::size_t, 3> corners;
    Vector<3> normal;
    Exact offset;
    Number distance;

    [[nodiscard]] bool is_below(const Vector<3>& point) const {
      return dot(normal, point) > offset;
    }
  };

  explicit Polytope(std::vector<Vector<3>> tetrahedron) : points_(std::move(tetrahedron)) {
    if (facet(0, 1, 2).is_below(points_[3])) {
      std::swap(points_[0], points_[1]);
    }
    facets_ = {facet(0, 1, 2), facet(1, 0, 3), facet(2, 1, 3), facet(0, 2, 3)};
  }

  [[nodiscard]] const Facet& nearest() const {
    return *std::ranges::min_element(facets_, {}, &Facet::distance);
  }

  /// The facets that see the point give way to a cone over their outline.
  void add(const Vector<3>& point) {
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    std::erase_if(facets_, [&](const Facet& old) {
      const bool seen = old.is_below(point);
      for (std::size_t i = 0; seen && i < 3; ++i) {
        edges.emplace_back(old.corners[i], old.corners[(i + 1) % 3]);
      }
      return seen;
    });

    points_.push_back(point);
    for (const auto& [from, to] : edges) {
      if (std::find(edges.begin(), edges.end(), std::pair(to, from)) == edges.end()) {
        facets_.push_back(facet(from, to, points_.size() - 1));
      }
    }
  }

 private:
  [[nodiscard]] Facet facet(std::size_t a, std::size_t b, std::size_t c) const {
    const Vector<3> normal = cross(points_[b] - points_[a], points_[c] - points_[a]);
    const Exact offset = dot(normal, points_[a]);
    return {{a, b, c}, normal, offset, offset.approximate() / norm(normal)};
  }

  std::vector<Vector<3>> points_;
  std::vector<Facet> facets_;
};

}  // namespace

/// It ends with its own proof: the blend is in the set, and a plane through it bounds the set.
HullGap::HullGap(std::span<const V3> one, std::span<const V3> two)
    : one_(one),
      two_(two),
      nearest_(blend_of({furthest(exact(two.front()) - exact(one.front()))}, {Exact::one()})) {
  while (!touching()) {
    Corner next = furthest(opposite(nearest_.sum));
    if (!improves(next, nearest_)) {
      break;
    }
    nearest_.corners.push_back(std::move(next));
    nearest_ = nearest_with_last(std::move(nearest_.corners)).value();
  }
}

HullGap::Corner HullGap::furthest(const Vector<3>& direction) const {
  const V3* one = outermost(one_, direction);
  const V3* two = outermost(two_, opposite(direction));
  return {one, two, exact(*one) - exact(*two)};
}

Ratio HullGap::squared_distance() const {
  return {dot(nearest_.sum, nearest_.sum), nearest_.total * nearest_.total};
}

std::array<Ratio, 3> HullGap::point1() const { return blended(&Corner::one); }
std::array<Ratio, 3> HullGap::point2() const { return blended(&Corner::two); }

std::array<Ratio, 3> HullGap::blended(const V3* Corner::*which) const {
  Vector<3> sum;
  for (std::size_t i = 0; i < nearest_.corners.size(); ++i) {
    sum = sum + exact(*(nearest_.corners[i].*which)) * nearest_.weights[i];
  }
  return {Ratio(sum[0], nearest_.total), Ratio(sum[1], nearest_.total),
          Ratio(sum[2], nearest_.total)};
}

bool HullGap::has_parallel_features() const {
  const std::vector<Vector<3>> one = feature_steps(one_, opposite(nearest_.sum));
  const std::vector<Vector<3>> two = feature_steps(two_, nearest_.sum);
  if (one.empty() || two.empty()) {
    return false;
  }

  const auto is_edge = [](const std::vector<Vector<3>>& steps) {
    return std::all_of(steps.begin(), steps.end(),
                       [&](const Vector<3>& step) { return is_zero(cross(step, steps.front())); });
  };
  return !is_edge(one) || !is_edge(two) || is_zero(cross(one.front(), two.front()));
}

/// Four corners of the set, with a volume that holds the origin. Empty if a plane through the
/// origin turns out to bound the set.
std::optional<std::vector<Vector<3>>> HullGap::tetrahedron() const {
  std::vector<Vector<3>> points;
  points.reserve(4);
  for (const Corner& corner : nearest_.corners) {
    points.push_back(corner.at);
  }
  while (points.size() < 4) {
    const Vector<3> direction = across(points);
    points.push_back(furthest(direction).at);
    if (dot(direction, points.back()).is_zero()) {
      return {};
    }
  }
  return points;
}

Number HullGap::depth_beyond(Number enough) const {
  std::optional<std::vector<Vector<3>>> start = tetrahedron();
  if (!start) {
    return 0;
  }

  Polytope inner(std::move(*start));
  while (inner.nearest().distance <= enough) {
    const Vector<3> next = furthest(inner.nearest().normal).at;
    if (!inner.nearest().is_below(next)) {
      break;
    }
    inner.add(next);
  }
  return inner.nearest().distance;
}

}  // namespace plumbline::properties::closest
