#include "shader/frontend/types.hpp"

#include <fmt/format.h>

#include <array>

namespace plumbline::shader {

std::string spelling_of(ValueType type, Language language) {
  constexpr std::array scalars{"float", "double", "int", "uint", "bool"};
  constexpr std::array prefixes{"", "d", "i", "u", "b"};
  const auto scalar = static_cast<std::size_t>(type.scalar);
  if (type.rank == 0) {
    return scalars[scalar];
  }
  if (language == Language::glsl) {
    return fmt::format("{}{}{}", prefixes[scalar], type.rank == 1 ? "vec" : "mat", type.side);
  }
  return type.rank == 1 ? fmt::format("{}{}", scalars[scalar], type.side)
                        : fmt::format("{0}{1}x{1}", scalars[scalar], type.side);
}

std::optional<ValueType> type_called(std::string name, Language language) {
  // Unless 16-bit types are switched on, HLSL's half is a float.
  if (language == Language::hlsl && name.starts_with("half")) {
    name.replace(0, 4, "float");
  }

  for (const Scalar scalar :
       {Scalar::f32, Scalar::f64, Scalar::i32, Scalar::u32, Scalar::boolean}) {
    if (name == spelling_of({scalar}, language)) {
      return ValueType{scalar};
    }
    for (std::uint32_t side = 2; side <= 4; ++side) {
      if (name == spelling_of({scalar, 1, side}, language)) {
        return ValueType{scalar, 1, side};
      }
      const std::string matrix = spelling_of({scalar, 2, side}, language);
      if (name == matrix || name == fmt::format("{}x{}", matrix, side)) {
        return ValueType{scalar, 2, side};
      }
    }
  }
  return std::nullopt;
}

}  // namespace plumbline::shader
