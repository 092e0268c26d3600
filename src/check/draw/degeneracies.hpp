// Degenerate inputs that are built from the fields' roles alone, and inputs close to them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "check/draw/random_input.hpp"

namespace plumbline::check {

struct Degeneracy {
  /// Of its regime, and of the regime in which it is disturbed.
  std::string_view name, near_name;

  RandomInput (*build)(std::span<const Field>, Draw&);
};

/// Those that the fields allow.
std::vector<Degeneracy> degeneracies_of(std::span<const Field> inputs);

/// Moves one value or all of them, by a share of their size from 1/4 down to an ulp.
void disturb(RandomInput& in, Draw& draw);

}  // namespace plumbline::check
