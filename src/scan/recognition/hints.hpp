// The built-in operations that a function can be recognised as, with hints for each: what it is
// usually called, and what its answers are like.
#pragma once

#include <span>

#include "scan/recognition/derived_inputs.hpp"

namespace plumbline::scan {

struct Hints {
  std::string_view op;

  /// Up to three lists of words. A name suggests the operation if it has a word of each list. With
  /// no list, no name does.
  std::array<std::string_view, 3> names{};

  /// Outputs that mean something only together and have several right forms, as an axis and angle
  /// do.
  std::string_view together{};

  /// Whether a function with no way to refuse is left to divide by zero.
  bool has_pole = false;

  /// Words that rule the operation out if they are in a function's name, its comment or its parts'
  /// names, such as "convex" for a polygon function.
  std::string_view excluding_words{};

  /// Whether right answers differ so much that only the judge can tell one.
  bool has_many_answers = false;

  /// Whether the input is two shapes of one sort, which a function takes one after the other.
  bool is_of_a_pair = false;

  /// The kind of a reply whose list has 0, 1 or 2 items; or, with no list, of false and of true.
  std::array<std::optional<Kind>, 3> kinds{};

  std::vector<InputForm> (*other_forms)() = nullptr;

  /// Words that rule it out only in the function's name, since any comment may have them.
  std::string_view excluding_name_words{};

  /// How many values its last input has, if a function is for just one of them.
  int choices = 0;
};

std::span<const Hints> recognisable_operations();

/// Whether the name says that it is this operation, and nothing more. "affine_inverse" does not,
/// since "affine" may mean that it is right for fewer matrices. `prefix` is what the library's
/// names start with.
bool suggests(const Function& function, const Hints& hints, const Words& prefix);

/// Whether the function says that it is something else, though it may agree on easy cases.
bool rules_out(const Function& function, const Hints& hints);

/// The words that most of the names start with, such as "glm" or "b2".
Words common_prefix(const std::vector<Function>& functions);

}  // namespace plumbline::scan
