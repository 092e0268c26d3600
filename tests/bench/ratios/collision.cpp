// Orientations, circles, spheres, triangles and boxes, against CGAL's exact predicates.

#include <algorithm>
#include <plumbline/math.hpp>

#include "tests/bench/ratios/collision_cgal.hpp"

namespace plumbline::bench {
namespace {

using P2 = Vec2<double>;
using P3 = Vec3<double>;
using Doubles = Source<double>;

/// How the points of a determinant are drawn. All but the first have a determinant of zero, or
/// within rounding of it.
enum class Points : std::uint8_t {
  random,
  grid,     ///< Exactly degenerate, on small whole numbers.
  exact,    ///< Exactly degenerate, with 48 bits in use.
  rounded,  ///< Rounded from points that are exactly degenerate.
};

Family family_of(Points points) { return points == Points::grid ? Family::grid : Family::random; }

template <class Point>
Point any_point(Doubles& source, Points points) {
  const auto number = [&] {
    const double x = source.number();
    return points == Points::exact ? std::ldexp(std::round(std::ldexp(x, 44)), -44) : x;
  };
  if constexpr (std::is_same_v<Point, P2>) {
    return {number(), number()};
  } else {
    return {number(), number(), number()};
  }
}

/// On a line in the plane, or on a plane in space. No factor is 0 or 1, which could repeat a point.
template <class Point, std::size_t Count>
Columns<Point, Count> for_orientation(Points kind) {
  return columns<double, Point, Count>(family_of(kind), [kind](Doubles& source) {
    std::array<Point, Count> points{};
    std::ranges::generate(points, [&] { return any_point<Point>(source, kind); });
    if (kind != Points::random) {
      points.back() = points[0];
      for (std::size_t i = 1; i + 1 < Count; ++i) {
        const double whole = std::array{-2.0, -1.0, 2.0}[source.pick(3)];
        const double factor = kind == Points::rounded ? source.number() / 10 : whole;
        points.back() = points.back() + factor * (points[i] - points[0]);
      }
    }
    return points;
  });
}

/// The images of `v` under the symmetries of a square or a cube, by their number.
P2 image_of(P2 v, std::size_t number) {
  v = {number % 2 == 0 ? v.x : -v.x, number / 2 % 2 == 0 ? v.y : -v.y};
  return number / 4 % 2 == 0 ? v : P2{v.y, v.x};
}

P3 image_of(P3 v, std::size_t number) {
  const P2 flat = image_of(P2{v.x, v.y}, number);
  const double z = number / 8 % 2 == 0 ? v.z : -v.z;
  return std::array{P3{flat.x, flat.y, z}, P3{z, flat.x, flat.y},
                    P3{flat.y, z, flat.x}}[number / 16 % 3];
}

template <class Point, std::size_t Count>
Columns<Point, Count> for_circumsphere(Points kind) {
  return columns<double, Point, Count>(family_of(kind), [kind](Doubles& source) {
    const auto centre = any_point<Point>(source, kind);
    const auto radius = any_point<Point>(source, kind);

    // Steps of 11 give different images, both of the 8 and of the 48.
    std::size_t image = source.pick(48);
    std::array<Point, Count> points{};
    for (Point& point : points) {
      point = any_point<Point>(source, kind);
      if (kind == Points::rounded) {
        point = centre + (length(radius) / length(point)) * point;
      } else if (kind != Points::random) {
        point = centre + image_of(radius, image += 11);
      }
    }
    return points;
  });
}

template <class Inputs, class Ours, class Peer>
void add_against_epick(const std::string& work, double target, Inputs inputs, Ours ours,
                       Peer peer) {
  add(work + "/ours", input_count, [=] { return each(inputs(), ours); });
  add(work + "/epick", input_count, [=] { return peer(inputs()); });
  faster(work + "/ours", work + "/epick", target);
}

void add_determinants(Points kind, const std::string& name) {
  const double target = kind == Points::random ? 1 : 2;
  const auto orientation = [](const auto& points) { return epick_orientation(points); };
  add_against_epick(
      "orient_2d/f64/" + name, target, [=] { return for_orientation<P2, 3>(kind); },
      [](const auto&... p) { return orient_2d(p...); }, orientation);
  add_against_epick(
      "orient_3d/f64/" + name, target, [=] { return for_orientation<P3, 4>(kind); },
      [](const auto&... p) { return orient_3d(p...); }, orientation);
  add_against_epick(
      "incircle/f64/" + name, target, [=] { return for_circumsphere<P2, 4>(kind); },
      [](const auto&... p) { return incircle_2d(p...); }, epick_incircle);
  add_against_epick(
      "insphere/f64/" + name, target, [=] { return for_circumsphere<P3, 5>(kind); },
      [](const auto&... p) { return insphere_3d(p...); }, epick_insphere);
}

/// Points of one height. The first filter on each side sees that zero.
void add_level_points() {
  const auto inputs = [] {
    Columns<P3, 4> points = for_orientation<P3, 4>(Points::random);
    for (std::size_t j = 0; j < input_count; ++j) {
      points[1][j].y = points[2][j].y = points[3][j].y = points[0][j].y;
    }
    return points;
  };
  add_against_epick(
      "orient_3d/f64/level", 2, inputs, [](const auto&... p) { return orient_3d(p...); },
      [](const auto& points) { return epick_orientation(points); });
}

/// How two shapes are drawn.
enum class Shapes : std::uint8_t {
  random,     ///< From points anywhere in one cube.
  grid,       ///< The same on small whole numbers.
  scattered,  ///< A fifth of that size, anywhere in the cube, so that few meet.
  shared,     ///< With a corner in common.
  coplanar,   ///< Rounded from triangles in one plane.
};

/// CGAL takes no triangle without an area.
std::array<P3, 3> any_triangle(Doubles& source, Shapes kind) {
  std::array corners{source.point3(), source.point3(), source.point3()};
  const P3 place = source.point3();
  for (P3& corner : corners) {
    corner = kind == Shapes::scattered ? place + 0.2 * corner : corner;
  }
  const bool flat = cross(corners[1] - corners[0], corners[2] - corners[0]) == P3{};
  return flat ? any_triangle(source, kind) : corners;
}

Family family_of(Shapes kind) { return kind == Shapes::grid ? Family::grid : Family::random; }

Columns<P3, 6> triangle_pairs(Shapes kind) {
  return columns<double, P3, 6>(family_of(kind), [kind](Doubles& source) {
    const auto [a, b, c] = any_triangle(source, kind);
    std::array two = any_triangle(source, kind);
    if (kind == Shapes::shared) {
      two[source.pick(3)] = b;
    }
    for (std::size_t i = 0; kind == Shapes::coplanar && i < 3; ++i) {
      two[i] = a + two[i].x / 10 * (b - a) + two[i].y / 10 * (c - a);
    }
    return std::array{a, b, c, two[0], two[1], two[2]};
  });
}

Columns<P3, 5> triangles_and_boxes(Shapes kind) {
  return columns<double, P3, 5>(family_of(kind), [kind](Doubles& source) {
    const auto [a, b, c] = any_triangle(source, kind);
    const std::array ends = any_triangle(source, kind);
    const P3 p = kind == Shapes::shared ? b : ends[0];
    const P3 q = ends[1];
    return std::array{a, b, c, P3{std::min(p.x, q.x), std::min(p.y, q.y), std::min(p.z, q.z)},
                      P3{std::max(p.x, q.x), std::max(p.y, q.y), std::max(p.z, q.z)}};
  });
}

void add_shapes(Shapes kind, const std::string& name) {
  add_against_epick(
      "triangle_triangle/f64/" + name, 2, [=] { return triangle_pairs(kind); },
      [](const auto&... p) { return triangle_triangle_3d(p...); }, epick_triangle_triangle);
  if (kind != Shapes::coplanar) {
    add_against_epick(
        "triangle_box/f64/" + name, 2, [=] { return triangles_and_boxes(kind); },
        [](const auto&... p) { return triangle_box_3d(p...); }, epick_triangle_box);
  }
}

/// The same 15 axes in plain doubles.
bool plain_boxes_meet(P3 offset, const std::array<P3, 6>& edges) {
  for (std::size_t j = 0; j < edges.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const P3 normal = cross(edges[i], edges[j]);
      double reach = 0;
      for (const P3& edge : edges) {
        reach += std::fabs(dot(normal, edge));
      }
      if (std::fabs(dot(normal, offset)) > reach) {
        return false;
      }
    }
  }
  return true;
}

/// CGAL has no such test, so there is no target.
void add_boxes() {
  const auto inputs = [] {
    return columns<double, P3, 8>(Family::random, [](Doubles& source) {
      std::array<P3, 8> boxes{};
      for (const std::size_t first : {0U, 4U}) {
        const P3 x = 0.5 * source.point3();
        const P3 y = 4.0 * cross(x, source.point3()) / (10 * length(x));
        boxes[first] = source.point3();
        boxes[first + 1] = x;
        boxes[first + 2] = y;
        boxes[first + 3] = cross(x, y) / length(y);
      }
      return boxes;
    });
  };
  add("box_box/f64/random/ours", input_count, [=] {
    return each(inputs(), [](P3 c1, P3 x1, P3 y1, P3 z1, P3 c2, P3 x2, P3 y2, P3 z2) {
      return box_box_3d(c1, {x1, y1, z1}, c2, {x2, y2, z2});
    });
  });
  add("box_box/f64/random/plain", input_count, [=] {
    return each(inputs(), [](P3 c1, P3 x1, P3 y1, P3 z1, P3 c2, P3 x2, P3 y2, P3 z2) {
      return plain_boxes_meet(c2 - c1, {x1, y1, z1, x2, y2, z2});
    });
  });
  within("box_box/f64/random/ours", "box_box/f64/random/plain", 0);
}

void add_collision() {
  add_determinants(Points::random, "random");
  add_determinants(Points::grid, "grid");
  add_determinants(Points::exact, "exact");
  add_determinants(Points::rounded, "rounded");
  add_level_points();
  add_shapes(Shapes::random, "random");
  add_shapes(Shapes::grid, "grid");
  add_shapes(Shapes::scattered, "scattered");
  add_shapes(Shapes::shared, "shared");
  add_shapes(Shapes::coplanar, "coplanar");
  add_boxes();
}

const Section section(add_collision);

}  // namespace
}  // namespace plumbline::bench
