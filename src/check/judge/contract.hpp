// The contract that a subject is held to, with the options that change it.
#pragma once

#include <optional>

#include "check/draw/draw.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

enum class ContractKind : std::uint8_t {
  exact,   ///< The guarantees of our own library.
  stable,  ///< Whatever the arithmetic could not have done better passes.
};

Names contract_names();

inline constexpr World default_stable_world{1e-4, 1e5};

struct Contract {
  ContractKind kind = ContractKind::exact;

  /// Whether the user asked for `kind`. If not, integers are held to `exact`.
  bool chosen = false;

  /// Left out, the default of its kind.
  std::optional<World> chosen_world;

  /// An absolute error that the user accepts in any number.
  Number tolerance = 0;

  /// Under `stable`: also send degenerate input, and ask only that the reply be finite.
  bool degenerate = false;

  /// Under `stable`: the cases are the user's own, and are not made to meet the preconditions.
  bool as_given = false;

  /// Under `stable`: a case that comes with its right answer is never excused.
  bool strict_expected = false;

  [[nodiscard]] World world() const;
  [[nodiscard]] Contract for_type(Type type) const;
};

}  // namespace plumbline::check
