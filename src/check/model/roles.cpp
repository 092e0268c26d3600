#include "check/model/roles.hpp"

#include <algorithm>

#include "check/model/polygon.hpp"
#include "check/model/vectors.hpp"

namespace plumbline::check {
namespace {

/// How far a rotation's dot products may be from 1 or 0, in epsilons. Rounding and then a nudge of
/// an ulp move each number by up to 1.5, and a dot product by up to 6.
constexpr Number rotation_slack = 8;

bool is_rotation_matrix(std::span<const Number> m, Number slack) {
  const V3 x{m[0], m[1], m[2]};
  const V3 y{m[3], m[4], m[5]};
  const V3 z{m[6], m[7], m[8]};
  const std::array errors{dot(x, x) - 1, dot(y, y) - 1, dot(z, z) - 1,
                          dot(x, y),     dot(y, z),     dot(z, x)};
  return dot(cross(x, y), z) > 0 &&
         std::all_of(errors.begin(), errors.end(), [&](Number e) { return std::fabs(e) <= slack; });
}

bool fits_role(Role role, Type type, std::span<const Number> value) {
  const auto is_not_zero = [&](std::size_t count) {
    return std::any_of(value.begin(), value.begin() + count, [](Number x) { return x != 0; });
  };
  const Number slack = rotation_slack * epsilon_of(type);

  switch (role) {
    case Role::length:
      return value[0] >= 0;
    case Role::direction:
    case Role::axis:
    case Role::quaternion:
      return is_not_zero(value.size());
    case Role::plane:
    case Role::tangent:
      return is_not_zero(3);
    case Role::rotation: {
      const Q q{value[0], value[1], value[2], value[3]};
      return std::fabs(dot(q, q) - 1) <= slack;
    }
    case Role::rotation_matrix:
      return is_rotation_matrix(value, slack);
    default:
      return true;
  }
}

}  // namespace

std::size_t rank_of(Role role) {
  switch (role) {
    case Role::transform:
    case Role::rotation_matrix:
    case Role::matrix:
      return 2;
    case Role::length:
    case Role::angle:
    case Role::parameter:
    case Role::area:
    case Role::ring_sizes:
    case Role::weight:
    case Role::integer:
    case Role::sign:
    case Role::flag:
    case Role::kind:
      return 0;
    default:
      return 1;
  }
}

std::size_t width_of(const Field& field, const Slot& slot) {
  std::size_t width = 1;
  for (std::size_t level = field.rank - rank_of(field.role); level < field.rank; ++level) {
    width *= slot.sizes[level];
  }
  return width;
}

bool fits_roles(std::span<const Field> fields, Type type, const Record& in) {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Field& field = fields[i];
    const std::span<const Number> numbers = numbers_of(in, i);
    const auto is_outside = [&](Number x) { return x < field.range.low || x > field.range.high; };
    if (std::any_of(numbers.begin(), numbers.end(), is_outside)) {
      return false;
    }

    const std::size_t width = width_of(field, in.slots[i]);
    for (std::size_t at = 0; at < numbers.size(); at += width) {
      if (!fits_role(field.role, type, numbers.subspan(at, width))) {
        return false;
      }
    }
  }
  return has_simple_polygons(fields, in);
}

}  // namespace plumbline::check
