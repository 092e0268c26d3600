#include <algorithm>
#include <polyclipping/clipper.hpp>

#include "shown.hpp"

using ClipperLib::cInt;
using ClipperLib::Path;
using ClipperLib::Paths;

std::string corners(const Path& path) {
  std::string words;
  for (const ClipperLib::IntPoint& point : path) {
    words += text(words.empty() ? "({}, {})" : ", ({}, {})", point.X, point.Y);
  }
  return words;
}

Paths intersection(const Path& a, const Path& b) {
  ClipperLib::Clipper clipper;
  clipper.AddPath(a, ClipperLib::ptSubject, true);
  clipper.AddPath(b, ClipperLib::ptClip, true);
  Paths result;
  clipper.Execute(ClipperLib::ctIntersection, result);
  return result;
}

double largest_x(const Paths& paths) {
  cInt largest = 0;
  for (const Path& path : paths) {
    for (const ClipperLib::IntPoint& point : path) {
      largest = std::max(largest, point.X);
    }
  }
  return static_cast<double>(largest);
}

// Clipper allows coordinates up to 4.6e18, but finds where two edges cross in double. For edges
// that are nearly level, the crossing then lands beyond their ends, and the result gets a spike or
// a slit.
int main() {
  constexpr cInt unit = 1'000'000'000'000'000;
  const Path a{{0, 0}, {2 * unit, 4 * unit + 1}, {0, 4 * unit}};
  const Path b{{0, 0}, {2 * unit, 4 * unit}, {-unit, 4 * unit + 1}};
  show("polygon_boolean_2d/Execute",
       text("For the triangles {} and {}, the largest x of the intersection", corners(a),
            corners(b)),
       largest_x(intersection(a, b)), 2.0 * unit, 0.01 * unit);

  // The two tops end at x = -1.92, where the outline turns upward. The slit goes on into the
  // inside.
  const auto on_grid = [](double x, double y) {
    return ClipperLib::IntPoint(std::llround(std::ldexp(x, 56)), std::llround(std::ldexp(y, 56)));
  };
  const double low = 4.602893558958935, high = 4.602893558958936, end = -1.920578711791789;
  const Paths slit = intersection(
      {on_grid(0, 0), on_grid(-3, 5), on_grid(-1.9, high), on_grid(-1.0000000000000009, low)},
      {on_grid(-4.682314847167151, 5.523472270750722), on_grid(-1, 0), on_grid(-1, high),
       on_grid(end, low)});
  double leftmost = 0;
  for (const ClipperLib::IntPoint& point : slit.at(0)) {
    const bool on_top = std::fabs(std::ldexp(static_cast<double>(point.Y), -56) - low) < 1e-9;
    leftmost =
        on_top ? std::min(leftmost, std::ldexp(static_cast<double>(point.X), -56)) : leftmost;
  }
  show("polygon_boolean_2d/Execute", "the left end of the level top", leftmost, end, 0.01);
}
