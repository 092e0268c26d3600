// Which field of its operation each parameter and result of a function plumbline_OP stands for.
#pragma once

#include "check/model/operation.hpp"
#include "shader/signature.hpp"

namespace plumbline::shader {

inline constexpr std::string_view binding_prefix = "plumbline_";

/// A variable of the harness that holds one field.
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

  /// The kinds that a bool result stands for. A true one may claim none.
  std::optional<Kind> if_true{};
  Kind if_false = Kind::none;
};

/// What the harness calls a parameter.
std::string argument_name(std::size_t place);

inline constexpr std::string_view result_name = "plb_result";

/// Throws RunError, with the function's line, if the signature fits no operation.
Binding binding_of(Signature signature, const check::Catalog& catalog, const Source& source);

}  // namespace plumbline::shader
