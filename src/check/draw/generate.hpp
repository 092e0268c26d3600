// Draws the cases of an operation. For each one:
//
//   1. A regime builds an input near size 1 from the random values of draw.hpp. It is one of the
//      operation's own, or else of default_regimes.hpp.
//   2. Half the inputs are scaled by a power of two, and a stress (stresses.hpp) may change it.
//   3. It is scaled to fit the world (world.hpp), and rounded to the type.
//   4. It is drawn again if it still breaks a rule of the world, or a polygon is no longer simple.
//
// Baselines depend on the cases that a seed gives, and so on the order of the calls to a Draw.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "check/draw/draw.hpp"
#include "check/draw/stresses.hpp"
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
  std::vector<Stress> stresses_;
};

}  // namespace plumbline::check
