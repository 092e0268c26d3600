// polytope_corners. It clips a box by one plane after another, and keeps only the graph of vertices
// and edges. sites.hpp answers the geometric questions.
//
// Two symbolic perturbations remove every special case:
// - The box's half-size R is larger than any number. A corner that keeps one of its walls to the
//   end marks the body as unbounded.
// - Each plane is moved outward by an amount that is vanishingly small, yet far larger than those
//   of the planes before it. So a corner on the plane is simply kept, every vertex has exactly
//   three planes and three edges, and a flat body keeps a thickness.
//
// The vertices that a plane cuts off are connected, so it is enough to find one. If a plane cuts a
// vertex that an earlier plane has removed, it either cuts one of the successors, the vertices
// which that plane made, or nothing that is left. With the planes in random order, such a trail of
// successors is about log n long.

#include <algorithm>
#include <array>
#include <plumbline/polytope.hpp>
#include <random>
#include <tuple>
#include <vector>

#include "math/compiler.hpp"
#include "math/polytope/sites.hpp"
#include "math/subnormals.hpp"

namespace plumbline {
namespace {

using namespace polytope;

/// Up to this many planes, testing every vertex is as fast as following a trail.
constexpr std::size_t few_planes = wall_count + 26;

/// A plane in random order makes fewer than 6 vertices on average.
constexpr std::size_t vertices_a_plane = 7;

template <class T>
class Body {
 public:
  explicit Body(std::span<const Plane<T>> planes) : sites_(planes) {
    const std::size_t count = wall_count + planes.size();
    if (count > few_planes) {
      // The order changes only the time, so the same one serves every call.
      const auto seed = static_cast<std::minstd_rand::result_type>(count);
      const std::span<Plane<T>> order = sites_.given_planes();
      std::shuffle(order.begin(), order.end(), std::minstd_rand(seed));
    }

    open_edge_.assign(count, {nowhere, 0});
    sites_.reserve(vertices_a_plane * count);
    vertices_.reserve(vertices_a_plane * count);
    live_.reserve(3 * count);
    cut_.reserve(few_planes);

    add_box();
    for (std::size_t plane = wall_count; plane < count; ++plane) {
      if (plane == few_planes) {
        trail_heads_ = live_;
      }
      clip(plane);
    }
  }

  [[nodiscard]] Corners<T> corners() {
    Corners<T> result{live_.empty() ? Kind::empty : Kind::bounded, {}};
    result.corners.reserve(live_.size());

    for (const std::size_t vertex : live_) {
      auto& site = sites_[vertices_[vertex].site];
      if (site.on_box) {
        result.kind = Kind::unbounded;
      } else if (!site.reported) {
        site.reported = true;
        const auto corner = sites_.rounded(site);
        if (corner.kind == Kind::out_of_range) {
          return {Kind::out_of_range, {}};
        }
        result.corners.push_back(corner.point);
      }
    }
    return result;
  }

 private:
  /// Vertices that follow each other in `vertices_`.
  struct Run {
    std::size_t first, end;
  };

  /// `neighbours[i]` is along the edge that leaves `planes[i]`. The determinant of the planes'
  /// normals is positive: a new vertex replaces one normal by another on the same side of the rest.
  struct Vertex {
    ThreeIndices planes;
    ThreeIndices neighbours;
    std::size_t site;

    /// Its place in `live_`, or nowhere once it is cut off.
    std::size_t place;

    /// What the plane that cut it off has made, and the nearest of those.
    Run successors;
    std::size_t first_successor;
  };

  struct EdgeEnd {
    std::size_t vertex, slot;
  };

  void add_box() {
    for (std::size_t corner = 0; corner < 8; ++corner) {
      ThreeIndices walls{corner & 1, 2 + (corner >> 1 & 1), 4 + (corner >> 2)};
      ThreeIndices neighbours{corner ^ 1, corner ^ 2, corner ^ 4};
      if ((walls[0] + walls[1] + walls[2]) % 2 != 0) {
        std::swap(walls[0], walls[1]);
        std::swap(neighbours[0], neighbours[1]);
      }
      add_vertex(walls, neighbours, sites_.add(walls));
    }
  }

  PLUMBLINE_ALWAYS_INLINE std::size_t add_vertex(const ThreeIndices& planes,
                                                 const ThreeIndices& neighbours, std::size_t site) {
    Vertex& vertex = vertices_.emplace_back();
    vertex.planes = planes;
    vertex.neighbours = neighbours;
    vertex.site = site;
    vertex.place = live_.size();
    live_.push_back(vertices_.size() - 1);
    return live_.back();
  }

  PLUMBLINE_FLATTEN int side(std::size_t vertex, std::size_t plane) {
    return sites_.side(vertices_[vertex].site, plane);
  }

  std::size_t first_outside(const std::vector<std::size_t>& vertices, std::size_t plane) {
    for (const std::size_t vertex : vertices) {
      if (side(vertex, plane) > 0) {
        return vertex;
      }
    }
    return nowhere;
  }

  std::size_t successor_outside(const Vertex& removed, std::size_t plane) {
    const std::size_t count = removed.successors.end - removed.successors.first;
    for (std::size_t i = removed.first_successor; i < removed.first_successor + count; ++i) {
      const std::size_t successor = i < removed.successors.end ? i : i - count;
      if (side(successor, plane) > 0) {
        return successor;
      }
    }
    return nowhere;
  }

  /// A live vertex that the plane cuts off, or nowhere. A trail is given up once it may have cost
  /// more than a test of every live vertex. There are at most 2n, so no order is worse than n^2.
  std::size_t find_outside(std::size_t plane) {
    if (plane < few_planes) {
      return first_outside(live_, plane);
    }

    std::size_t vertex = first_outside(trail_heads_, plane);
    for (std::size_t cost = 0; vertex != nowhere && vertices_[vertex].place == nowhere;) {
      if (cost > 2 * live_.size()) {
        return first_outside(live_, plane);
      }
      const Vertex& removed = vertices_[vertex];
      cost += removed.successors.end - removed.successors.first;
      vertex = successor_outside(removed, plane);
    }
    return vertex;
  }

  void cut_off(std::size_t vertex) {
    const std::size_t place = vertices_[vertex].place;
    vertices_[live_.back()].place = place;
    live_[place] = live_.back();
    live_.pop_back();
    vertices_[vertex].place = nowhere;
    cut_.push_back(vertex);
  }

  void clip(std::size_t plane) {
    const std::size_t start = find_outside(plane);
    if (start == nowhere) {
      return;
    }

    const std::size_t first_made = vertices_.size();
    cut_.clear();
    cut_off(start);
    for (std::size_t i = 0; i < cut_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows.
      const std::size_t vertex = cut_[i];
      vertices_[vertex].first_successor = vertices_.size();
      for (std::size_t slot = 0; slot < 3; ++slot) {
        const std::size_t neighbour = vertices_[vertex].neighbours[slot];
        if (vertices_[neighbour].place == nowhere) {
          continue;
        }
        if (side(neighbour, plane) > 0) {
          cut_off(neighbour);
        } else {
          split_edge({vertex, slot}, plane);
        }
      }
    }

    for (const std::size_t vertex : cut_) {
      vertices_[vertex].successors = {first_made, vertices_.size()};
    }
  }

  /// Ends the edge from a kept vertex to a cut one at the plane.
  void split_edge(EdgeEnd cut, std::size_t plane) {
    const ThreeIndices old_planes = vertices_[cut.vertex].planes;
    const std::size_t kept = vertices_[cut.vertex].neighbours[cut.slot];
    const ThreeIndices planes{plane, old_planes[(cut.slot + 1) % 3],
                              old_planes[(cut.slot + 2) % 3]};
    const std::size_t site = side(kept, plane) == 0 ? vertices_[kept].site : sites_.add(planes);

    const std::size_t added = add_vertex(planes, {kept, nowhere, nowhere}, site);
    for (std::size_t& link : vertices_[kept].neighbours) {
      link = link == cut.vertex ? added : link;
    }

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

  Sites<T> sites_;
  std::vector<Vertex> vertices_;
  std::vector<std::size_t> live_, cut_, trail_heads_;
  std::vector<EdgeEnd> open_edge_;
};

template <class T>
Corners<T> distinct_corners(std::span<const Plane<T>> planes) {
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

}  // namespace

/// It keeps subnormals: flushing would merge corners that differ only in subnormal coordinates.
template <class T, class>
Corners<T> polytope_corners(std::span<const Plane<T>> planes) {
  return with_subnormals(distinct_corners<T>, planes);
}

template Corners<float> polytope_corners<float>(std::span<const Plane<float>>);
template Corners<double> polytope_corners<double>(std::span<const Plane<double>>);

}  // namespace plumbline
