// What the arguments of a function mean, for `check`. C++17. What this file declares is public.
//
// The name is that of the input in cases and reports. In `gives`, it may be left out.
#pragma once

#include <plumbline/sdk/check/definition.hpp>

namespace plumbline::roles {

/// A position in 2D or 3D, which moves and scales with the scene.
inline auto point(const char* name = "") { return sdk::named<sdk::Meaning::point>(name); }

/// A difference of points, which scales with the scene.
inline auto offset(const char* name = "") { return sdk::named<sdk::Meaning::offset>(name); }

/// A vector of any length but zero.
inline auto direction(const char* name = "") { return sdk::named<sdk::Meaning::direction>(name); }

/// A vector of length 1.
inline auto unit(const char* name = "") { return sdk::named<sdk::Meaning::unit>(name); }

/// A number that scales with the scene. As an input, it is not negative.
inline auto length(const char* name = "") { return sdk::named<sdk::Meaning::length>(name); }

/// In radians.
inline auto angle(const char* name = "") { return sdk::named<sdk::Meaning::angle>(name); }

/// From 0 to 1.
inline auto parameter(const char* name = "") {
  return sdk::ranged<sdk::Meaning::number>(name, 0, 1);
}

/// A unit quaternion in the order x, y, z, w, or a 3x3 matrix. As an output, q and -q are the same.
inline auto rotation(const char* name = "") { return sdk::named<sdk::Meaning::rotation>(name); }

/// A homogeneous matrix that acts on column vectors: 3x3 in the plane, or 4x4 in space.
inline auto transform(const char* name = "") { return sdk::named<sdk::Meaning::transform>(name); }

/// A normal and then d, for the points x with normal . x + d = 0.
inline auto plane(const char* name = "") { return sdk::named<sdk::Meaning::plane>(name); }

/// A real number that does not scale with the scene.
inline auto number(const char* name = "") { return sdk::named<sdk::Meaning::number>(name); }

inline auto number(const char* name, double min, double max) {
  return sdk::ranged<sdk::Meaning::number>(name, min, max);
}

/// An integer, an enum or a bool. With no range, beside real inputs, it is mostly from 0 to 8 and
/// is sometimes -1. So give the range of an index, an enum, or a number that may be large.
inline auto integer(const char* name = "") { return sdk::named<sdk::Meaning::integer>(name); }

inline auto integer(const char* name, std::int32_t min, std::int32_t max) {
  return sdk::ranged<sdk::Meaning::integer>(name, min, max);
}

/// For `gives`: only a name, for an output whose meaning is not stated.
inline auto output(const char* name) { return sdk::named<sdk::Meaning::unstated>(name); }

/// A std::vector of up to 100 values, or an array or a struct of values, such as a triangle.
template <sdk::Meaning M>
sdk::Role<M, true> list(const sdk::Role<M>& role) {
  return {role.details};
}

/// A std::vector with from `min` to `max` items.
template <sdk::Meaning M>
sdk::Role<M, true> list(sdk::Role<M> role, std::uint32_t min, std::uint32_t max) {
  role.details[0].lengths = ops::Sizes{min, max};
  return {role.details};
}

/// The corners of a simple polygon, as a list of 2D points.
inline auto polygon(const char* name = "") {
  return list(sdk::named<sdk::Meaning::polygon>(name), 3, sdk::longest_input);
}

/// One argument that is a struct, with a role for each member, such as a ray's point and direction.
template <class... Roles, sdk::If<(sdk::is_single_role<Roles> && ...)> = 0>
sdk::Members<Roles...> members(const Roles&... roles) {
  return {{roles.details[0]...}};
}

}  // namespace plumbline::roles
