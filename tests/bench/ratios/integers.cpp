// The integer versions, beside the textbook's inlined formulas in 64 bits, and beside CGAL for
// polygons and hulls. The coordinates are within 2^13, where those formulas do not overflow.

#include <algorithm>
#include <plumbline/math.hpp>

#include "tests/bench/ratios/polygons_cgal.hpp"

namespace plumbline::bench::integers {
namespace {

using Wide = Vec2<std::int64_t>;

template <class T>
T whole(Source<double>& source) {
  return static_cast<T>(source.number() * 800);
}

template <class Point, std::size_t Count>
Columns<Point, Count> points() {
  using T = decltype(Point::x);
  return columns<double, Point, Count>(Family::random, [](Source<double>& source) {
    std::array<Point, Count> all{};
    for (Point& point : all) {
      point.x = whole<T>(source);
      point.y = whole<T>(source);
      if constexpr (requires { point.z; }) {
        point.z = whole<T>(source);
      }
    }
    return all;
  });
}

int sign(std::int64_t x) { return static_cast<int>(x > 0) - static_cast<int>(x < 0); }

template <class Point>
Wide step(Point from, Point to) {
  return {to.x - from.x, to.y - from.y};
}

std::int64_t area(Wide a, Wide b) { return a.x * b.y - a.y * b.x; }

template <class T>
int plain_side(Vec3<T> a, Vec3<T> b, Vec3<T> c, Vec3<T> d) {
  return sign((b.z - a.z) * area(step(a, c), step(a, d)) +
              (c.z - a.z) * area(step(a, d), step(a, b)) +
              (d.z - a.z) * area(step(a, b), step(a, c)));
}

int plain_incircle(Wide a, Wide b, Wide c) {
  const auto square = [](Wide v) { return v.x * v.x + v.y * v.y; };
  return sign(square(a) * area(b, c) + square(b) * area(c, a) + square(c) * area(a, b));
}

/// Antonio's test. It knows no overlap, and cuts the point's fraction off.
template <class T>
SegmentIntersection<T> plain_crossing(Vec2<T> p1, Vec2<T> p2, Vec2<T> q1, Vec2<T> q2) {
  const Wide along = step(p1, p2);
  const std::int64_t f = area(along, step(q1, q2));
  const std::int64_t d = area(step(p1, q1), step(q1, q2));
  const std::int64_t e = area(step(p1, q1), along);
  const auto rejects = [f](std::int64_t x) { return f > 0 ? x < 0 || x > f : x > 0 || x < f; };
  if (f == 0 || rejects(d) || rejects(e)) {
    return {Kind::none, 0, 0, {}, {}};
  }
  return {Kind::point,
          static_cast<double>(d) / static_cast<double>(f),
          static_cast<double>(e) / static_cast<double>(f),
          {static_cast<T>(p1.x + along.x * d / f), static_cast<T>(p1.y + along.y * d / f)},
          {}};
}

template <class Inputs, class Ours, class Peer>
void compare(const std::string& name, Inputs inputs, Ours ours, Peer peer) {
  add(name + "/ours", input_count, [=] { return each(inputs(), ours); });
  add(name + "/plain", input_count, [=] { return each(inputs(), peer); });
  within(name + "/ours", name + "/plain", 0);
}

/// Lists of 64 random points.
template <class T>
std::vector<std::vector<Vec2<T>>> lists() {
  Source<double> source(Family::random);
  std::vector<std::vector<Vec2<T>>> all(input_count / 64, std::vector<Vec2<T>>(64));
  for (auto& list : all) {
    std::generate(list.begin(), list.end(), [&] {
      return Vec2<T>{static_cast<T>(whole<int>(source)), static_cast<T>(whole<int>(source))};
    });
  }
  return all;
}

/// For each corner or point. List i is asked about the first point of the list before it.
template <class T>
void add_polygons(const std::string& type) {
  const auto asked = [](const auto& all) {
    auto firsts = all.front();
    firsts.assign(1, all.back().front());
    std::transform(all.begin(), all.end() - 1, std::back_inserter(firsts),
                   [](const auto& list) { return list.front(); });
    return firsts;
  };

  const std::string location = "point_in_polygon_2d" + type;
  add(location + "/ours", input_count, [=] {
    return [all = lists<T>(), at = asked(lists<T>()),
            kinds = std::vector<Kind>(lists<T>().size())]() mutable {
      for (std::size_t i = 0; i < all.size(); ++i) {
        kinds[i] = point_in_polygon_2d(all[i], at[i]);
      }
    };
  });
  add(location + "/epick", input_count,
      [=] { return polygons::epick_locations(lists<double>(), asked(lists<double>())); });
  within(location + "/ours", location + "/epick", 0);

  const std::string hull = "convex_hull_2d" + type;
  add(hull + "/ours", input_count, [] {
    return [all = lists<T>(), corners = lists<T>().front(), size = HullSize()]() mutable {
      for (const auto& list : all) {
        size = convex_hull_2d(list, corners);
      }
    };
  });
  add(hull + "/epick", input_count, [] { return polygons::epick_hulls(lists<double>()); });
  within(hull + "/ours", hull + "/epick", 0);
}

template <class T>
void add_type(const std::string& type) {
  compare(
      "orient_2d" + type, points<Vec2<T>, 3>, [](auto... p) { return orient_2d(p...); },
      [](auto a, auto b, auto c) { return sign(area(step(a, b), step(a, c))); });
  compare(
      "orient_3d" + type, points<Vec3<T>, 4>, [](auto... p) { return orient_3d(p...); },
      [](auto... p) { return plain_side(p...); });
  compare(
      "incircle_2d" + type, points<Vec2<T>, 4>, [](auto... p) { return incircle_2d(p...); },
      [](auto d, auto... p) { return plain_incircle(step(d, p)...); });
  compare(
      "segment_test_2d" + type, points<Vec2<T>, 4>, [](auto... p) { return segment_test_2d(p...); },
      [](auto... p) { return plain_crossing(p...).kind == Kind::point; });
  compare(
      "segment_intersect_2d" + type, points<Vec2<T>, 4>,
      [](auto... p) { return segment_intersect_2d(p...); },
      [](auto... p) { return plain_crossing(p...); });
  add_polygons<T>(type);
}

const Section section([] {
  add_type<std::int32_t>("/i32");
  add_type<std::int64_t>("/i64");
});

}  // namespace
}  // namespace plumbline::bench::integers
