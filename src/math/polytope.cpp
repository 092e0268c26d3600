// Clips a box by one plane after another, keeping only corners and the edges between them.
//
// Two symbolic devices remove every special case:
// - The box's half-size R is larger than any number. A corner that keeps one of its walls to the
//   end marks the body as unbounded.
// - Each plane is moved outward by an amount that is vanishingly small, yet far larger than those
//   of the planes before it. So a corner on the plane is simply kept, every vertex has exactly
//   three planes and three edges, and a flat body keeps a thickness.
// Such a body has at most 2n vertices for n planes, which makes the time quadratic at worst.

#include <algorithm>
#include <array>
#include <plumbline/polytope.hpp>
#include <tuple>
#include <vector>

#include "math/kernels/corners.hpp"

namespace plumbline {
namespace {

constexpr std::size_t wall_count = 6;
constexpr std::size_t nowhere = ~std::size_t{0};

using Triple = std::array<std::size_t, 3>;

template <class T>
class Body {
 public:
  explicit Body(std::span<const Plane<T>> planes)
      : filtered_(exact::Extent<T>(planes).template safe<kernels::CornerSide::degree>()) {
    planes_ = {{{1, 0, 0}, 0},  {{-1, 0, 0}, 0}, {{0, 1, 0}, 0},
               {{0, -1, 0}, 0}, {{0, 0, 1}, 0},  {{0, 0, -1}, 0}};
    planes_.insert(planes_.end(), planes.begin(), planes.end());
    open_edge_.assign(planes_.size(), {nowhere, 0});

    for (std::size_t corner = 0; corner < 8; ++corner) {
      const Triple walls{corner & 1, 2 + (corner >> 1 & 1), 4 + (corner >> 2)};
      vertices_.push_back({walls, {corner ^ 1, corner ^ 2, corner ^ 4}, add_site(walls)});
      live_.push_back(corner);
    }
    for (std::size_t plane = wall_count; plane < planes_.size(); ++plane) {
      clip(plane);
    }
  }

  [[nodiscard]] Corners<T> corners() const {
    Corners<T> result{live_.empty() ? Kind::empty : Kind::bounded, {}};
    std::vector<bool> seen(sites_.size());

    for (const std::size_t vertex : live_) {
      const std::size_t site = vertices_[vertex].site;
      const Triple& p = sites_[site].planes;
      if (sites_[site].on_box) {
        result.kind = Kind::unbounded;
      } else if (!seen[site]) {
        seen[site] = true;
        const auto corner = three_planes(planes_[p[0]], planes_[p[1]], planes_[p[2]]);
        if (corner.kind == Kind::out_of_range) {
          return {Kind::out_of_range, {}};
        }
        result.corners.push_back(corner.point);
      }
    }
    return result;
  }

 private:
  using Filter = exact::Stage<T, exact::Plain<1, 0>, kernels::CornerSide::degree>;
  using Lifted = decltype(kernels::lift_plane(Filter{}, Plane<T>{}));

  /// A place in space. Where many planes meet, their vertices share one, and it is tested once.
  struct Site {
    Triple planes;
    decltype(kernels::meet(Lifted{}, Lifted{}, Lifted{})) estimate;
    bool on_box;
    std::size_t tested_against = nowhere;
    int side = 0;
  };

  /// `neighbours[i]` is along the edge that leaves `planes[i]`.
  struct Vertex {
    Triple planes;
    Triple neighbours;
    std::size_t site;
  };

  struct EdgeEnd {
    std::size_t vertex, slot;
  };

  [[nodiscard]] Lifted lifted(std::size_t plane) const {
    return kernels::lift_plane(Filter{}, planes_[plane]);
  }

  std::size_t add_site(const Triple& p) {
    const bool on_box = std::min({p[0], p[1], p[2]}) < wall_count;
    sites_.push_back({p, kernels::meet(lifted(p[0]), lifted(p[1]), lifted(p[2])), on_box});
    return sites_.size() - 1;
  }

  [[nodiscard]] int exact_side(const Site& site, std::size_t plane) const {
    const Triple& p = site.planes;
    const std::array<Plane<T>, 3> near{planes_[p[0]], planes_[p[1]], planes_[p[2]]};

    // The answer is linear in the offsets, so the part that grows with R decides unless it is zero.
    if (site.on_box) {
      std::array<Plane<T>, 3> far = near;
      for (std::size_t i = 0; i < 3; ++i) {
        far[i].d = p[i] < wall_count ? -1 : 0;
      }
      const Plane<T> slope{planes_[plane].normal, 0};
      if (const int side = exact::staged<kernels::CornerSide, T>(far, slope).result) {
        return side;
      }
    } else if (filtered_) {
      const auto height = kernels::CornerSide::height(site.estimate, lifted(plane));
      if (surely_nonzero(height) && surely_nonzero(site.estimate.w)) {
        return leading_sign(height) * leading_sign(site.estimate.w);
      }
    }
    return exact::staged<kernels::CornerSide, T>(near, planes_[plane]).result;
  }

  int side(std::size_t vertex, std::size_t plane) {
    Site& site = sites_[vertices_[vertex].site];
    if (site.tested_against != plane) {
      site.tested_against = plane;
      site.side = exact_side(site, plane);
    }
    return site.side;
  }

  void clip(std::size_t plane) {
    const auto outside = std::partition(
        live_.begin(), live_.end(), [&](std::size_t vertex) { return side(vertex, plane) <= 0; });
    const std::vector<std::size_t> cut(outside, live_.end());
    live_.erase(outside, live_.end());

    for (const std::size_t vertex : cut) {
      for (std::size_t slot = 0; slot < 3; ++slot) {
        if (side(vertices_[vertex].neighbours[slot], plane) <= 0) {
          split_edge({vertex, slot}, plane);
        }
      }
    }
  }

  /// Ends the edge from a kept vertex to a cut one at the plane.
  void split_edge(EdgeEnd cut, std::size_t plane) {
    const Triple old_planes = vertices_[cut.vertex].planes;
    const std::size_t kept = vertices_[cut.vertex].neighbours[cut.slot];
    const Triple planes{plane, old_planes[(cut.slot + 1) % 3], old_planes[(cut.slot + 2) % 3]};
    const std::size_t site = side(kept, plane) == 0 ? vertices_[kept].site : add_site(planes);

    const std::size_t added = vertices_.size();
    vertices_.push_back({planes, {kept, nowhere, nowhere}, site});
    live_.push_back(added);
    Triple& back_links = vertices_[kept].neighbours;
    *std::find(back_links.begin(), back_links.end(), cut.vertex) = added;

    join_on_face(planes[1], {added, 2});
    join_on_face(planes[2], {added, 1});
  }

  /// A cut face gains exactly two vertices, and the edge between them.
  void join_on_face(std::size_t face, EdgeEnd end) {
    EdgeEnd& other = open_edge_[face];
    if (other.vertex == nowhere) {
      other = end;
      return;
    }
    vertices_[end.vertex].neighbours[end.slot] = other.vertex;
    vertices_[other.vertex].neighbours[other.slot] = end.vertex;
    other.vertex = nowhere;
  }

  bool filtered_;
  std::vector<Plane<T>> planes_;
  std::vector<Site> sites_;
  std::vector<Vertex> vertices_;
  std::vector<std::size_t> live_;
  std::vector<EdgeEnd> open_edge_;
};

}  // namespace

template <Scalar T>
Corners<T> polytope_corners(std::span<const Plane<T>> planes) {
  if (!exact::Extent<T>(planes).finite()) {
    return {Kind::invalid, {}};
  }
  if (std::any_of(planes.begin(), planes.end(),
                  [](const Plane<T>& plane) { return kernels::is_null(plane.normal); })) {
    return {Kind::degenerate, {}};
  }

  Corners<T> result = Body<T>(planes).corners();
  std::vector<Vec3<T>>& corners = result.corners;
  std::sort(corners.begin(), corners.end(), [](const Vec3<T>& a, const Vec3<T>& b) {
    return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z);
  });
  const auto same = [](const Vec3<T>& a, const Vec3<T>& b) { return kernels::same(a, b); };
  corners.erase(std::unique(corners.begin(), corners.end(), same), corners.end());
  return result;
}

template Corners<float> polytope_corners<float>(std::span<const Plane<float>>);
template Corners<double> polytope_corners<double>(std::span<const Plane<double>>);

}  // namespace plumbline
