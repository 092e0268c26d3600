// The inputs of the geometry benchmarks. A family gives the same ones on every call.
#pragma once

#include <array>
#include <cmath>
#include <plumbline/types.hpp>
#include <random>
#include <tuple>
#include <vector>

namespace plumbline::bench {

/// Several times what a branch predictor can learn.
inline constexpr std::size_t input_count = 1 << 16;

enum class Family : std::uint8_t { random, grid, aligned, shared, collinear };

/// Argument i of case j is at [i][j].
template <class Argument, std::size_t Count>
using Columns = std::array<std::vector<Argument>, Count>;

template <class T>
class Source {
 public:
  explicit Source(Family family) : family_(family) {}

  /// An integer from -8 to 8 on a grid. Otherwise from -10 to 10, with every bit in use.
  T number() {
    return family_ == Family::grid
               ? static_cast<T>(static_cast<int>(pick(17)) - 8)
               : static_cast<T>(std::uniform_real_distribution<long double>(-10, 10)(engine_));
  }

  std::size_t pick(std::size_t count) { return engine_() % count; }
  Vec2<T> point2() { return {number(), number()}; }
  Vec3<T> point3() { return {number(), number(), number()}; }

  Vec3<T> unit_along(std::size_t axis) {
    const T sign = pick(2) == 0 ? 1 : -1;
    return {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
  }

 private:
  Family family_;
  std::mt19937_64 engine_;
};

template <class T, class Argument, std::size_t Count, class Draw>
Columns<Argument, Count> columns(Family family, const Draw& draw) {
  Source<T> source(family);
  Columns<Argument, Count> all;
  for (std::size_t j = 0; j < input_count; ++j) {
    const std::array<Argument, Count> one = draw(source);
    for (std::size_t i = 0; i < Count; ++i) {
      all[i].push_back(one[i]);
    }
  }
  return all;
}

/// `shared` segments have one end in common. `collinear` ones are rounded from points on a line.
template <class T>
Columns<Vec2<T>, 4> pairs_2d(Family family) {
  return columns<T, Vec2<T>, 4>(family, [&](Source<T>& source) {
    std::array ends{source.point2(), source.point2(), source.point2(), source.point2()};
    if (family == Family::shared) {
      const Vec2<T> joint = ends[source.pick(2)];
      ends[2 + source.pick(2)] = joint;
    }
    for (std::size_t i = 2; family == Family::collinear && i < 4; ++i) {
      const T t = source.number() / 10 + T{0.5};
      ends[i] = {std::lerp(ends[0].x, ends[1].x, t), std::lerp(ends[0].y, ends[1].y, t)};
    }
    return ends;
  });
}

/// `aligned` planes are three sides of a box, in any order.
template <class T>
Columns<Plane<T>, 3> plane_triples(Family family) {
  return columns<T, Plane<T>, 3>(family, [&](Source<T>& source) {
    const std::size_t first = source.pick(3);
    const std::size_t step = 1 + source.pick(2);
    std::array<Plane<T>, 3> planes{};
    for (std::size_t i = 0; i < 3; ++i) {
      planes[i] = {
          family == Family::aligned ? source.unit_along((first + i * step) % 3) : source.point3(),
          source.number()};
    }
    return planes;
  });
}

/// Origins and directions, or the ends of segments. Each `aligned` one follows any axis.
template <class T>
Columns<Vec3<T>, 4> pairs_3d(Family family, bool segments) {
  return columns<T, Vec3<T>, 4>(family, [&](Source<T>& source) {
    std::array points{source.point3(), source.point3(), source.point3(), source.point3()};
    for (std::size_t i = 1; family == Family::aligned && i < 4; i += 2) {
      const Vec3<T> unit = source.unit_along(source.pick(3));
      const Vec3<T> from = points[i - 1];
      const T way = source.number();
      points[i] = segments
                      ? Vec3<T>{from.x + way * unit.x, from.y + way * unit.y, from.z + way * unit.z}
                      : unit;
    }
    return points;
  });
}

/// A pass that calls `function` on each case and stores what it returns.
template <class Argument, std::size_t Count, class Function>
auto each(Columns<Argument, Count> inputs, Function function) {
  const auto at = [function](const Columns<Argument, Count>& all, std::size_t j) {
    return std::apply([&](const auto&... column) { return function(column[j]...); }, all);
  };
  using Returned = decltype(at(inputs, 0));
  using Result = std::conditional_t<std::is_same_v<Returned, bool>, std::uint16_t, Returned>;
  return [at, inputs = std::move(inputs), results = std::vector<Result>(input_count)]() mutable {
    for (std::size_t j = 0; j < input_count; ++j) {
      results[j] = at(inputs, j);
    }
  };
}

}  // namespace plumbline::bench
