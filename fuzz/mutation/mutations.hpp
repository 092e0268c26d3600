// The changes that the mutator makes to a case. All follow from the fields' roles, so a new
// operation needs none of its own.
//
// Comparisons of floats give libFuzzer no feedback, so random bytes almost never find a degeneracy.
// These mutations make one, or come within a few ulps of it.
#pragma once

#include <span>

#include "check/draw/draw.hpp"
#include "check/model/scene.hpp"

namespace plumbline::fuzz {

/// A case that is being changed. Its numbers are rounded afterwards.
struct EditedCase {
  const check::Target& target;
  check::Scene& scene;
  check::Draw& draw;
};

struct Mutation {
  std::string_view name;

  /// How often it is chosen, relative to the others.
  int weight;

  /// The scene has at least one group. A mutation that does not apply leaves it as it is.
  void (*apply)(EditedCase&);
};

/// The mutations that keep every list's length.
std::span<const Mutation> mutations();

/// With one item of a list dropped or repeated, in all lists of that length.
check::Record with_other_length(const check::Target& target, const check::Record& in,
                                check::Draw& draw);

/// With one field taken from another case of the same operation.
check::Record spliced(const check::Target& target, const check::Record& in,
                      const check::Record& other, check::Draw& draw);

}  // namespace plumbline::fuzz
