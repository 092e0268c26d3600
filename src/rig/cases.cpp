#include "rig/cases.hpp"

#include <algorithm>
#include <plumbline/operators.hpp>
#include <plumbline/ops.hpp>

#include "properties/catalog.hpp"
#include "rig/posing/vertex.hpp"

namespace plumbline::rig {
namespace {

using check::Number;
using In = ops::SkinVertex::In<Number>;

Vec3<Number> rounded(Vector v, check::Type type) {
  return {check::round_to(type, v.x), check::round_to(type, v.y), check::round_to(type, v.z)};
}

Mat4<Number> rounded(const Matrix& matrix, check::Type type) {
  Mat4<Number> result{};
  for (std::size_t i = 0; i < 16; ++i) {
    result.rows[i / 4][i % 4] = check::round_to(type, matrix.rows[i / 4][i % 4]) + 0.0L;
  }
  return result;
}

bool is_valid(const check::Record& record) {
  const In in = check::unpack<In>(record);
  return check::all_finite(record.numbers) && in.palette.size() == in.joints.size() &&
         !in.weights.empty() && *std::min_element(in.weights.begin(), in.weights.end()) > 0;
}

}  // namespace

check::Case case_of(const Model& model, const Pose& pose, VertexPlace place, check::Type type) {
  const Instance& instance = model.instances[place.instance];
  const Skin& skin = model.skins[instance.skin];
  const Primitive& primitive = model.meshes[instance.mesh].primitives[place.primitive];
  const Vertex vertex = morphed_vertex(primitive, place.index, pose.morph_weights(instance));
  const Vec3<Number> tangent = rounded(vertex.tangent, type);

  In in;
  in.position = rounded(vertex.position, type);
  in.normal = rounded(vertex.normal, type);
  in.tangent = {tangent.x, tangent.y, tangent.z, vertex.handedness};
  in.object_to_world = rounded(identity<double, 4>(), type);

  std::vector<Influence> influences;
  gather_influences(primitive, place.index, influences);
  for (const Influence& influence : influences) {
    const bool exists = influence.joint < std::ssize(skin.joints);
    in.joints.push_back(exists ? static_cast<int>(in.palette.size()) : none);
    in.weights.push_back(influence.weight);
    if (exists) {
      in.palette.push_back(rounded(pose.bone(skin, influence.joint), type));
    }
  }
  return {{&properties::catalog().find(ops::SkinVertex::name), type, {}},
          check::pack(std::move(in))};
}

VertexSampler::VertexSampler(const Model& model, const Inspection& inspection,
                             std::vector<check::Type> types, std::uint64_t most, std::uint64_t seed)
    : model_(model), moments_(inspection.moments), types_(std::move(types)), seed_(seed) {
  std::uint64_t vertices = 0;
  for (int i = 0; i < std::ssize(model.instances); ++i) {
    const std::vector<Primitive>& primitives = model.meshes[model.instances[i].mesh].primitives;
    for (std::size_t p = 0; p < primitives.size(); ++p) {
      parts_.push_back({i, p, vertices += primitives[p].skinned_vertices()});
    }
  }
  population_ = vertices * moments_.size();
  samples_ = std::min(population_, most);

  for (const Issue& issue : inspection.issues) {
    if (issue.place.vertex && samples_ < population_) {
      issue_places_.push_back(issue.place);
    }
  }
}

Place VertexSampler::sample(std::uint64_t index) const {
  // The first runs are one longer than the rest. A fixed step would keep hitting the same vertices.
  const std::uint64_t run = population_ / samples_;
  const std::uint64_t longer = population_ % samples_;
  const std::uint64_t hash =
      check::stable_hash(std::to_string(index) + "/" + std::to_string(seed_));
  const std::uint64_t chosen = index * run + std::min(index, longer) +
                               (hash ^ hash >> 32) % (index < longer ? run + 1 : run);

  const std::uint64_t vertex = chosen % parts_.back().end;
  const auto part = std::partition_point(parts_.begin(), parts_.end(),
                                         [&](const Part& p) { return p.end <= vertex; });
  const std::uint64_t first = part == parts_.begin() ? 0 : part[-1].end;
  return {moments_[chosen / parts_.back().end], none,
          VertexPlace{part->instance, part->primitive, vertex - first},
          model_.instances[part->instance].skin};
}

std::optional<format::StoredCase> VertexSampler::next() {
  while (given_ < most_cases()) {
    const std::uint64_t index = given_ / types_.size();
    const check::Type type = types_[given_++ % types_.size()];
    const Place place =
        index < issue_places_.size() ? issue_places_[index] : sample(index - issue_places_.size());
    if (!pose_ || pose_->moment() != place.moment) {
      pose_.emplace(model_, place.moment);
    }

    check::Case content = case_of(model_, *pose_, *place.vertex, type);
    if (is_valid(content.in)) {
      return format::StoredCase{std::move(content), {}, {}, describe(model_, place)};
    }
    ++left_out_;
  }
  return std::nullopt;
}

}  // namespace plumbline::rig
