#include "rig/damage/surface.hpp"

#include "rig/posing/matrices.hpp"
#include "rig/posing/placement.hpp"
#include "rig/posing/vertex.hpp"

namespace plumbline::rig {
namespace {

using Palette = std::vector<Matrix>;

/// A joint with a broken inverse bind is bound again at rest. A bone that is still not finite
/// stays in the bind pose.
Palette repaired_palette(const Skin& skin, const Matrix& bind_to_world, const Pose& pose,
                         const Pose& rest) {
  Palette bones = pose.palette(skin);
  for (std::size_t joint = 0; joint < bones.size(); ++joint) {
    const int node = skin.joints[joint];
    if (!is_sound_inverse_bind(skin.inverse_binds[joint])) {
      bones[joint] = pose.global(node) * affine_inverse(rest.global(node)) * bind_to_world;
    }
    if (!fits_float(bones[joint])) {
      bones[joint] = bind_to_world;
    }
  }
  return bones;
}

/// A vertex with no usable weight stays in the bind pose.
Vector blended(Vector bind, std::span<const Influence> influences, const Palette& bones,
               const Matrix& bind_to_world) {
  return repaired_position(bind, influences, bones).value_or(moved(bind_to_world, bind));
}

void add_triangles(const Primitive& primitive, std::size_t first, std::vector<Triangle>& all) {
  const std::size_t count = primitive.indices ? primitive.indices->size() : primitive.vertices;
  const auto at = [&](std::size_t i) {
    const float index = primitive.indices ? (*primitive.indices)[i] : 0;
    const std::size_t stored = index > 0 && index < 0x1p32F ? static_cast<std::size_t>(index) : 0;
    return first + std::min(primitive.indices ? stored : i, primitive.vertices - 1);
  };

  const Topology topology = primitive.topology;
  for (std::size_t i = 0; i < count && primitive.vertices > 0; ++i) {
    if (topology == Topology::other) {
      all.push_back({at(i), at(i), at(i)});
    } else if (i >= 2 && (topology != Topology::triangles || i % 3 == 2)) {
      all.push_back({at(topology == Topology::fan ? 0 : i - 2), at(i - 1), at(i)});
    }
  }
}

/// A vertex that has no finite position goes to that of a neighbour, or else to the origin.
void place_lost_vertices(Surface& surface) {
  std::vector<Vector>& points = surface.repaired;
  for (const Triangle& triangle : surface.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (!is_finite(points[triangle[i]])) {
        const Vector next = points[triangle[(i + 1) % 3]];
        points[triangle[i]] = is_finite(next) ? next : points[triangle[(i + 2) % 3]];
      }
    }
  }
  std::replace_if(
      points.begin(), points.end(), [](Vector p) { return !is_finite(p); }, Vector{});
}

class SurfaceBuilder {
 public:
  SurfaceBuilder(const Model& model, const Issue& issue)
      : model_(model), issue_(issue), pose_(model, issue.place.moment), rest_(model, {}) {}

  Surface build() {
    const Pose stored(
        model_, pose_.moment(),
        issue_.check->damage == Damage::rotations ? Rotations::as_stored : Rotations::normalised);
    const std::vector<Placement> placements = placements_of(model_);
    for (int i = 0; i < std::ssize(placements); ++i) {
      bind_to_world_ = placements[i].bind_to_world;
      choose_bones(model_.skins[model_.instances[i].skin], stored);
      add_instance(i);
    }

    place_lost_vertices(surface_);
    for (const std::size_t vertex : lost_elsewhere_) {
      surface_.damaged[vertex] = surface_.repaired[vertex];
    }
    return std::move(surface_);
  }

 private:
  void choose_bones(const Skin& skin, const Pose& stored) {
    const Damage damage = issue_.check->damage;
    repaired_bones_ = repaired_palette(skin, bind_to_world_, pose_, rest_);
    damaged_bones_ = repaired_palette(skin, bind_to_world_, stored, rest_);
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      if (damage == Damage::bones && issue_.counts(skin.joints[joint])) {
        damaged_bones_[joint] = stored.bone(skin, joint);
      } else if (damage == Damage::rest_pose) {
        repaired_bones_[joint] = bind_to_world_;
      }
    }
  }

  void add_instance(int index) {
    const Instance& instance = model_.instances[index];
    const VertexPlace& example = *issue_.place.vertex;
    const std::vector<Primitive>& primitives = model_.meshes[instance.mesh].primitives;

    std::vector<Influence> influences;
    for (std::size_t p = 0; p < primitives.size(); ++p) {
      add_triangles(primitives[p], surface_.repaired.size(), surface_.triangles);
      const bool in_question = index == example.instance && p == example.primitive;
      if (in_question) {
        surface_.example = surface_.repaired.size() + example.index;
      }

      for (std::size_t i = 0; i < primitives[p].vertices; ++i) {
        gather_influences(primitives[p], i, influences);
        const bool marked = issue_.check->counts == Counted::vertex
                                ? in_question && issue_.counts(i)
                                : follows_counted_node(model_.skins[instance.skin], influences);
        add_vertex(morphed_vertex(primitives[p], i, pose_.morph_weights(instance)).position,
                   influences, marked);
      }
    }
  }

  void add_vertex(Vector bind, std::span<const Influence> influences, bool marked) {
    const Damage damage = marked ? issue_.check->damage : Damage::not_drawn;
    if (marked) {
      surface_.marked.push_back(surface_.repaired.size());
    }

    // One bone alone keeps the volume that a blend loses.
    const bool rigid = damage == Damage::blend && !influences.empty();
    surface_.repaired.push_back(blended(bind,
                                        rigid ? std::span(heaviest_of(influences), 1) : influences,
                                        repaired_bones_, bind_to_world_));
    surface_.damaged.push_back(damage == Damage::vertices
                                   ? stored_position(bind, influences, damaged_bones_)
                                   : blended(bind, influences, damaged_bones_, bind_to_world_));

    if (!is_finite(bind) && damage != Damage::vertices) {
      lost_elsewhere_.push_back(surface_.repaired.size() - 1);
    }
  }

  [[nodiscard]] bool follows_counted_node(const Skin& skin,
                                          std::span<const Influence> influences) const {
    return std::any_of(influences.begin(), influences.end(), [&](const Influence& influence) {
      return influence.joint < std::ssize(skin.joints) &&
             issue_.counts(skin.joints[influence.joint]);
    });
  }

  const Model& model_;
  const Issue& issue_;
  Pose pose_, rest_;
  Surface surface_;

  /// Vertices whose position is NaN through a fault other than this one.
  std::vector<std::size_t> lost_elsewhere_;

  // The current instance.
  Matrix bind_to_world_{};
  Palette repaired_bones_, damaged_bones_;
};

}  // namespace

Surface surface_of(const Model& model, const Issue& issue) {
  return SurfaceBuilder(model, issue).build();
}

void Bounds::add(Vector point) {
  if (is_finite(point)) {
    x_.add(point.x);
    y_.add(point.y);
    z_.add(point.z);
  }
}

double Bounds::longest_side() const {
  return std::max({0.0, x_.greatest - x_.least, y_.greatest - y_.least, z_.greatest - z_.least});
}

double size_at_rest(const Model& model) {
  const Pose rest(model, {});
  const std::vector<Placement> placements = placements_of(model);

  Bounds bounds;
  std::vector<Influence> influences;
  for (std::size_t i = 0; i < placements.size(); ++i) {
    const Instance& instance = model.instances[i];
    const Matrix& bind_to_world = placements[i].bind_to_world;
    const Palette bones = repaired_palette(model.skins[instance.skin], bind_to_world, rest, rest);
    for (const Primitive& primitive : model.meshes[instance.mesh].primitives) {
      for (std::size_t vertex = 0; vertex < primitive.vertices; ++vertex) {
        gather_influences(primitive, vertex, influences);
        const Vector bind = morphed_vertex(primitive, vertex, instance.morph_weights).position;
        bounds.add(blended(bind, influences, bones, bind_to_world));
      }
    }
  }
  return bounds.longest_side();
}

}  // namespace plumbline::rig
