// The scalars, vectors and square matrices of the two languages.
#pragma once

#include <compare>
#include <optional>

#include "shader/frontend/source.hpp"

namespace plumbline::shader {

enum class Scalar : std::uint8_t { f32, f64, i32, u32, boolean };

struct ValueType {
  Scalar scalar = Scalar::f32;

  /// `rank` levels of `side` items each.
  std::uint32_t rank = 0;
  std::uint32_t side = 1;

  [[nodiscard]] std::uint32_t width() const { return rank == 2 ? side * side : side; }

  auto operator<=>(const ValueType&) const = default;
};

/// Such as "vec3" or "float3".
std::string spelling_of(ValueType type, Language language);

std::optional<ValueType> type_called(std::string name, Language language);

}  // namespace plumbline::shader
