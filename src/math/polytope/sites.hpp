// The geometry behind corners.cpp. A site is a place where three planes meet, and this says exactly
// which side of another plane it is on. Where many planes meet, their vertices share one site,
// which is tested once.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "math/compiler.hpp"
#include "math/kernels/corners.hpp"

namespace plumbline::polytope {

/// The first six planes are the walls of the box.
inline constexpr std::size_t wall_count = 6;
inline constexpr std::size_t nowhere = ~std::size_t{0};

using ThreeIndices = std::array<std::size_t, 3>;

template <class T>
class Sites {
  using PlainStage = exact::Stage<T, exact::Plain<1, 0>, kernels::CornerSide::degree>;
  using Lifted = decltype(kernels::lift_plane(PlainStage{}, Plane<T>{}));

 public:
  struct Site {
    /// On the box, this is the part that grows with R.
    decltype(kernels::meet(Lifted{}, Lifted{}, Lifted{})) estimate;
    ThreeIndices planes;
    std::size_t tested_against;
    int side;
    bool on_box;
    bool reported;
  };

  explicit Sites(std::span<const Plane<T>> planes)
      : filtered_(exact::Extent<T>(planes).template safe<kernels::CornerSide::degree>()) {
    planes_.reserve(wall_count + planes.size());
    planes_ = {{{1, 0, 0}, 0},  {{-1, 0, 0}, 0}, {{0, 1, 0}, 0},
               {{0, -1, 0}, 0}, {{0, 0, 1}, 0},  {{0, 0, -1}, 0}};
    planes_.insert(planes_.end(), planes.begin(), planes.end());
  }

  /// They may be put in another order until the first site is added.
  std::span<Plane<T>> given_planes() { return std::span(planes_).subspan(wall_count); }

  void reserve(std::size_t count) { sites_.reserve(count); }
  Site& operator[](std::size_t site) { return sites_[site]; }

  PLUMBLINE_FLATTEN std::size_t add(const ThreeIndices& p) {
    const bool on_box = std::min({p[0], p[1], p[2]}) < wall_count;
    const auto estimate =
        kernels::meet(lifted(p[0], on_box), lifted(p[1], on_box), lifted(p[2], on_box));
    sites_.push_back({estimate, p, nowhere, 0, on_box, false});
    return sites_.size() - 1;
  }

  /// 1 if the site is outside the plane, 0 if it is on it, and -1 if it is inside.
  int side(std::size_t index, std::size_t plane) {
    Site& site = sites_[index];
    if (site.tested_against != plane) {
      site.tested_against = plane;
      site.side = filtered_side(site, plane);
    }
    return site.side;
  }

  [[nodiscard]] PointResult<Vec3<T>> rounded(const Site& site) const {
    const ThreeIndices& p = site.planes;
    return three_planes(planes_[p[0]], planes_[p[1]], planes_[p[2]]);
  }

 private:
  /// A side is linear in the offsets. These are the offsets of the part that grows with R.
  [[nodiscard]] Plane<T> growing_part(std::size_t plane) const {
    return {planes_[plane].normal, plane < wall_count ? T{-1} : T{0}};
  }

  [[nodiscard]] Lifted lifted(std::size_t plane, bool on_box) const {
    return kernels::lift_plane(PlainStage{}, on_box ? growing_part(plane) : planes_[plane]);
  }

  [[nodiscard]] PLUMBLINE_NOINLINE int exact_side(const Site& site, std::size_t plane,
                                                  bool may_grow) const {
    const ThreeIndices& p = site.planes;
    if (site.on_box && may_grow) {
      const std::array far{growing_part(p[0]), growing_part(p[1]), growing_part(p[2])};
      if (const int side = exact::staged<kernels::CornerSide, T>(far, growing_part(plane)).result) {
        return side;
      }
    }
    const std::array near{planes_[p[0]], planes_[p[1]], planes_[p[2]]};
    return exact::staged<kernels::CornerSide, T>(near, planes_[plane]).result;
  }

  [[nodiscard]] int filtered_side(const Site& site, std::size_t plane) const {
    if (!filtered_) {
      return exact_side(site, plane, true);
    }
    const auto height = kernels::CornerSide::height(site.estimate, lifted(plane, site.on_box));
    return surely_nonzero(height) ? leading_sign(height)
                                  : exact_side(site, plane, !surely_zero(height));
  }

  bool filtered_;
  std::vector<Plane<T>> planes_;
  std::vector<Site> sites_;
};

}  // namespace plumbline::polytope
