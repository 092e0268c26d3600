// Fits a k-DOP to points, and finds its corners as those of a polytope.

#include <array>
#include <cmath>
#include <limits>
#include <plumbline/polytope.hpp>

#include "math/kernels/corners.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

bool is_slab_count(std::size_t slabs) {
  return slabs == 3 || slabs == 7 || slabs == 9 || slabs == 13;
}

template <class T>
Vec3<T> slab_direction(std::size_t slab, std::size_t slabs, T sense) {
  constexpr std::array<Vec3<T>, 13> directions{{{1, 0, 0},
                                                {0, 1, 0},
                                                {0, 0, 1},
                                                {1, 1, 1},
                                                {1, 1, -1},
                                                {1, -1, 1},
                                                {1, -1, -1},
                                                {1, 1, 0},
                                                {1, -1, 0},
                                                {1, 0, 1},
                                                {1, 0, -1},
                                                {0, 1, 1},
                                                {0, 1, -1}}};

  // An 18-DOP has the edges but not the four corners before them.
  const Vec3<T> direction = directions[slabs == 9 && slab >= 3 ? slab + 4 : slab];
  return {sense * direction.x, sense * direction.y, sense * direction.z};
}

/// The least T that no point's projection exceeds; infinity if there is none.
template <class T>
T upper_limit(std::span<const Vec3<T>> points, Vec3<T> direction) {
  constexpr T infinity = std::numeric_limits<T>::infinity();
  const auto exceeds = [&](const Vec3<T>& point, T limit) {
    return exact::staged<kernels::ProjectionSide, T>(direction, point, limit).result > 0;
  };

  T limit = -infinity;
  for (const Vec3<T>& point : points) {
    if (limit == -infinity || exceeds(point, limit)) {
      limit = exact::staged<kernels::Projection, T>(direction, point).result;
      limit = exceeds(point, limit) ? std::nextafter(limit, infinity) : limit;
    }
  }
  return limit;
}

template <class T>
Kdop<T> fitted(std::span<const Vec3<T>> points, int k) {
  const auto slabs = static_cast<std::size_t>(k / 2);
  if (k % 2 != 0 || !is_slab_count(slabs) || !exact::Extent<T>(points).finite()) {
    return kernels::only<Kdop<T>>(Kind::invalid);
  }
  if (points.empty()) {
    return kernels::only<Kdop<T>>(Kind::empty);
  }

  Kdop<T> result{Kind::ok, {{}, slabs}, {{}, slabs}};
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    const T min = -upper_limit(points, slab_direction<T>(slab, slabs, -1));
    const T max = upper_limit(points, slab_direction<T>(slab, slabs, 1));
    if (!exact::Extent<T>(min, max).finite()) {
      return kernels::only<Kdop<T>>(Kind::out_of_range);
    }
    result.min.values[slab] = exact::plus_zero(min);
    result.max.values[slab] = exact::plus_zero(max);
  }
  return result;
}

}  // namespace

/// It keeps subnormals, since a limit that was flushed to zero would leave a point outside.
template <class T, class>
Kdop<T> kdop_fit(std::span<const Vec3<T>> points, int k) noexcept {
  return with_subnormals(fitted<T>, points, k);
}

template <class T, class>
Corners<T> kdop_corners(std::span<const T> min, std::span<const T> max) {
  const std::size_t slabs = min.size();
  if (!is_slab_count(slabs) || max.size() != slabs) {
    return {Kind::invalid, {}};
  }

  std::array<Plane<T>, 26> planes{};
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    planes[2 * slab] = {slab_direction<T>(slab, slabs, 1), -max[slab]};
    planes[2 * slab + 1] = {slab_direction<T>(slab, slabs, -1), min[slab]};
  }
  return polytope_corners<T>(std::span(planes).first(2 * slabs));
}

#define PLUMBLINE_INSTANTIATE(T)                                        \
  template Kdop<T> kdop_fit<T>(std::span<const Vec3<T>>, int) noexcept; \
  template Corners<T> kdop_corners<T>(std::span<const T>, std::span<const T>);

PLUMBLINE_INSTANTIATE(float)
PLUMBLINE_INSTANTIATE(double)

}  // namespace plumbline
