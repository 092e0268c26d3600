// The built-in operations that a function can be recognised as, and what they are usually called.
#pragma once

#include <span>

#include "scan/views.hpp"

namespace plumbline::scan {

struct Known {
  std::string_view op;

  /// A name suggests the operation if it has a word of each of these. With none, no name does.
  std::array<std::string_view, 3> names{};

  /// Outputs that mean something only together, and that have several right forms.
  std::string_view together{};

  /// Whether a function with no way to refuse is left to divide by zero.
  bool has_pole = false;

  /// In a function's name, its comment or its inputs' names, these mean another definition.
  std::string_view denials{};

  /// Whether right answers differ so much that only the judge can tell one.
  bool has_many_answers = false;

  /// Whether the input is two shapes of one sort, which a function takes one after the other.
  bool is_of_a_pair = false;

  /// The kinds that no, one and two items of its list stand for, or those that false and true do.
  std::array<std::optional<Kind>, 3> kinds{};

  std::vector<Form> (*other_forms)() = nullptr;

  /// Denials that count only in its name, since any comment may have them.
  std::string_view name_denials{};

  /// How many values its last input has, if a function is for just one of them.
  int choices = 0;
};

std::span<const Known> known_operations();

/// Whether the name says that it is this operation, and has no further word, as "affineInverse"
/// has, to say that it is a special one. `prefix` is what the library's names start with.
bool suggests(const Function& function, const Known& known, const Words& prefix);

/// Whether the function says that it is something else, though it may agree on easy cases.
bool denies(const Function& function, const Known& known);

/// The words that most of the names start with, such as "glm" or "b2".
Words common_prefix(const std::vector<Function>& functions);

}  // namespace plumbline::scan
