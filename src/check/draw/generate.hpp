// Draws cases: an operation's own regimes, and the stresses that apply to any of them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "check/model/operation.hpp"

namespace plumbline::check {

class Scene;

/// Scales by powers of two, so that a degeneracy stays exact. The largest coordinate comes first.
/// `feature` is the operation's.
void fit_into_world(Scene& scene, const World& world, Number feature);

class Generator {
 public:
  Generator(const Operation& op, Type type, World world);

  /// The operation's own regimes, then the stresses that suit its fields, the type and the world.
  [[nodiscard]] Names regimes() const { return names_; }

  /// The same arguments always give the same case.
  [[nodiscard]] Record draw(std::size_t regime, std::uint64_t seed, std::uint64_t index) const;

 private:
  const Operation& op_;
  Type type_;
  World world_;
  std::vector<std::string_view> names_;
  std::vector<std::size_t> stresses_;
};

}  // namespace plumbline::check
