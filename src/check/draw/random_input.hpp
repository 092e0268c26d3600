// A random input, drawn from its fields' roles alone, whose values a regime can then rearrange.
#pragma once

#include <span>
#include <vector>

#include "check/draw/draw.hpp"

namespace plumbline::check {

inline constexpr ops::Sizes usual_lengths{4, 8};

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

  /// Those of the fields that are `chosen`, in order. A list has one for each item.
  [[nodiscard]] std::vector<Value> values(bool (*chosen)(const Field&));

  [[nodiscard]] const Record& record() const { return in_; }

 private:
  std::span<const Field> fields_;
  Record in_;
};

/// The most values that a case can have in the fields that are `chosen`.
std::size_t most_values(std::span<const Field> fields, bool (*chosen)(const Field&));

/// Where a matrix has its linear part: in the first `size` numbers of its first `size` rows.
struct LinearPart {
  std::size_t size, stride;
};
LinearPart linear_part_of(const RandomInput::Value& matrix);

/// The rotation `first`, then `second`.
Q composed(Q second, Q first);
V3 turned(V3 v, Q unit);

/// A point of the plane has z = 0, and a plane stands for its normal.
V3 read_vector(const RandomInput::Value& value);
void write_vector(const RandomInput::Value& value, V3 v);

/// Writes the nearest number that the field allows.
void write_scalar(const RandomInput::Value& value, const Draw& draw, Number x);

/// As a quaternion, or as the linear part of a matrix. The plane takes the turn about z.
void write_rotation(const RandomInput::Value& value, Q unit);

/// The exponent of the largest ratio of sizes that both the world and the type's digits can hold.
int widest_ratio(const Draw& draw);

/// The numbers that are drawn for a field: its range, where an open end is the role's usual one.
Interval drawn_range(const Field& field);

/// The value of the field's type that is nearest to `x`, and inside its range.
Number inside_range(const Field& field, Type type, Number x);

}  // namespace plumbline::check
