// Measures, scales and translates a whole input in ways that keep its geometry. The fields' roles
// say which numbers take part.
#pragma once

#include <array>
#include <vector>

#include "check/model/groups.hpp"
#include "check/model/operation.hpp"

namespace plumbline::check {

/// Works on unrounded numbers. `rounded` gives the case.
class Scene {
 public:
  Scene(std::span<const Field> fields, Record in);

  [[nodiscard]] const Record& record() const { return in_; }
  [[nodiscard]] const std::vector<Group>& groups() const { return groups_; }
  [[nodiscard]] Number& operator[](std::size_t index) { return in_.numbers[index]; }
  [[nodiscard]] Number largest(const Group& group) const { return group.largest(in_.numbers); }

  [[nodiscard]] Record rounded(Type type) const&;
  [[nodiscard]] Record rounded(Type type) &&;

  /// The largest coordinate or length, or the distance of the farthest plane.
  [[nodiscard]] Number extent() const;

  /// The smallest length or distance between points, leaving out near coincidences; 0 if none.
  [[nodiscard]] Number smallest_feature() const;

  /// Scales every length, and the directions of lines with them.
  void scale(Number factor);
  void scale(const Group& group, Number factor);

  /// Scales a group whose size is free, and with the planes' normals their offsets.
  void resize(const Group& group, Number factor);

  /// Moves points and planes.
  void translate(const std::array<Number, 3>& offset);

 private:
  std::span<const Field> fields_;
  Record in_;
  std::vector<Group> groups_;
};

/// The power of two that takes `size` to within a factor of 2 below 2^exponent.
Number factor_to(Number size, int exponent);

/// Whether the size of this group can change while the rest of the input stays.
constexpr bool has_free_size(Quantity quantity) {
  return quantity == Quantity::direction || quantity == Quantity::pure_direction ||
         quantity == Quantity::factor;
}

}  // namespace plumbline::check
