#include "rig/sketch.hpp"

#include <fmt/format.h>

#include <functional>
#include <set>

#include "rig/matrices.hpp"
#include "rig/surface.hpp"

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

/// A vertex in the sketch's whole numbers. One that is lost has no damaged place of its own.
struct Spot {
  Triple sound, damaged;
  bool lost;

  auto operator<=>(const Spot&) const = default;

  /// Damaged places count too, so that a lone spike outlasts the simplification.
  [[nodiscard]] Spot cell(int side) const {
    const auto cell_of = [&](const Triple& p) {
      return Triple{p[0] / side, p[1] / side, p[2] / side};
    };
    return {cell_of(sound), cell_of(damaged), lost};
  }
};

struct Simplified {
  std::vector<Spot> spots;
  std::set<Triple> triangles;
  bool joined = false;

  [[nodiscard]] bool fits() const {
    return triangles.size() <= most_triangles && spots.size() <= 3 * most_triangles;
  }
};

/// Joins the vertices in each cell of a grid. It stops as soon as the result does not fit.
Simplified joined_in_cells(std::span<const Spot> spots, std::span<const Triangle> triangles,
                           int side) {
  Simplified result{.spots{}, .triangles{}, .joined = side > 1};
  std::map<Spot, int> cells;
  std::vector<int> joined_to(spots.size(), none);
  const auto joined = [&](std::size_t vertex) {
    if (joined_to[vertex] == none) {
      const auto [cell, fresh] = cells.try_emplace(spots[vertex].cell(side), result.spots.size());
      if (fresh) {
        result.spots.push_back(spots[vertex]);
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

Simplified simplified(std::span<const Spot> spots, std::span<const Triangle> triangles) {
  for (int side = triangles.size() <= most_triangles ? 1 : 6;; side += 1 + side / 4) {
    if (Simplified result = joined_in_cells(spots, triangles, side); result.fits()) {
      return result;
    }
  }
}

/// One for each cell of the finest grid that leaves few enough, so that no region is lost.
std::vector<Spot> thinned(std::span<const Spot> spots, std::span<const std::size_t> chosen) {
  for (int side = 1;; side *= 2) {
    std::set<Spot> cells;
    std::vector<Spot> kept;
    for (std::size_t i = 0; i < chosen.size() && kept.size() <= most_marks; ++i) {
      if (cells.insert(spots[chosen[i]].cell(side)).second) {
        kept.push_back(spots[chosen[i]]);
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

Json flat(std::span<const Spot> spots, Triple Spot::*place) {
  std::vector<Triple> places(spots.size());
  std::transform(spots.begin(), spots.end(), places.begin(), std::mem_fn(place));
  return flat(places);
}

Json lost_among(std::span<const Spot> spots) {
  Json indices = Json::array();
  for (std::size_t i = 0; i < spots.size(); ++i) {
    if (spots[i].lost) {
      indices.items.push_back(Json::count(i));
    }
  }
  return indices;
}

class Sketch {
 public:
  Sketch(const Model& model, const Observation& seen)
      : model_(model), seen_(seen), surface_(surface_of(model, seen)) {
    Bounds bounds;
    for (std::size_t i = 0; i < surface_.sound.size(); ++i) {
      bounds.add(surface_.sound[i]);
      const Vector shift = surface_.damaged[i] - surface_.sound[i];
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
    std::vector<Spot> spots(surface_.sound.size());
    for (std::size_t i = 0; i < spots.size(); ++i) {
      spots[i] = spot_of(i);
    }
    const Simplified mesh = simplified(spots, surface_.triangles);
    const std::vector<Spot> marks = thinned(spots, surface_.marked);
    const std::span example(&spots[surface_.example], 1);

    Json object = Json::object();
    object.add("size", {Json::Kind::number, fmt::format("{:.6g}", size_)})
        .add("simplified", Json::flag(mesh.joined))
        .add("points", flat(mesh.spots, &Spot::sound))
        .add("triangles", flat(mesh.triangles))
        .add("bones", flat(bones()))
        .add("marked", flat(marks, &Spot::sound))
        .add("example", flat(example, &Spot::sound));
    if (is_shifted() || any_lost_) {
      object.add("damage", damage_json(mesh.spots, marks, example));
    }
    return object;
  }

 private:
  [[nodiscard]] bool is_shifted() const { return largest_shift_ > least_damage * size_; }

  [[nodiscard]] Json damage_json(std::span<const Spot> points, std::span<const Spot> marks,
                                 std::span<const Spot> example) const {
    return Json::object()
        .add("kind", Json::of(damage_names[static_cast<std::size_t>(seen_.check->damage)]))
        .add("largest", {Json::Kind::number, fmt::format("{:.6g}", largest_shift_)})
        .add("magnified", Json::count(magnified_))
        .add("shortened", Json::flag(largest_shift_ > farthest_damage * size_))
        .add("points", flat(points, &Spot::damaged))
        .add("lost", lost_among(points))
        .add("marked", flat(marks, &Spot::damaged))
        .add("example", flat(example, &Spot::damaged));
  }

  [[nodiscard]] Spot spot_of(std::size_t vertex) const {
    const Vector sound = surface_.sound[vertex];
    const Vector shift = surface_.damaged[vertex] - sound;
    if (!is_finite(shift)) {
      return {place_of(sound), place_of(sound), true};
    }
    const double factor = std::min<double>(magnified_, farthest_damage * size_ / length(shift));
    return {place_of(sound), place_of(sound + shift * factor), false};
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
    const Skin& skin = model_.skins[model_.instances[seen_.place.vertex->instance].skin];
    const std::set<int> joints(skin.joints.begin(), skin.joints.end());
    const Pose pose(model_, seen_.place.moment);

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
  const Observation& seen_;
  Surface surface_;
  Vector low_{};
  double size_ = 1;
  double largest_shift_ = 0;
  int magnified_ = 1;
  bool any_lost_ = false;
};

}  // namespace

Json sketch_json(const Model& model, const Observation& seen) { return Sketch(model, seen).json(); }

}  // namespace plumbline::rig
