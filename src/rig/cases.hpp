// Turns a model's posed vertices into skin_vertex cases, so that subjects skin real data. A
// subject's skin_palette is not called: the bones are computed here in double, and rounded.
#pragma once

#include "format/cases.hpp"
#include "rig/inspect.hpp"

namespace plumbline::rig {

/// How many posed vertices the subjects get by default. Our own math takes a few seconds for them.
inline constexpr std::uint64_t default_samples = 10'000;

/// The vertex after morphing, with only the bones that it uses. `object_to_world` is the identity,
/// since glTF's joints already place a mesh in the world.
check::Case case_of(const Model& model, const Pose& pose, VertexPlace place, check::Type type);

/// Gives the vertex of each issue, then every vertex in every pose. If those are more than
/// `most`, it gives one from each of `most` equal runs. It leaves out input that is not valid.
class VertexSampler {
 public:
  VertexSampler(const Model& model, const Inspection& inspection, std::vector<check::Type> types,
                std::uint64_t most, std::uint64_t seed);

  std::optional<format::StoredCase> next();

  [[nodiscard]] std::uint64_t population() const { return population_; }
  [[nodiscard]] std::uint64_t samples() const { return samples_; }
  [[nodiscard]] std::uint64_t left_out() const { return left_out_; }

  /// The most cases that `next` gives in all.
  [[nodiscard]] std::uint64_t most_cases() const { return places() * types_.size(); }

 private:
  /// One primitive of one instance. `end` counts its vertices and all before it.
  struct Part {
    int instance;
    std::size_t primitive;
    std::uint64_t end;
  };

  [[nodiscard]] std::uint64_t places() const { return issue_places_.size() + samples_; }
  [[nodiscard]] Place sample(std::uint64_t index) const;

  const Model& model_;
  const std::vector<Moment>& moments_;
  std::vector<check::Type> types_;
  std::vector<Place> issue_places_;
  std::vector<Part> parts_;
  std::uint64_t seed_;
  std::uint64_t population_ = 0, samples_ = 0, left_out_ = 0, given_ = 0;
  std::optional<Pose> pose_;
};

}  // namespace plumbline::rig
