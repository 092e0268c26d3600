// A point in a polygon or a triangle, an area with its centroid, and a convex hull.
#pragma once

#include <algorithm>
#include <plumbline/sdk.hpp>
#include <tuple>

namespace plumbline::sound::polygons {

template <class T>
using Ring = std::vector<Vec2<T>>;

/// Twice the area of the triangle. It changes only its sign when `a` and `b` change places.
template <class T>
T turn_about(Vec2<T> hub, Vec2<T> a, Vec2<T> b) {
  return (a.x - hub.x) * (b.y - hub.y) - (a.y - hub.y) * (b.x - hub.x);
}

template <class T, class Visit>
void for_each_edge(const ops::PointInPolygonIn<T>& in, Visit visit) {
  ops::Rings<T> rings = in.holes.value_or(ops::Rings<T>());
  rings.push_back(in.polygon);
  for (const Ring<T>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      visit(ring[i], ring[(i + 1) % ring.size()]);
    }
  }
}

/// The crossing test of Hormann and Agathos, which also finds the boundary.
template <class T>
Kind locate(const ops::PointInPolygonIn<T>& in) {
  const auto between = [](T a, T x, T b) { return std::min(a, b) <= x && x <= std::max(a, b); };
  bool inside = false;
  bool on_edge = false;
  for_each_edge(in, [&](Vec2<T> a, Vec2<T> b) {
    const T side = turn_about(in.p, a, b);
    on_edge = on_edge || (side == 0 && between(a.x, in.p.x, b.x) && between(a.y, in.p.y, b.y));
    inside = inside != ((a.y > in.p.y) != (b.y > in.p.y) && (side > 0) == (b.y > a.y));
  });
  if (on_edge) {
    return Kind::boundary;
  }
  return inside ? Kind::inside : Kind::outside;
}

/// Franklin's test, with each edge taken upward so that neighbours round it alike.
template <class T>
bool contains(const ops::PointInPolygonIn<T>& in) {
  bool inside = false;
  for_each_edge(in, [&](Vec2<T> a, Vec2<T> b) {
    if (b.y < a.y) {
      std::swap(a, b);
    }
    inside = inside != (a.y <= in.p.y && in.p.y < b.y &&
                        in.p.x < a.x + (b.x - a.x) * (in.p.y - a.y) / (b.y - a.y));
  });
  return inside;
}

/// The three edge functions. The box is for a triangle with no area, where all may be zero.
template <class T>
Kind locate_in_triangle(const ops::PointInTriangleIn<T>& in) {
  const auto between = [](T x, T a, T b, T c) {
    return std::min({a, b, c}) <= x && x <= std::max({a, b, c});
  };
  const auto [least, most] = std::minmax(
      {turn_about(in.p, in.a, in.b), turn_about(in.p, in.b, in.c), turn_about(in.p, in.c, in.a)});
  if ((least < 0 && most > 0) || !between(in.p.x, in.a.x, in.b.x, in.c.x) ||
      !between(in.p.y, in.a.y, in.b.y, in.c.y)) {
    return Kind::outside;
  }
  return least == 0 || most == 0 ? Kind::boundary : Kind::inside;
}

template <class T>
bool triangle_contains(const ops::PointInTriangleIn<T>& in) {
  return locate_in_triangle(in) != Kind::outside;
}

/// A fan of triangles around the first corner.
template <class T>
ops::PolygonAreaOut<T> area_of(const ops::PolygonIn<T>& in) {
  const Ring<T>& ring = in.polygon;
  T twice_area = 0;
  Vec2<T> moment{};
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const T part = turn_about(ring[0], ring[i - 1], ring[i]);
    twice_area += part;
    moment.x += part * ((ring[i - 1].x - ring[0].x) + (ring[i].x - ring[0].x));
    moment.y += part * ((ring[i - 1].y - ring[0].y) + (ring[i].y - ring[0].y));
  }
  if (twice_area == 0) {
    return {Kind::degenerate};
  }
  return {
      Kind::ok, twice_area / 2,
      Vec2<T>{ring[0].x + moment.x / (3 * twice_area), ring[0].y + moment.y / (3 * twice_area)}};
}

/// Andrew's monotone chain. A corner is dropped if `drops` says so of it between its neighbours.
template <class T, class Drops>
Ring<T> monotone_chain(Ring<T> points, Drops drops) {
  std::sort(points.begin(), points.end(),
            [](Vec2<T> a, Vec2<T> b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  const auto same = [](Vec2<T> a, Vec2<T> b) { return a.x == b.x && a.y == b.y; };
  points.erase(std::unique(points.begin(), points.end(), same), points.end());
  if (points.size() < 3) {
    return points;
  }

  Ring<T> hull;
  for (int chain = 0; chain < 2; ++chain) {
    const std::size_t first = hull.size();
    for (const Vec2<T> point : points) {
      while (hull.size() >= first + 2 && drops(hull.rbegin()[1], hull.back(), point)) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

/// The turn is taken about the corner itself. About a far point, that toward a close neighbour is
/// noise.
template <class T>
Ring<T> hull_of(const ops::Points2dIn<T>& in) {
  return monotone_chain(in.points, [](auto a, auto b, auto c) { return turn_about(b, c, a) <= 0; });
}

/// As many libraries give it: from another corner, and the other way round.
template <class T>
Ring<T> clockwise_hull_of(const ops::Points2dIn<T>& in) {
  const Ring<T> hull = hull_of(in);
  return {hull.rbegin(), hull.rend()};
}

}  // namespace plumbline::sound::polygons

namespace plumbline::sound {

template <class T>
void bind_polygons(Bindings& s) {
  s.bind<ops::PointInPolygon2d, T>(polygons::locate<T>, "three_way");
  s.bind<ops::PointInPolygon2d, T>(polygons::contains<T>, "franklin");
  s.bind<ops::PointInTriangle2d, T>(polygons::locate_in_triangle<T>, "three_way");
  s.bind<ops::PointInTriangle2d, T>(polygons::triangle_contains<T>, "closed");
  s.bind<ops::PolygonArea2d, T>(polygons::area_of<T>);
  s.bind<ops::ConvexHull2d, T>(polygons::hull_of<T>, "strict");
  s.bind<ops::ConvexHull2d, T>(polygons::clockwise_hull_of<T>, "clockwise");
}

}  // namespace plumbline::sound
