// Guesses the role of each input. The experiments of behaviour.hpp decide these:
//
//   Two or more vectors can be moved together.                       point
//   A number scales together with vectors.                           length
//   A vector's length makes no difference.                           direction
//   A vector cannot be scaled with anything.                         unit
//   The same, but the rotation that it gives keeps unit length.      offset
//   A number beside vectors cannot be scaled with anything.          parameter
//
// Names, types and comments decide the rest, such as `normal`, `radius` or "must be normalized".
#pragma once

#include "scan/conversions.hpp"
#include "scan/probing/behaviour.hpp"

namespace plumbline::scan {

struct GuessedRole {
  /// Such as `pl::unit("axis")`.
  std::string code;

  /// Whether a 4x4 matrix is drawn as a 3x3 rotation.
  bool is_embedded = false;
};

/// One for each input. Where two roles are plausible it is the narrower, so that no function is
/// blamed for input that it was not written for.
std::vector<GuessedRole> roles_of(const Function& function, const std::vector<Traits>& traits);

/// Whether it only says that some numbers are near each other, which has no exact answer to miss.
bool compares_with_a_tolerance(const Function& function);

}  // namespace plumbline::scan
