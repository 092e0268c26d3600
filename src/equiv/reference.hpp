// The right answers on a lattice, from its small model and in machine integers. It is what makes a
// sweep fast, and the sweep checks it against the oracle as it goes.
#pragma once

#include <array>

#include "check/model/sweep.hpp"
#include "equiv/lattice.hpp"

namespace plumbline::equiv {

/// Inputs in one situation have the same decision, and the same class in the oracle's eyes.
using Situation = std::uint8_t;
inline constexpr std::size_t most_situations = 16;

class Reference {
 public:
  /// `unit` is what the subject receives for the integer 1. Keeps a reference to the lattice.
  Reference(const check::Target& target, const Lattice& lattice, Number unit);

  /// Writes one for each input of the rows.
  void situations(check::Rows rows, Situation* out) const;

  [[nodiscard]] std::int16_t decision(Situation situation) const { return decisions_[situation]; }

  /// A bit for each output, other than the decision, that the answer has.
  [[nodiscard]] std::uint32_t numbers_due(Situation situation) const;

  /// For segments that meet, on an even lattice. `model` is their coordinates in the model.
  [[nodiscard]] check::Meeting meeting(std::span<const std::int64_t> model) const;

 private:
  enum class Shape : std::uint8_t { triangle, tetrahedron, segment_test, segment_meeting };

  [[nodiscard]] Number parameter(std::int64_t numerator, std::int64_t denominator) const;
  [[nodiscard]] Number coordinate(std::int64_t numerator, std::int64_t denominator) const;

  const Lattice& lattice_;
  check::Type type_;
  Number unit_;
  Shape shape_;
  std::int64_t first_;
  std::uint64_t spacing_;
  std::array<std::int16_t, most_situations> decisions_{};
};

}  // namespace plumbline::equiv
