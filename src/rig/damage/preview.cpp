#include "rig/damage/preview.hpp"

#include <fmt/format.h>

#include <functional>
#include <set>

#include "rig/damage/surface.hpp"
#include "rig/posing/matrices.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

/// Places are whole numbers from 0 to this, along the model's longest side.
constexpr int resolution = 1000;

constexpr std::size_t most_triangles = 1500;
constexpr std::size_t most_marks = 400;
constexpr std::size_t most_bones = 200;

/// Shares of the model's size. Damage below the first is rounding, and below the second it is
/// magnified by a power of ten. No vertex is drawn farther out of place than the third.
constexpr double least_damage = 1e-6;
constexpr double least_visible_damage = 0.01;
constexpr double farthest_damage = 1;

using Triple = std::array<int, 3>;

/// A vertex on the preview's grid of whole numbers. It is `lost` if its damaged position is not
/// finite, and `damaged` is then the repaired position.
struct GridVertex {
  Triple repaired, damaged;
  bool lost;

  auto operator<=>(const GridVertex&) const = default;

  /// Damaged places count too, so that a lone spike outlasts the simplification.
  [[nodiscard]] GridVertex cell(int side) const {
    const auto cell_of = [&](const Triple& p) {
      return Triple{p[0] / side, p[1] / side, p[2] / side};
    };
    return {cell_of(repaired), cell_of(damaged), lost};
  }
};

struct Simplified {
  std::vector<GridVertex> vertices;
  std::set<Triple> triangles;
  bool joined = false;

  [[nodiscard]] bool fits() const {
    return triangles.size() <= most_triangles && vertices.size() <= 3 * most_triangles;
  }
};

/// Joins the vertices in each cell of a grid. It stops as soon as the result does not fit.
Simplified joined_in_cells(std::span<const GridVertex> vertices,
                           std::span<const Triangle> triangles, int side) {
  Simplified result{.vertices{}, .triangles{}, .joined = side > 1};
  std::map<GridVertex, int> cells;
  std::vector<int> joined_to(vertices.size(), none);
  const auto joined = [&](std::size_t vertex) {
    if (joined_to[vertex] == none) {
      const auto [cell, fresh] =
          cells.try_emplace(vertices[vertex].cell(side), result.vertices.size());
      if (fresh) {
        result.vertices.push_back(vertices[vertex]);
      }
      joined_to[vertex] = cell->second;
    }
    return joined_to[vertex];
  };

  for (std::size_t i = 0; i < triangles.size() && result.fits(); ++i) {
    Triple corners{joined(triangles[i][0]), joined(triangles[i][1]), joined(triangles[i][2])};
    std::sort(corners.begin(), corners.end());
    if (side == 1 || (corners[0] != corners[1] && corners[1] != corners[2])) {
      result.triangles.insert(corners);
    }
  }
  return result;
}

Simplified simplified(std::span<const GridVertex> vertices, std::span<const Triangle> triangles) {
  for (int side = triangles.size() <= most_triangles ? 1 : 6;; side += 1 + side / 4) {
    if (Simplified result = joined_in_cells(vertices, triangles, side); result.fits()) {
      return result;
    }
  }
}

/// One for each cell of the finest grid that leaves few enough, so that no region is lost.
std::vector<GridVertex> thinned(std::span<const GridVertex> vertices,
                                std::span<const std::size_t> chosen) {
  for (int side = 1;; side *= 2) {
    std::set<GridVertex> cells;
    std::vector<GridVertex> kept;
    for (std::size_t i = 0; i < chosen.size() && kept.size() <= most_marks; ++i) {
      if (cells.insert(vertices[chosen[i]].cell(side)).second) {
        kept.push_back(vertices[chosen[i]]);
      }
    }
    if (kept.size() <= most_marks) {
      return kept;
    }
  }
}

template <class Triples>
Json flat(const Triples& triples) {
  Json array = Json::array();
  for (const Triple& triple : triples) {
    for (const int number : triple) {
      array.items.push_back({Json::Kind::number, std::to_string(number)});
    }
  }
  return array;
}

Json flat(std::span<const GridVertex> vertices, Triple GridVertex::*place) {
  std::vector<Triple> places(vertices.size());
  std::transform(vertices.begin(), vertices.end(), places.begin(), std::mem_fn(place));
  return flat(places);
}

Json lost_among(std::span<const GridVertex> vertices) {
  Json indices = Json::array();
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (vertices[i].lost) {
      indices.items.push_back(Json::count(i));
    }
  }
  return indices;
}

class Preview {
 public:
  Preview(const Model& model, const Issue& issue)
      : model_(model), issue_(issue), surface_(surface_of(model, issue)) {
    Bounds bounds;
    for (std::size_t i = 0; i < surface_.repaired.size(); ++i) {
      bounds.add(surface_.repaired[i]);
      const Vector shift = surface_.damaged[i] - surface_.repaired[i];
      any_lost_ = any_lost_ || !is_finite(shift);
      largest_shift_ = std::max(largest_shift_, is_finite(shift) ? length(shift) : 0);
    }
    low_ = bounds.low();
    size_ = bounds.longest_side() > 0 ? bounds.longest_side() : 1;

    while (is_shifted() && largest_shift_ * magnified_ < least_visible_damage * size_) {
      magnified_ *= 10;
    }
  }

  [[nodiscard]] Json json() const {
    std::vector<GridVertex> vertices(surface_.repaired.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      vertices[i] = grid_vertex(i);
    }
    const Simplified mesh = simplified(vertices, surface_.triangles);
    const std::vector<GridVertex> marks = thinned(vertices, surface_.marked);
    const std::span example(&vertices[surface_.example], 1);

    Json object = Json::object();
    object.add("size", {Json::Kind::number, fmt::format("{:.6g}", size_)})
        .add("simplified", Json::flag(mesh.joined))
        .add("points", flat(mesh.vertices, &GridVertex::repaired))
        .add("triangles", flat(mesh.triangles))
        .add("bones", flat(bones()))
        .add("marked", flat(marks, &GridVertex::repaired))
        .add("example", flat(example, &GridVertex::repaired));
    if (is_shifted() || any_lost_) {
      object.add("damage", damage_json(mesh.vertices, marks, example));
    }
    return object;
  }

 private:
  [[nodiscard]] bool is_shifted() const { return largest_shift_ > least_damage * size_; }

  [[nodiscard]] Json damage_json(std::span<const GridVertex> points,
                                 std::span<const GridVertex> marks,
                                 std::span<const GridVertex> example) const {
    return Json::object()
        .add("kind", Json::of(damage_names[static_cast<std::size_t>(issue_.check->damage)]))
        .add("largest", {Json::Kind::number, fmt::format("{:.6g}", largest_shift_)})
        .add("magnified", Json::count(magnified_))
        .add("shortened", Json::flag(largest_shift_ > farthest_damage * size_))
        .add("points", flat(points, &GridVertex::damaged))
        .add("lost", lost_among(points))
        .add("marked", flat(marks, &GridVertex::damaged))
        .add("example", flat(example, &GridVertex::damaged));
  }

  [[nodiscard]] GridVertex grid_vertex(std::size_t vertex) const {
    const Vector repaired = surface_.repaired[vertex];
    const Vector shift = surface_.damaged[vertex] - repaired;
    if (!is_finite(shift)) {
      return {place_of(repaired), place_of(repaired), true};
    }
    const double factor = std::min<double>(magnified_, farthest_damage * size_ / length(shift));
    return {place_of(repaired), place_of(repaired + shift * factor), false};
  }

  [[nodiscard]] Triple place_of(Vector point) const {
    const auto whole = [](double x) {
      return static_cast<int>(std::lround(std::clamp(x, -1.0 * resolution, 2.0 * resolution)));
    };
    const Vector scaled = (point - low_) / size_ * resolution;
    return {whole(scaled.x), whole(scaled.y), whole(scaled.z)};
  }

  /// The two ends of each bone of the example's skin.
  [[nodiscard]] std::vector<Triple> bones() const {
    const Skin& skin = model_.skins[model_.instances[issue_.place.vertex->instance].skin];
    const std::set<int> joints(skin.joints.begin(), skin.joints.end());
    const Pose pose(model_, issue_.place.moment);

    std::vector<Triple> ends;
    for (const int joint : joints) {
      const int parent = model_.hierarchy.parents[joint];
      const Vector tip = column(pose.global(joint), 3);
      const Vector base = joints.contains(parent) ? column(pose.global(parent), 3) : tip;
      if (is_finite(tip) && is_finite(base) && joints.size() <= most_bones) {
        ends.insert(ends.end(), {place_of(base), place_of(tip)});
      }
    }
    return ends;
  }

  const Model& model_;
  const Issue& issue_;
  Surface surface_;
  Vector low_{};
  double size_ = 1;
  double largest_shift_ = 0;
  int magnified_ = 1;
  bool any_lost_ = false;
};

}  // namespace

Json preview_json(const Model& model, const Issue& issue) { return Preview(model, issue).json(); }

}  // namespace plumbline::rig
