// What the tests of triangles and boxes share: their margins, and triangles that rest on a plane.
//
// An ulp lifts one flat shape off another in the same plane, so under `stable` a missed overlap of
// such shapes is a finding only on small whole numbers.
#pragma once

#include "oracle/convex.hpp"
#include "properties/geometry/placement.hpp"

namespace plumbline::properties::collision {

using oracle::Convex;
using Triangle = std::array<V3, 3>;

inline Convex shape_of(const Triangle& t) { return {{exact(t[0]), exact(t[1]), exact(t[2])}}; }

inline Vector<3> normal_of(const Convex& triangle) {
  const std::vector<Vector<3>>& p = triangle.points;
  return cross(p[1] - p[0], p[2] - p[0]);
}

/// The gap between shapes that are apart, or minus the depth of those that meet.
inline Number clearance(const Convex& one, const Convex& two) {
  return oracle::widest_separation(one, two).width();
}

/// Whether each reply has the `hit` of `out`. The relation does not apply if one is missing.
template <class... Replies>
Holds all_agree(const ops::HitOut<Number>& out, const Replies&... replies) {
  return (replies && ...) ? Holds(((replies->hit == out.hit) && ...)) : Holds();
}

/// Whether a scene is built on the case's lattice, so that its contact survives the rounding to the
/// type, or with all digits in use, so that it is lost by an ulp or so.
enum class Digits : bool { exact, rounded };

/// Three components from -reach to reach, not all zero.
inline V3 short_step(Draw& draw, int reach) {
  const auto part = [&] { return static_cast<Number>(draw.integer(-reach, reach)); };
  const V3 step{part(), part(), part()};
  return step == V3{} ? short_step(draw, reach) : step;
}

/// A positive length.
inline Number length(Draw& draw, Digits digits) {
  return digits == Digits::exact ? size_of(draw.step2()) : draw.real(0.25L, 1);
}

/// With the corners in any order. The axes may be skewed; x and y span a plane between two shapes.
inline Triangle triangle_in(const Placement& frame, Draw& draw, const Triangle& t) {
  Triangle corners{frame.at(t[0]), frame.at(t[1]), frame.at(t[2])};
  draw.shuffle(corners);
  return corners;
}

inline Triangle moved(const Triangle& t, V3 step) {
  return {t[0] + step, t[1] + step, t[2] + step};
}

inline Triangle scaled(const Triangle& t, V3 factors) {
  const auto times = [&](V3 p) { return V3{p.x * factors.x, p.y * factors.y, p.z * factors.z}; };
  return {times(t[0]), times(t[1]), times(t[2])};
}

/// The part of a triangle that lies in the plane z = 0 and holds the origin. The rest is above.
enum class Rests : std::uint8_t { on_corner, on_edge, on_edge_along_x, on_face };

inline Rests any_way(Draw& draw) {
  return draw.pick({Rests::on_corner, Rests::on_edge, Rests::on_edge_along_x, Rests::on_face});
}

/// It has an area, and whole coordinates from -2 to 2.
inline Triangle resting(Draw& draw, Rests how) {
  const auto level = [&](int reach) {
    const V3 step = short_step(draw, reach);
    return V3{step.x, step.y, 0};
  };
  const auto raised = [&] {
    const V3 below = level(2);
    return below + V3{0, 0, draw.pick<Number>({1, 2})};
  };

  const V3 edge = how == Rests::on_edge_along_x ? V3{1, 0, 0} : level(1);
  Triangle t{V3{}, raised(), raised()};
  if (how == Rests::on_face) {
    t = {edge, level(1), V3{}};
    t[2] = V3{} - t[0] - t[1];
  } else if (how != Rests::on_corner) {
    t = {edge * draw.integer(1, 2), edge * -draw.integer(1, 2), raised()};
  }
  return cross(t[1] - t[0], t[2] - t[0]) == V3{} ? resting(draw, how) : t;
}

/// A segment through the origin or from it, or the origin alone. It is not below z = 0.
inline Triangle resting_with_no_area(Draw& draw) {
  V3 step = draw.one_in(5) ? V3{} : short_step(draw, 1);
  step.z = std::fabs(step.z);
  const int back = step.z == 0 ? draw.integer(-2, 0) : 0;
  return {step * back, step * draw.integer(back, 2), step * 2};
}

/// Moves a corner to within a slight share of its height from the middle of the opposite edge, or
/// from an end of it. The first corner stays, and so does the first edge.
inline Triangle as_sliver(Draw& draw, Triangle t) {
  const V3 foot = t[0] + (t[1] - t[0]) * (draw.one_in(3) ? 1 : draw.real(0, 1));
  t[2] = foot + (t[2] - foot) * std::fabs(draw.slight());
  return t;
}

}  // namespace plumbline::properties::collision
