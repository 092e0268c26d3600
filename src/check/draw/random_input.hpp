// A random input, drawn from its fields' roles alone, whose values a regime can then rearrange.
#pragma once

#include <span>
#include <vector>

#include "check/draw/draw.hpp"

namespace plumbline::check {

class RandomInput {
 public:
  /// On the lattice, sums of coordinates with small factors are exact.
  enum class Coordinates : bool { any, lattice };

  /// Lists get one of `lengths`, or the nearest length that their field allows.
  RandomInput(std::span<const Field> fields, Draw& draw, ops::Sizes lengths,
              Coordinates coordinates = Coordinates::any);

  /// One point, direction, matrix or lone number.
  struct Value {
    const Field* field;
    std::span<Number> numbers;
  };

  /// Those of the fields whose role is `chosen`, in order. A list has one for each item.
  [[nodiscard]] std::vector<Value> values(bool (*chosen)(Role));

  [[nodiscard]] const Record& record() const { return in_; }

 private:
  std::span<const Field> fields_;
  Record in_;
};

/// The numbers that are drawn for a field: its range, where an open end is the role's usual one.
Interval drawn_range(const Field& field);

/// The value of the field's type that is nearest to `x`, and inside its range.
Number inside_range(const Field& field, Type type, Number x);

}  // namespace plumbline::check
