// Binds Clipper 6, which works on 64-bit integers, for float and double. The scene is scaled by a
// power of two, to 64 integer steps for each ulp of its largest coordinate.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <plumbline/sdk.hpp>
#include <polyclipping/clipper.hpp>
#include <stdexcept>

using namespace plumbline;

/// The integer grid has 2^6 steps to an ulp of the largest coordinate, so that moving to it costs
/// next to nothing. Floats then fill Clipper's range for 64-bit products, and doubles need its
/// 128-bit ones.
constexpr int spare_bits = 6;

/// The power of two that takes the scene to the grid.
template <class T>
int exponent_for(const ops::PolygonBooleanIn<T>& in) {
  T largest = std::numeric_limits<T>::denorm_min();
  for (const auto* polygon : {&in.a, &in.b}) {
    for (const Vec2<T> corner : *polygon) {
      largest = std::max({largest, std::fabs(corner.x), std::fabs(corner.y)});
    }
  }
  return std::numeric_limits<T>::digits + spare_bits - 1 - std::ilogb(largest);
}

template <class T>
ClipperLib::Path path_of(const std::vector<Vec2<T>>& polygon, int exponent) {
  ClipperLib::Path path;
  for (const Vec2<T> corner : polygon) {
    path.emplace_back(std::llround(std::ldexp(corner.x, exponent)),
                      std::llround(std::ldexp(corner.y, exponent)));
  }
  return path;
}

template <class T>
ops::Rings<T> execute(const ops::PolygonBooleanIn<T>& in) {
  constexpr std::array operations{ClipperLib::ctIntersection, ClipperLib::ctUnion,
                                  ClipperLib::ctDifference};
  const int exponent = exponent_for(in);

  // Clipper ignores a path that has no area on the grid. With no other, Execute says false.
  ClipperLib::Clipper clipper;
  const bool has_a = clipper.AddPath(path_of(in.a, exponent), ClipperLib::ptSubject, true);
  const bool has_b = clipper.AddPath(path_of(in.b, exponent), ClipperLib::ptClip, true);
  ClipperLib::Paths paths;
  if ((has_a || has_b) &&
      !clipper.Execute(operations.at(static_cast<std::size_t>(in.operation)), paths)) {
    throw std::runtime_error("Execute reported a failure");
  }

  ops::Rings<T> rings;
  for (const ClipperLib::Path& path : paths) {
    rings.emplace_back();
    for (const ClipperLib::IntPoint& point : path) {
      rings.back().push_back({std::ldexp(static_cast<T>(point.X), -exponent),
                              std::ldexp(static_cast<T>(point.Y), -exponent)});
    }
  }
  return rings;
}

PLUMBLINE_SUBJECT(clipper) {
  clipper.version(CLIPPER_VERSION);
  clipper.bind<ops::PolygonBoolean2d, float>(execute<float>, "Execute");
  clipper.bind<ops::PolygonBoolean2d, double>(execute<double>, "Execute");
}
