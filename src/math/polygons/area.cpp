// A polygon's area and centroid, from the fan of triangles around its first corner.

#include <plumbline/polygons.hpp>

#include "math/exact/running_error.hpp"
#include "math/exact/stages.hpp"
#include "math/kernels/common.hpp"

namespace plumbline {
namespace {

struct PolygonArea2d {
  static constexpr int degree = 3;

  /// The triangles are summed in blocks, so that a term meets two short runs of additions.
  static constexpr std::size_t block = exact::most_running_steps / 4;
  static constexpr std::uint64_t most_filtered_corners = std::uint64_t{block} * block;

  template <class Stage, class T>
  static PolygonArea<T> run(Stage& stage, std::span<const Vec2<T>> polygon) {
    using Number = decltype(stage.lift(T{}) - stage.lift(T{}));
    Sums<Number> total{};
    for (std::size_t first = 1; first + 1 < polygon.size(); first += block) {
      const std::size_t corners = std::min(block + 1, polygon.size() - first);
      const Sums<Number> part = fan<Number>(stage, polygon[0], polygon.subspan(first, corners));
      total = {total.twice_area + part.twice_area, total.moment + part.moment};
    }
    if (stage.sign(total.twice_area) == 0) {
      return kernels::only<PolygonArea<T>>(Kind::degenerate);
    }

    const Number weight = total.twice_area * stage.lift(T{3});
    return {Kind::ok, stage.quotient(total.twice_area, stage.lift(T{2})),
            stage.point(stage.lift(polygon[0]) * weight + total.moment, weight)};
  }

 private:
  /// `moment` is six times the area times the way from the hub to the centroid.
  template <class Number>
  struct Sums {
    Number twice_area;
    exact::V2<Number> moment;
  };

  template <class Number, class Stage, class T>
  static Sums<Number> fan(Stage& stage, Vec2<T> hub, std::span<const Vec2<T>> rim) {
    const auto origin = stage.lift(hub);
    Sums<Number> sums{};
    exact::V2<Number> from = stage.lift(rim[0]) - origin;
    for (const Vec2<T>& corner : rim.subspan(1)) {
      const exact::V2<Number> to = stage.lift(corner) - origin;
      const Number twice_area = cross(from, to);
      sums = {sums.twice_area + twice_area, sums.moment + (from + to) * twice_area};
      from = to;
    }
    return sums;
  }
};

}  // namespace

/// exact::staged for a formula with a loop, whose first stage keeps its bound at run time. A sum of
/// any length takes at most 64 of the spare bits of exact::needed_width.
template <class T, class>
PolygonArea<T> polygon_area_2d(std::span<const Vec2<T>> polygon) noexcept {
  using Kernel = PolygonArea2d;
  const exact::Extent<T> extent(polygon);
  if (!extent.finite()) {
    return {};
  }

  if (extent.template safe<Kernel::degree>() && polygon.size() <= Kernel::most_filtered_corners) {
    if constexpr (std::is_same_v<T, float>) {
      if (const auto result = exact::attempt<Kernel, T, exact::Running>(polygon)) {
        return *result;
      }
    }
    if (const auto result = exact::attempt_wide<Kernel, T>(polygon)) {
      return *result;
    }
  }

  if (exact::needed_width(Kernel::degree, extent.bits()) <= exact::narrow_width) {
    return exact::attempt_big<Kernel, T, exact::narrow_width>(polygon);
  }
  return exact::attempt_big<Kernel, T>(polygon);
}

template PolygonArea<float> polygon_area_2d<float>(std::span<const Vec2<float>>) noexcept;
template PolygonArea<double> polygon_area_2d<double>(std::span<const Vec2<double>>) noexcept;

}  // namespace plumbline
