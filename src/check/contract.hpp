// What a subject is held to.
#pragma once

#include <optional>

#include "check/operation.hpp"

namespace plumbline::check {

enum class Standard : std::uint8_t {
  exact,   ///< The guarantees of our own library.
  stable,  ///< Whatever the arithmetic could not have done better passes.
};

Names standard_names();

inline constexpr World default_stable_world{1e-4, 1e5};

struct Contract {
  Standard standard = Standard::exact;

  /// Whether the user asked for `standard`. If not, integers are held to `exact`.
  bool chosen = false;

  /// Left out, the standard's own.
  std::optional<World> chosen_world;

  /// An absolute error that the user accepts in any number.
  Number tolerance = 0;

  [[nodiscard]] World world() const;
  [[nodiscard]] Contract for_type(Type type) const;
};

/// Meets the preconditions that most libraries have: unit quaternions and axes, and weights that
/// sum to 1. With `all_directions`, other directions and normals get unit length too.
Record with_usual_preconditions(const Operation& op, Type type, Record in, bool all_directions);

/// Whether `stable` has anything to say. Few libraries promise an answer for a zero direction.
bool is_usual_input(const Operation& op, const Truth& truth);

}  // namespace plumbline::check
