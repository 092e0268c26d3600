// The built-in functions that Vulkan lets a driver compute inaccurately, and their right values.
#pragma once

#include <array>
#include <optional>

#include "check/model/device.hpp"
#include "check/model/type.hpp"

namespace plumbline::shader {

/// A built-in is known by its number in SPIR-V's GLSL.std.450. Division has none there.
inline constexpr std::uint32_t division = 0;

/// How many arguments it takes, or 0 if it is not one of these.
std::uint32_t argument_count(std::uint32_t built_in);

using Components = std::array<check::Number, 4>;

/// What a device gave for one call, on `width` components.
struct BuiltInCall {
  std::uint32_t built_in = 0;
  std::uint32_t width = 1;
  check::Type type = check::Type::f32;
  Components a{}, b{}, value{};
};

struct AccurateValue {
  Components value;

  /// Of the worst component.
  check::BuiltInError error;
};

/// Empty if the device did as well as a C library would. Also empty if it gave NaN or infinity, or
/// if the result is undefined, as for pow of a negative number: to go there is a fault of the
/// formula.
std::optional<AccurateValue> accurate_value(const BuiltInCall& call);

}  // namespace plumbline::shader
