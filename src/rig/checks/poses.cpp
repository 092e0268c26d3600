// Checks the bones, weights, blends, normals and tangents of a skinned mesh in one pose.

#include "rig/checks/checks.hpp"
#include "rig/posing/matrices.hpp"
#include "rig/posing/vertex.hpp"

namespace plumbline::rig {
namespace {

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

/// Whether it squashes space flat. The volume is compared with what it would be if the shortest
/// edge were as long as the middle one.
bool is_flat(const Matrix& matrix) {
  std::array edges{length(column(matrix, 0)), length(column(matrix, 1)), length(column(matrix, 2))};
  std::sort(edges.begin(), edges.end());
  return std::fabs(volume_of(matrix)) <= limits::singular * edges[1] * edges[1] * edges[2];
}

/// One instance in one pose.
class InstanceCheck {
 public:
  InstanceCheck(const Model& model, const Pose& pose, int index, IssueLog& log)
      : pose_(pose),
        index_(index),
        instance_(model.instances[index]),
        skin_(model.skins[instance_.skin]),
        mesh_(model.meshes[instance_.mesh]),
        morph_weights_(pose.morph_weights(instance_)),
        at_rest_(pose.moment().animation == none),
        log_(log),
        bones_(pose.palette(skin_)) {}

  void run() {
    for (int joint = 0; joint < std::ssize(bones_); ++joint) {
      scales_.push_back(checked_scale(joint));
    }
    for (std::size_t i = 0; i < mesh_.primitives.size(); ++i) {
      check_primitive(i);
    }
  }

 private:
  /// The cube root of the bone's determinant, so negative for a mirror.
  double checked_scale(int joint) {
    const Place place{pose_.moment(), skin_.joints[joint], {}, instance_.skin, joint};
    const Matrix& matrix = bones_[joint];
    if (!fits_float(matrix)) {
      log_.note(checks::bone_not_finite, place);
      return std::numeric_limits<double>::quiet_NaN();
    }

    // A broken inverse bind is a fault already, and remarks on its bone would only mislead.
    const double scale = is_flat(matrix) ? 0 : std::cbrt(volume_of(matrix));
    if (!is_sound_inverse_bind(skin_.inverse_binds[joint])) {
      return scale;
    }
    if (scale == 0) {
      log_.note(checks::flat_bone, place);
      return 0;
    }
    if (scale < 0) {
      log_.note(checks::mirrored_bone, place, 0, {scale});
    }
    if (distortion_of(matrix) > limits::visible) {
      log_.note(checks::uneven_bone, place, stretch_ratio(matrix));
    }
    return scale;
  }

  void check_primitive(std::size_t index) {
    primitive_ = &mesh_.primitives[index];
    const bool morphed = std::any_of(morph_weights_.begin(), morph_weights_.end(),
                                     [](double weight) { return weight != 0; });

    for (std::size_t vertex = 0; vertex < primitive_->vertices; ++vertex) {
      vertex_ = {index_, index, vertex};
      gather_influences(*primitive_, vertex, influences_);
      if (at_rest_) {
        check_stored_joints();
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

  /// Notes an issue of the current vertex, at the joint with the most weight on it.
  void note(const Check& check, double size = 0, double value = 0) {
    Place place{pose_.moment(), none, vertex_, instance_.skin};
    if (const Influence* heaviest = heaviest_of(influences_);
        heaviest != nullptr && heaviest->joint < std::ssize(bones_)) {
      place.joint = heaviest->joint;
      place.node = skin_.joints[place.joint];
    }
    log_.note(check, place, size, {value});
  }

  /// glTF wants every joint to be in the skin, used or not, and none to have two weights.
  void check_stored_joints() {
    for (const InfluenceSet& set : primitive_->sets) {
      for (std::size_t i = 4 * vertex_.index; i < 4 * vertex_.index + 4; ++i) {
        const float joint = (*set.joints)[i];
        if ((*set.weights)[i] == 0 && static_cast<std::size_t>(joint) >= bones_.size()) {
          note(checks::bad_unused_joint, 0, joint);
        }
      }
    }

    merged_ = influences_;
    if (const int joint = merge_by_joint(merged_); joint != none) {
      note(checks::repeated_influence, 0, joint);
    }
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
      note(checks::frame_skewed, degrees_of(std::asin(std::min(cosine, 1.0))));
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

  /// From where the weights put the vertex as they are, to where they do once they are repaired.
  /// With none left it stays unskinned.
  [[nodiscard]] double distance_moved() const {
    const Vector bind = vertex().position;
    return length(stored_position(bind, influences_, bones_) -
                  repaired_position(bind, influences_, bones_).value_or(bind));
  }

  /// False if the weights define no blend.
  bool check_weights() {
    for (const Influence& influence : influences_) {
      if (influence.joint >= std::ssize(bones_)) {
        note(checks::bad_joint, distance_moved(), influence.joint);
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

    double least = influences_.front().weight;
    for (const Influence& influence : influences_) {
      least = std::min(least, influence.weight);
    }
    if (least < 0) {
      note(checks::negative_weight, distance_moved(), least);
    }
    return least > 0;
  }

  /// The volume kept is the blend's determinant over the cube of the bones' weighted mean scale, so
  /// that scaling alone loses none.
  void check_blend() {
    if (influences_.size() == 1) {
      return;
    }

    Matrix blend{};
    double scale = 0;
    double signed_scale = 0;
    for (const Influence& influence : influences_) {
      const Matrix& bone = bones_[influence.joint];
      for (std::size_t i = 0; i < 3; ++i) {
        for (std::size_t j = 0; j < 3; ++j) {
          blend.rows[i][j] += influence.weight * bone.rows[i][j];
        }
      }
      scale += influence.weight * std::fabs(scales_[influence.joint]);
      signed_scale += influence.weight * scales_[influence.joint];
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
  IssueLog& log_;
  std::vector<Matrix> bones_;
  std::vector<double> scales_;

  // The current vertex.
  const Primitive* primitive_ = nullptr;
  VertexPlace vertex_{};
  std::vector<Influence> influences_, merged_;
};

}  // namespace

void check_pose(const Model& model, const Pose& pose, IssueLog& log) {
  for (int instance = 0; instance < std::ssize(model.instances); ++instance) {
    InstanceCheck(model, pose, instance, log).run();
  }
}

}  // namespace plumbline::rig
