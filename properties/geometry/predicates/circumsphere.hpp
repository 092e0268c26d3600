// What incircle_2d and insphere_3d share. Their points are a simplex, which is a triangle or a
// tetrahedron, and then the point to test.
#pragma once

#include "properties/common.hpp"

namespace plumbline::properties::circumsphere {

struct Determinants {
  /// The simplex's signed area or volume, and the determinant whose sign is the answer.
  Exact simplex, lifted;
};

/// `measures[i]` is the signed area or volume of the points other than point i, in their order.
/// The determinant of the points lifted onto a paraboloid is expanded along the lifts.
template <std::size_t N>
Determinants determinants_of(const std::array<Vector<N>, N + 2>& points,
                             const std::array<Exact, N + 2>& measures) {
  Exact sum;
  for (std::size_t i = 0; i < points.size(); ++i) {
    sum = Exact() - sum - dot(points[i], points[i]) * measures[i];
  }
  return {measures.back(), sum};
}

inline constexpr InputClass equal_points{"equal_points", "two equal points"};

/// What an operation calls a simplex with no area or volume, a point on the sphere, and otherwise a
/// simplex of negative or positive orientation.
struct Classes {
  InputClass flat, on_sphere, negative, positive;
};

template <class V, std::size_t Count>
Answer<ops::SignOut<Expected>> answer_for(const std::array<V, Count>& points,
                                          const Determinants& found, const Classes& classes) {
  const int sign = found.lifted.sign();
  for (auto point = points.begin(); point != points.end(); ++point) {
    if (std::any_of(points.begin(), point, [&](V other) { return other == *point; })) {
      return {equal_points, {sign}};
    }
  }
  if (found.simplex.is_zero()) {
    return {classes.flat, {sign}};
  }
  if (sign == 0) {
    return {classes.on_sphere, {sign}};
  }
  return {found.simplex.sign() < 0 ? classes.negative : classes.positive, {sign}};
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
