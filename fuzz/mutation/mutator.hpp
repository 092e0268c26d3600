// libFuzzer's custom mutator for one function. It decodes the bytes, changes the case, brings it
// back into the contract's world, and encodes it again.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "check/draw/generate.hpp"

namespace plumbline::fuzz {

class Mutator {
 public:
  Mutator(const check::Target& target, const check::World& world)
      : target_(target), world_(world), generator_(*target.op, target.type, world) {}

  [[nodiscard]] const check::Generator& generator() const { return generator_; }

  /// The case after a mutation or two, or a new one from a regime. One time in 16 it is empty, to
  /// let libFuzzer mutate the bytes, which reaches what none of our mutations does.
  [[nodiscard]] std::vector<std::uint8_t> mutated(std::span<const std::uint8_t> bytes,
                                                  unsigned seed) const;

 private:
  [[nodiscard]] check::Record redrawn(check::Draw& draw, unsigned seed) const;
  [[nodiscard]] check::Record changed(const check::Record& in, check::Draw& draw,
                                      unsigned seed) const;

  check::Target target_;
  check::World world_;
  check::Generator generator_;
};

}  // namespace plumbline::fuzz
