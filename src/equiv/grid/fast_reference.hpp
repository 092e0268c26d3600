// The right answers for a set of inputs, many times faster than the oracle gives them.
//
// It serves the orientations and the two segment operations. Moving or scaling a grid changes no
// decision, so it computes on the set's small model, in machine integers. Where the values are not
// evenly spaced, it cannot give a crossing point, and the oracle checks each hit.
#pragma once

#include <array>

#include "check/model/grid_sweep.hpp"
#include "equiv/grid/sets.hpp"

namespace plumbline::equiv {

bool has_fast_reference(const check::Operation& op);

/// A kind of input, such as segments that share an end. All inputs in one situation have the same
/// decision, and the oracle puts them in the same class.
using Situation = std::uint8_t;
inline constexpr std::size_t most_situations = 16;

class FastReference {
 public:
  /// `unit` is what the subject receives for the integer 1. Keeps a reference to the set.
  FastReference(const check::Target& target, const InputSet& set, Number unit);

  /// Writes the situation of each input of the rows.
  void situations(check::Rows rows, Situation* out) const;

  [[nodiscard]] std::int16_t decision(Situation situation) const { return decisions_[situation]; }

  /// A bit for each output, other than the decision, that the answer has.
  [[nodiscard]] std::uint32_t numbers_due(Situation situation) const;

  /// For segments that meet, in an evenly spaced set. `model` is their coordinates in the model.
  [[nodiscard]] check::Meeting meeting(std::span<const std::int64_t> model) const;

 private:
  enum class Shape : std::uint8_t { triangle, tetrahedron, segment_test, segment_meeting };

  [[nodiscard]] Number coordinate(std::int64_t numerator, std::int64_t denominator) const;

  const InputSet& set_;
  check::Type type_;
  Number unit_;
  Shape shape_;
  std::int64_t first_;
  std::uint64_t spacing_;
  std::array<std::int16_t, most_situations> decisions_{};
};

}  // namespace plumbline::equiv
