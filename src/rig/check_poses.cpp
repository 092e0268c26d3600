#include "rig/inspect.hpp"
#include "rig/matrices.hpp"
#include "rig/vertex.hpp"

namespace plumbline::rig {
namespace {

struct Bone {
  Matrix matrix;

  /// The cube root of the determinant, so negative for a mirror.
  double scale;
};

/// How far the columns are from being perpendicular and of one length, relative to that length.
double distortion_of(const Matrix& matrix) {
  const std::array axes{column(matrix, 0), column(matrix, 1), column(matrix, 2)};
  const double mean = (dot(axes[0], axes[0]) + dot(axes[1], axes[1]) + dot(axes[2], axes[2])) / 3;

  double worst = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    worst = std::max({worst, std::fabs(dot(axes[i], axes[i]) - mean),
                      std::fabs(dot(axes[i], axes[(i + 1) % 3]))});
  }
  return worst / mean;
}

/// Whether its volume is nothing beside its two longest edges and the shorter of those again.
bool is_flat(const Matrix& matrix) {
  std::array edges{length(column(matrix, 0)), length(column(matrix, 1)), length(column(matrix, 2))};
  std::sort(edges.begin(), edges.end());
  return std::fabs(volume_of(matrix)) <= limits::singular * edges[1] * edges[1] * edges[2];
}

bool is_lighter(const Influence& a, const Influence& b) { return a.weight < b.weight; }

/// One instance in one pose.
class InstanceCheck {
 public:
  InstanceCheck(const Model& model, const Pose& pose, int index, Log& log)
      : pose_(pose),
        index_(index),
        instance_(model.instances[index]),
        skin_(model.skins[instance_.skin]),
        mesh_(model.meshes[instance_.mesh]),
        morph_weights_(pose.morph_weights(instance_)),
        at_rest_(pose.moment().animation == none),
        log_(log) {}

  void run() {
    for (std::size_t joint = 0; joint < skin_.joints.size(); ++joint) {
      bones_.push_back(checked_bone(joint));
    }
    if (const double distance = distance_from_identity(pose_.global(instance_.node));
        distance > limits::visible) {
      log_.note(checks::mesh_transform, {pose_.moment(), instance_.node}, distance);
    }
    for (std::size_t i = 0; i < mesh_.primitives.size(); ++i) {
      check_primitive(i);
    }
  }

 private:
  Bone checked_bone(std::size_t joint) {
    const Place place{pose_.moment(), skin_.joints[joint], {}, instance_.skin};
    const Matrix matrix = pose_.bone(skin_, joint);
    if (!fits_float(matrix)) {
      log_.note(checks::bone_not_finite, place);
      return {matrix, std::numeric_limits<double>::quiet_NaN()};
    }

    const double reach = std::max(1.0, length(column(skin_.inverse_binds[joint], 3)));
    if (at_rest_ && distance_from_identity(matrix) > limits::visible * reach) {
      log_.note(checks::rest_is_not_bind, place, distance_from_identity(matrix));
    }
    if (is_flat(matrix)) {
      log_.note(checks::flat_bone, place);
      return {matrix, 0};
    }

    const double scale = std::cbrt(volume_of(matrix));
    if (scale < 0) {
      log_.note(checks::mirrored_bone, place);
    }
    if (const double distortion = distortion_of(matrix); distortion > limits::visible) {
      log_.note(checks::uneven_bone, place, distortion);
    }
    return {matrix, scale};
  }

  void check_primitive(std::size_t index) {
    primitive_ = &mesh_.primitives[index];
    const bool morphed = std::any_of(morph_weights_.begin(), morph_weights_.end(),
                                     [](double weight) { return weight != 0; });

    for (std::size_t vertex = 0; vertex < primitive_->vertices; ++vertex) {
      vertex_ = {index_, index, vertex};
      gather_influences(*primitive_, vertex, influences_);
      if (at_rest_) {
        check_stored_frame();
      }
      if (at_rest_ || morphed) {
        check_morphed_vertex();
      }
      if (check_weights()) {
        check_blend();
      }
    }
  }

  /// It names the joint with the most weight.
  void note(const Check& check, double size = 0, double value = 0) {
    const auto heaviest = std::max_element(influences_.begin(), influences_.end(), is_lighter);
    const bool exists = heaviest != influences_.end() && heaviest->joint < std::ssize(bones_);
    log_.note(
        check,
        {pose_.moment(), exists ? skin_.joints[heaviest->joint] : none, vertex_, instance_.skin},
        size, value);
  }

  [[nodiscard]] Vertex vertex() const {
    return morphed_vertex(*primitive_, vertex_.index, morph_weights_);
  }

  /// Only before morphing, after which an engine must normalise anyway.
  void check_stored_frame() {
    const Vertex v = morphed_vertex(*primitive_, vertex_.index, {});
    if (!v.is_finite() || lacks_frame(v)) {
      return;
    }

    const double off = std::max({std::fabs(length(v.normal) - 1), std::fabs(length(v.tangent) - 1),
                                 std::fabs(std::fabs(v.handedness) - 1)});
    if (off > limits::unit_length) {
      note(checks::frame_not_unit, off);
    }
    const double cosine = std::fabs(dot(normalize(v.normal), normalize(v.tangent)));
    if (cosine > limits::unit_length) {
      note(checks::frame_skewed, cosine);
    }
  }

  static bool lacks_frame(const Vertex& v) {
    return length(cross(v.normal, v.tangent)) <=
           limits::rounding * length(v.normal) * length(v.tangent);
  }

  void check_morphed_vertex() {
    const Vertex v = vertex();
    if (!v.is_finite()) {
      note(checks::vertex_not_finite);
    } else if (lacks_frame(v)) {
      note(checks::frame_collapses);
    }
  }

  /// From where the weights put the vertex as they are, to where they do once they are repaired:
  /// negative ones dropped and the rest divided by their sum. With none left it stays unskinned.
  [[nodiscard]] double distance_moved() const {
    const Vector bind = vertex().position;
    Vector raw{};
    Vector positive{};
    double total = 0;
    for (const Influence& influence : influences_) {
      const Vector part = moved(bones_[influence.joint].matrix, bind) * influence.weight;
      raw += part;
      positive += influence.weight > 0 ? part : Vector{};
      total += std::max(influence.weight, 0.0);
    }
    return length(raw - (total > 0 ? positive / total : bind));
  }

  /// False if the weights define no blend.
  bool check_weights() {
    for (const Influence& influence : influences_) {
      if (influence.joint >= std::ssize(bones_)) {
        note(checks::bad_joint, 0, influence.joint);
        return false;
      }
    }
    if (influences_.empty()) {
      note(primitive_->sets.empty() ? checks::no_influences : checks::zero_weights,
           distance_moved());
      return false;
    }

    const double sum = sum_of(influences_);
    if (!std::isfinite(sum)) {
      note(checks::weight_not_finite);
      return false;
    }
    if (std::fabs(sum - 1) > limits::weight_sum) {
      note(checks::weight_sum, distance_moved(), sum);
    }

    const double least =
        std::min_element(influences_.begin(), influences_.end(), is_lighter)->weight;
    if (least < 0) {
      note(checks::negative_weight, distance_moved(), least);
    }
    return least > 0;
  }

  /// Against the volume that the bones' scales alone would give, so that scaling loses none.
  void check_blend() {
    if (influences_.size() == 1) {
      return;
    }

    Matrix blend{};
    double scale = 0;
    double signed_scale = 0;
    for (const Influence& influence : influences_) {
      const Bone& bone = bones_[influence.joint];
      for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
          blend.rows[i][j] += influence.weight * bone.matrix.rows[i][j];
        }
      }
      scale += influence.weight * std::fabs(bone.scale);
      signed_scale += influence.weight * bone.scale;
    }
    if (!(scale > 0)) {
      return;
    }

    const double kept = volume_of(blend) / std::copysign(scale * scale * scale, signed_scale);
    if (kept < -limits::collapsed_blend) {
      note(checks::blend_flips, 1 - kept);
    } else if (kept < limits::collapsed_blend) {
      note(checks::blend_collapses, 1 - kept);
    } else if (kept < limits::thin_blend) {
      note(checks::volume_loss, 1 - kept);
    }
  }

  const Pose& pose_;
  int index_;
  const Instance& instance_;
  const Skin& skin_;
  const Mesh& mesh_;
  std::span<const double> morph_weights_;
  bool at_rest_;
  Log& log_;
  std::vector<Bone> bones_;

  // The vertex in hand.
  const Primitive* primitive_ = nullptr;
  VertexPlace vertex_{};
  std::vector<Influence> influences_;
};

}  // namespace

void check_pose(const Model& model, const Pose& pose, Log& log) {
  for (int instance = 0; instance < std::ssize(model.instances); ++instance) {
    InstanceCheck(model, pose, instance, log).run();
  }
}

}  // namespace plumbline::rig
