// Point location and hulls against CGAL, and how their time and the oracle's grow. Times are for
// each corner or point.

#include <algorithm>
#include <numbers>
#include <plumbline/math.hpp>
#include <plumbline/ops.hpp>

#include "properties/catalog.hpp"
#include "tests/bench/ratios/polygons_cgal.hpp"

namespace plumbline::bench::polygons {
namespace {

/// The corners that one pass of point location looks at, and the points of one pass of hulls.
constexpr std::size_t corners_in_pass = 1 << 20;
constexpr std::size_t points_in_pass = 100'000;

/// The corners of all the polygons that a pass takes in turn, unless one has more.
constexpr std::size_t corners_in_memory = 1 << 12;

/// n log n grows by 1.25 for each corner from 10,000 to 100,000. The rest is for the caches.
constexpr double most_growth = 2;

struct Shape {
  const char* name;
  Points (*draw)(Source<double>&, std::size_t count);
};

template <class At>
Points listed(std::size_t count, const At& at) {
  Points points(count);
  for (std::size_t i = 0; i < count; ++i) {
    points[i] = at(static_cast<double>(i));
  }
  return points;
}

template <class Radius>
Points around(Source<double>& source, std::size_t count, const Radius& radius) {
  const double first = source.number();
  return listed(count, [&](double i) {
    const double angle = first + 2 * std::numbers::pi * i / static_cast<double>(count);
    return Vec2<double>{std::cos(angle), std::sin(angle)} * radius();
  });
}

Points shuffled(Source<double>& source, Points points) {
  for (std::size_t i = points.size(); i > 1; --i) {
    std::swap(points[i - 1], points[source.pick(i)]);
  }
  return points;
}

Points convex(Source<double>& source, std::size_t count) {
  return around(source, count, [] { return 10.0; });
}

Points star(Source<double>& source, std::size_t count) {
  return around(source, count, [&] { return 7.5 + source.number() / 4; });
}

Points square(Source<double>& source, std::size_t count) {
  return listed(count, [&](double) { return source.point2(); });
}

Points disk(Source<double>& source, std::size_t count) {
  return shuffled(source, around(source, count, [&] { return std::sqrt(source.number() + 10); }));
}

Points circle(Source<double>& source, std::size_t count) {
  return shuffled(source, convex(source, count));
}

Points grid(Source<double>& source, std::size_t count) {
  const auto whole = [&] { return std::rint(source.number()); };
  return listed(count, [&](double) { return Vec2<double>{whole(), whole()}; });
}

/// Every edge passes within rounding of the origin, and all corners are within rounding of a line.
Points needle(Source<double>& source, std::size_t count) {
  return listed(count, [&](double i) {
    return Vec2<double>{1, 0.3} * ((source.number() + 11) * (std::fmod(i, 2) == 0 ? 1 : -1));
  });
}

/// On a parabola, over 900 binary orders of magnitude. Each step of quickhull cuts off few of them.
Points spread(Source<double>& source, std::size_t count) {
  return shuffled(source, listed(count, [&](double i) {
                    const double x = std::exp2(900 * i / static_cast<double>(count) - 450);
                    return Vec2<double>{x, x * x};
                  }));
}

std::vector<Points> drawn(const Shape& shape, std::size_t lists, std::size_t count) {
  Source<double> source(Family::random);
  std::vector<Points> all(lists);
  std::generate(all.begin(), all.end(), [&] { return shape.draw(source, count); });
  return all;
}

Pass our_locations(const std::vector<Points>& polygons, const Points& points) {
  return [=, kinds = std::vector<Kind>(points.size())]() mutable {
    for (std::size_t i = 0, next = 0; i < points.size(); ++i) {
      kinds[i] = point_in_polygon_2d(polygons[next], points[i]);
      next = next + 1 == polygons.size() ? 0 : next + 1;
    }
  };
}

Pass our_hulls(const std::vector<Points>& sets) {
  return [=, hull = Points(sets.front().size()), size = HullSize()]() mutable {
    for (const Points& points : sets) {
      size = convex_hull_2d(points, hull);
    }
  };
}

Pass our_area(const Points& polygon) {
  return [=, area = PolygonArea<double>()]() mutable { area = polygon_area_2d(polygon); };
}

void add_locations(const Shape& shape, std::size_t corners) {
  const std::string work =
      "point_in_polygon/" + std::string(shape.name) + "/" + std::to_string(corners);
  const std::size_t count = std::max<std::size_t>(corners_in_pass / corners, 32);
  const auto with = [=](auto locations) {
    return [=] {
      return locations(drawn(shape, std::max<std::size_t>(corners_in_memory / corners, 1), corners),
                       drawn({"", square}, 1, count).front());
    };
  };
  add(work + "/ours", count * corners, with(our_locations));
  add(work + "/epick", count * corners, with(epick_locations));
  faster(work + "/ours", work + "/epick", 2);
}

/// Against the three plain cross products, which are not exact.
void add_triangles() {
  using P = Vec2<double>;
  const auto ours = [](P p, P a, P b, P c) { return point_in_triangle_2d(p, a, b, c); };
  const auto plain = [](P p, P a, P b, P c) {
    const auto [least, most] =
        std::minmax({cross(a - p, b - p), cross(b - p, c - p), cross(c - p, a - p)});
    return least >= 0 || most <= 0;
  };
  const std::string work = "point_in_triangle/f64/";
  add(work + "ours", input_count, [=] { return each(pairs_2d<double>(Family::random), ours); });
  add(work + "plain", input_count, [=] { return each(pairs_2d<double>(Family::random), plain); });
  within(work + "ours", work + "plain", 0);
}

void add_hulls(const Shape& shape, std::size_t points) {
  const std::string work = "convex_hull/" + std::string(shape.name) + "/" + std::to_string(points);
  const std::size_t sets = points_in_pass / points;
  add(work + "/ours", sets * points, [=] { return our_hulls(drawn(shape, sets, points)); });
  add(work + "/epick", sets * points, [=] { return epick_hulls(drawn(shape, sets, points)); });
  faster(work + "/ours", work + "/epick", 2);
}

/// The points are the first field of `Op`'s input, and any other is zero.
template <class Op>
Pass oracle_of(const Points& points) {
  std::vector<Vec2<check::Number>> widened;
  for (const Vec2<double> point : points) {
    widened.push_back({point.x, point.y});
  }
  return [in = check::pack(typename Op::template In<check::Number>{std::move(widened)}),
          &op = properties::catalog().find(Op::name),
          truth = check::Truth()]() mutable { truth = op.truth(check::Type::f64, in); };
}

void add_growth(const std::string& what, const Shape& shape, Pass (*pass)(const Points&)) {
  const std::string work = "polygon_growth/" + what + "/" + shape.name + "/";
  for (const std::size_t count : {10'000, 100'000}) {
    add(work + std::to_string(count), count, [=] { return pass(drawn(shape, 1, count).front()); });
  }
  within(work + "100000", work + "10000", most_growth);
}

void add_all() {
  add_triangles();
  for (const Shape& shape : {Shape{"convex", convex}, Shape{"star", star}}) {
    for (const std::size_t corners : {8, 100, 10'000, 100'000}) {
      add_locations(shape, corners);
    }
  }
  for (const Shape& shape : {Shape{"square", square}, Shape{"disk", disk}, Shape{"grid", grid},
                             Shape{"circle", circle}, Shape{"convex", convex}}) {
    for (const std::size_t points : {16, 1000, 100'000}) {
      add_hulls(shape, points);
    }
  }

  for (const Shape& shape :
       {Shape{"star", star}, Shape{"needle", needle}, Shape{"spread", spread}}) {
    add_growth("location", shape, [](const Points& ring) {
      return our_locations({ring}, {{0, 0}});
    });
    add_growth("area", shape, our_area);
    add_growth("hull", shape, [](const Points& points) { return our_hulls({points}); });
    add_growth("location_oracle", shape, oracle_of<ops::PointInPolygon2d>);
    add_growth("area_oracle", shape, oracle_of<ops::PolygonArea2d>);
    add_growth("hull_oracle", shape, oracle_of<ops::ConvexHull2d>);
  }
}

const Section section(add_all);

}  // namespace
}  // namespace plumbline::bench::polygons
