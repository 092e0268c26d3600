// What incircle_2d and insphere_3d share. Their points are a simplex, and then the point in
// question.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::circumsphere {

/// `measures[i]` is the signed area or volume of the points other than point i, in their order.
/// This is the determinant of the points lifted onto a paraboloid, expanded along the lifts.
template <std::size_t N>
Exact lifted_determinant(const std::array<Vector<N>, N + 2>& points,
                         const std::array<Exact, N + 2>& measures) {
  Exact sum;
  for (std::size_t i = 0; i < points.size(); ++i) {
    sum = Exact() - sum - dot(points[i], points[i]) * measures[i];
  }
  return sum;
}

template <class V, std::size_t Count>
bool has_equal_points(const std::array<V, Count>& points) {
  for (auto point = points.begin(); point != points.end(); ++point) {
    if (std::any_of(points.begin(), point, [&](V other) { return other == *point; })) {
      return true;
    }
  }
  return false;
}

/// For whole numbers: whether a float holds every term of the usual determinant, whichever point
/// is subtracted from the others. It has `terms` products of one lift and a step along each axis.
template <class V, std::size_t Count>
bool fits_a_float(const std::array<V, Count>& points, Number terms) {
  Number product = terms;
  Number lift = 0;
  for (std::size_t axis = 0; axis + 2 < Count; ++axis) {
    const auto coordinate = [axis](const V& point) { return components(point)[axis]; };
    const auto [low, high] = std::ranges::minmax(points, {}, coordinate);
    const Number spread = coordinate(high) - coordinate(low);
    product *= spread;
    lift += spread * spread;
  }
  return product * lift <= std::ldexp(1.0L, std::numeric_limits<float>::digits);
}

/// The first `Count` of the points, in any order.
template <std::size_t Count, class V>
std::array<V, Count> some_of(Draw& draw, std::vector<V> points) {
  draw.shuffle(points);
  std::array<V, Count> chosen{};
  std::copy_n(points.begin(), Count, chosen.begin());
  return chosen;
}

/// How far apart the directions from the centre are, for points on a sphere: anywhere, on a small
/// patch of it, or some of them in a cluster.
enum class Spacing : std::uint8_t { wide, patch, cluster };

/// Points on a sphere, to rounding, but for one that is off it by `excess` of the radius.
/// `direction` draws a unit vector.
template <std::size_t Count, class V, class Direction>
std::array<V, Count> around(Draw& draw, V start, Direction direction, Spacing spacing,
                            Number excess) {
  constexpr int count = Count;
  const Number angle = std::ldexp(1.0L, -draw.integer(2, digits_of(draw.type()) / 2));
  const int in_cluster = spacing == Spacing::cluster ? draw.integer(2, count - 1) : 0;
  const int close = spacing == Spacing::patch ? count : in_cluster;
  const Number size = std::max(size_of(start), 1.0L) * draw.real(0.25L, 1);
  const Number radius = spacing == Spacing::patch ? size / angle : size;

  // Steps from a pole of the unit sphere. A short one is not found as a difference, which cancels.
  const V pole = direction(draw);
  std::array<V, Count> points{};
  for (int i = 0; i < count; ++i) {
    const V away = direction(draw);
    const V aside = (away - pole * dot(away, pole)) * (angle * draw.real(0.25L, 1));
    const Number drop = dot(aside, aside) / (1 + std::sqrt(1 - dot(aside, aside)));
    points[i] = i < close ? aside - pole * drop : away - pole;
  }
  V& stray = points[draw.index(Count)];
  stray = stray + (stray + pole) * excess;

  for (V& point : points) {
    point = start + point * radius;
  }
  draw.shuffle(points);
  return points;
}

}  // namespace plumbline::properties::circumsphere
