// Sorts a record's numbers into groups, which scale together and share the ulp of their largest.
//
//   a point, vector or quaternion   one group; a homogeneous w stands alone
//   planes                          all their normals; and all their offsets
//   a matrix                        its linear part; its translation; and the two parts of a last
//                                   row that is not affine
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "check/model/type.hpp"

// g++ 12 takes a move of the heap's part for one out of the inline part.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

namespace plumbline::check {

/// What a group measures, which decides how it scales.
enum class Quantity : std::uint8_t {
  position,
  length,
  inverse_length,  ///< The linear part of a projective last row.
  direction,       ///< Of a line or a ray, so it scales with the scene.
  pure_direction,  ///< Only its direction matters: an axis, a quaternion, the planes' normals.
  offset,          ///< The planes' offsets.
  unit,            ///< Must keep its length.
  factor,          ///< A linear part, a scale or weights.
  angle,
  parameter,
};

/// Indices, flags, kinds, handedness and an affine last row belong to no group, and never move.
struct Group {
  std::size_t field;
  Quantity quantity;
  boost::container::small_vector<std::uint32_t, 9> members;

  [[nodiscard]] Number largest(std::span<const Number> numbers) const;
};

std::vector<Group> groups_of(std::span<const Field> fields, const Record& record);

/// Whether a quantity is in world units.
constexpr bool is_spatial(Quantity quantity) {
  return quantity == Quantity::position || quantity == Quantity::length ||
         quantity == Quantity::offset;
}

}  // namespace plumbline::check
