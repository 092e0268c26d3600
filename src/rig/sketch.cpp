#include "rig/sketch.hpp"

#include <fmt/format.h>

#include <set>

#include "rig/matrices.hpp"
#include "rig/vertex.hpp"

namespace plumbline::rig {
namespace {

using format::Json;

/// Places are whole numbers from 0 to this, along the model's longest side.
constexpr int resolution = 1000;

constexpr std::size_t most_triangles = 1500;
constexpr std::size_t most_marks = 400;
constexpr std::size_t most_bones = 200;

using Triple = std::array<int, 3>;

bool is_finite(Vector v) { return std::isfinite(dot(v, v)); }

/// Weights are repaired first, so that a mark lies where the vertex belongs. What cannot be posed
/// stays in its bind position, or else at the origin.
Vector posed(Vector bind, std::span<const Influence> influences, std::span<const Matrix> bones) {
  Vector sum{};
  double total = 0;
  for (const Influence& influence : influences) {
    if (influence.weight > 0 && influence.joint < std::ssize(bones)) {
      sum += moved(bones[influence.joint], bind) * influence.weight;
      total += influence.weight;
    }
  }
  if (is_finite(sum / total)) {
    return sum / total;
  }
  return is_finite(bind) ? bind : Vector{};
}

class Sketch {
 public:
  Sketch(const Model& model, const Observation& seen)
      : model_(model), seen_(seen), pose_(model, seen.place.moment) {
    for (int instance = 0; instance < std::ssize(model.instances); ++instance) {
      add_instance(instance);
    }

    low_ = points_.front();
    Vector high = low_;
    for (const Vector& p : points_) {
      low_ = {std::min(low_.x, p.x), std::min(low_.y, p.y), std::min(low_.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    size_ = std::max({high.x - low_.x, high.y - low_.y, high.z - low_.z});
    size_ = size_ > 0 ? size_ : 1;
  }

  [[nodiscard]] Json json() const {
    Json object = Json::object();
    object.add("size", {Json::Kind::number, fmt::format("{:.6g}", size_)});
    add_surface(object);
    return object.add("bones", flat(bones()))
        .add("marked", flat(thinned(marked_)))
        .add("example", flat(std::array<Triple, 1>{place_of(example_)}));
  }

 private:
  void add_instance(int index) {
    const Instance& instance = model_.instances[index];
    const Skin& skin = model_.skins[instance.skin];
    std::vector<Matrix> bones(skin.joints.size());
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      bones[joint] = pose_.bone(skin, joint);
    }

    const VertexPlace& example = *seen_.place.vertex;
    const std::vector<Primitive>& primitives = model_.meshes[instance.mesh].primitives;
    std::vector<Influence> influences;
    for (std::size_t p = 0; p < primitives.size(); ++p) {
      add_triangles(primitives[p], static_cast<int>(points_.size()));
      const bool in_question = index == example.instance && p == example.primitive;
      for (std::size_t i = 0; i < primitives[p].vertices; ++i) {
        gather_influences(primitives[p], i, influences);
        const Vector bind =
            morphed_vertex(primitives[p], i, pose_.morph_weights(instance)).position;
        points_.push_back(posed(bind, influences, bones));

        if (seen_.check->unit == Unit::vertex ? in_question && is_counted(i)
                                              : follows_counted_node(skin, influences)) {
          marked_.push_back(points_.back());
        }
        example_ = in_question && i == example.index ? points_.back() : example_;
      }
    }
  }

  [[nodiscard]] bool is_counted(std::size_t index) const {
    return index < seen_.counted.size() && seen_.counted[index];
  }

  [[nodiscard]] bool follows_counted_node(const Skin& skin,
                                          std::span<const Influence> influences) const {
    return std::any_of(influences.begin(), influences.end(), [&](const Influence& influence) {
      return influence.joint < std::ssize(skin.joints) &&
             (skin.joints[influence.joint] == seen_.place.node ||
              is_counted(skin.joints[influence.joint]));
    });
  }

  /// Points and lines become triangles with no area.
  void add_triangles(const Primitive& primitive, int first) {
    const std::size_t count = primitive.indices ? primitive.indices->size() : primitive.vertices;
    const auto at = [&](std::size_t i) {
      const auto index = primitive.indices ? static_cast<std::size_t>((*primitive.indices)[i]) : i;
      return first + static_cast<int>(std::min(index, primitive.vertices - 1));
    };

    const Topology topology = primitive.topology;
    for (std::size_t i = 0; i < count && primitive.vertices > 0; ++i) {
      if (topology == Topology::other) {
        triangles_.push_back({at(i), at(i), at(i)});
      } else if (i >= 2 && (topology != Topology::triangles || i % 3 == 2)) {
        triangles_.push_back({at(topology == Topology::fan ? 0 : i - 2), at(i - 1), at(i)});
      }
    }
  }

  [[nodiscard]] Triple place_of(Vector point) const {
    const auto whole = [](double x) {
      return static_cast<int>(std::lround(std::clamp(x, -1.0 * resolution, 2.0 * resolution)));
    };
    const Vector scaled = (point - low_) / size_ * resolution;
    return {whole(scaled.x), whole(scaled.y), whole(scaled.z)};
  }

  [[nodiscard]] Triple cell_of(Vector point, int side) const {
    const Triple place = place_of(point);
    return {place[0] / side, place[1] / side, place[2] / side};
  }

  /// Joins the vertices in each cell of a grid, which grows until few enough triangles are left.
  void add_surface(Json& object) const {
    for (int side = triangles_.size() <= most_triangles ? 1 : 6;; side += 1 + side / 4) {
      std::map<Triple, int> cells;
      std::vector<Triple> places;
      const auto joined = [&](int vertex) {
        const auto [cell, fresh] = cells.emplace(cell_of(points_[vertex], side), places.size());
        if (fresh) {
          places.push_back(place_of(points_[vertex]));
        }
        return cell->second;
      };

      std::set<Triple> triangles;
      const auto fits = [&] {
        return triangles.size() <= most_triangles && places.size() <= 3 * most_triangles;
      };
      for (std::size_t i = 0; i < triangles_.size() && fits(); ++i) {
        Triple corners{joined(triangles_[i][0]), joined(triangles_[i][1]),
                       joined(triangles_[i][2])};
        std::sort(corners.begin(), corners.end());
        if (side == 1 || (corners[0] != corners[1] && corners[1] != corners[2])) {
          triangles.insert(corners);
        }
      }
      if (fits()) {
        object.add("simplified", Json::flag(side > 1))
            .add("points", flat(places))
            .add("triangles", flat(triangles));
        return;
      }
    }
  }

  /// One for each cell of the finest grid that leaves few enough, so that no region is lost.
  [[nodiscard]] std::vector<Triple> thinned(const std::vector<Vector>& points) const {
    for (int side = 1;; side *= 2) {
      std::set<Triple> cells;
      std::vector<Triple> places;
      for (std::size_t i = 0; i < points.size() && places.size() <= most_marks; ++i) {
        if (cells.insert(cell_of(points[i], side)).second) {
          places.push_back(place_of(points[i]));
        }
      }
      if (places.size() <= most_marks) {
        return places;
      }
    }
  }

  /// The two ends of each bone of the example's skin.
  [[nodiscard]] std::vector<Triple> bones() const {
    const Skin& skin = model_.skins[model_.instances[seen_.place.vertex->instance].skin];
    const std::set<int> joints(skin.joints.begin(), skin.joints.end());

    std::vector<Triple> ends;
    for (const int joint : joints) {
      const int parent = model_.hierarchy.parents[joint];
      const Vector tip = column(pose_.global(joint), 3);
      const Vector base = joints.contains(parent) ? column(pose_.global(parent), 3) : tip;
      if (is_finite(tip) && is_finite(base) && joints.size() <= most_bones) {
        ends.insert(ends.end(), {place_of(base), place_of(tip)});
      }
    }
    return ends;
  }

  template <class Triples>
  static Json flat(const Triples& triples) {
    Json array = Json::array();
    for (const Triple& triple : triples) {
      for (const int number : triple) {
        array.items.push_back({Json::Kind::number, std::to_string(number)});
      }
    }
    return array;
  }

  const Model& model_;
  const Observation& seen_;
  Pose pose_;
  std::vector<Vector> points_, marked_;
  std::vector<Triple> triangles_;
  Vector example_{}, low_{};
  double size_ = 1;
};

}  // namespace

Json sketch_json(const Model& model, const Observation& seen) { return Sketch(model, seen).json(); }

}  // namespace plumbline::rig
