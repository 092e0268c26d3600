// Draws cases: an operation's own regimes, and the stresses that apply to any of them.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "check/draw/draw.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

class Generator {
 public:
  Generator(const Operation& op, Type type, World world);

  /// The operation's own regimes, then the stresses that suit its fields, the type and the world.
  [[nodiscard]] Names regimes() const { return names_; }

  /// Whether the regime's cases depend on the subject's code.
  [[nodiscard]] bool is_from_code(std::size_t regime) const {
    return regime < regimes_.size() && regimes_[regime].from_code;
  }

  /// The same arguments always give the same case.
  [[nodiscard]] Record draw(std::size_t regime, std::uint64_t seed, std::uint64_t index) const;

 private:
  /// It may break a rule of the world, or have a polygon that is not simple.
  [[nodiscard]] Record attempt(std::size_t regime, std::uint64_t stream) const;

  /// Empty if the regime does not come out in small whole numbers.
  [[nodiscard]] std::optional<Record> in_whole_numbers(const Regime& regime,
                                                       std::uint64_t stream) const;

  const Operation& op_;
  Type type_;
  World world_;
  std::vector<Regime> regimes_;

  /// How many of the first regimes a stress may start from.
  std::size_t bases_;

  std::vector<std::string_view> names_;
  std::vector<std::size_t> stresses_;
};

}  // namespace plumbline::check
