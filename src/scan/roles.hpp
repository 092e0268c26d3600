// The most reasonable role of each input, from its behaviour, its type and its name.
#pragma once

#include "scan/behaviour.hpp"
#include "scan/conversions.hpp"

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
