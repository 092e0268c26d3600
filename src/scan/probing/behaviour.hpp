// What a function's answers show of the meaning of its inputs.
//
// The answer of a geometric function follows a move or a scaling of its scene. So the vectors that
// can be moved together are points, and the numbers that can be scaled with them are lengths. A
// vector that cannot be scaled at all must have unit length.
#pragma once

#include "scan/probing/probe.hpp"

namespace plumbline::scan {

struct Traits {
  /// Whether the answer stays or follows when it is moved together with other vectors.
  bool moves = false;

  /// Whether the answer follows when it is scaled: in some set of inputs; in a smallest such set
  /// that has more than plain numbers; and alone, with no effect on the answer.
  bool scales = false, scales_with_points = false, ignores_length = false;

  /// Whether the answers varied enough to show that it cannot be scaled.
  bool has_fixed_size = false;

  /// Whether a rotation that it gives has unit length whatever its own length is, as a rotation
  /// vector's has.
  bool is_normalised_inside = false;
};

/// One for each part.
std::vector<Traits> traits_of(const Function& function, const Probe& probe, bool by_columns);

/// Above zero if the function shows that the translation of its 4x4 matrices is the last four
/// numbers in memory, and below zero if it is every fourth number.
int vote_for_columns(const Function& function, const Probe& probe);

}  // namespace plumbline::scan
