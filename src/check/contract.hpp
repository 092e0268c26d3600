// What a subject is held to.
#pragma once

#include <optional>

#include "check/draw.hpp"

namespace plumbline::check {

enum class Standard : std::uint8_t {
  exact,  ///< The guarantees of our own library.
};

struct Contract {
  Standard standard = Standard::exact;

  /// Left out, the standard's own.
  std::optional<World> chosen_world;

  [[nodiscard]] World world() const { return chosen_world.value_or(World{}); }
  [[nodiscard]] Contract for_type(Type) const { return *this; }
};

}  // namespace plumbline::check
