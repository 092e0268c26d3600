// Matches the parameters and the result of a function plumbline_OP with the fields of OP.
#pragma once

#include "check/model/operation.hpp"
#include "shader/frontend/signature.hpp"

namespace plumbline::shader {

inline constexpr std::string_view binding_prefix = "plumbline_";

/// One input or output of a bound function: a variable of the harness that holds one field.
struct Port {
  std::size_t field = 0;
  Variable variable;

  /// What the harness calls it, and the int that holds its length if there is one.
  std::string expression, count{};

  /// Whether a shorter list may be filled up with zeros.
  bool is_padded = false;

  /// The size of each level, outermost first. A buffer's is 0.
  [[nodiscard]] std::vector<std::uint32_t> sizes() const;
};

struct Binding {
  check::Target target;
  Signature signature;
  std::vector<Port> inputs{}, outputs{};

  /// The kinds that a bool result stands for. `if_true` is empty if true does not imply one kind.
  std::optional<Kind> if_true{};
  Kind if_false = Kind::none;
};

/// What the harness calls a parameter.
std::string argument_name(std::size_t place);

inline constexpr std::string_view result_name = "plb_result";

/// Throws RunError, with the function's line, if the signature fits no operation.
Binding binding_of(Signature signature, const check::Catalog& catalog, const Source& source);

}  // namespace plumbline::shader
