// Scales, moves or swaps an input, and undoes the effect of that on an output.
#pragma once

#include "check/model/scene.hpp"

namespace plumbline::exact_run {

/// One change of an input.
struct InputChange {
  enum class Kind : std::uint8_t { scaling, moving, swapping };

  Kind kind;
  int exponent = 0;
  std::array<check::Number, 3> offset{};
  std::size_t first = 0, second = 0;
};

check::Record changed(const check::Operation& op, check::Record in, const InputChange& change);

/// The largest number that scaling changes.
check::Number size_of(const check::Scene& scene);

/// The move that takes the mean of the points to the origin. It is in whole ulps of the scene, so
/// that it is exact.
std::array<check::Number, 3> to_origin(const check::Scene& scene, check::Type type);

/// How one number of an output may follow a change, the simplest rule first. A rule is:
///
///   scaling    twice the power of the scale by which it grows: 2 for a length, 4 for an area
///   moving     the axis along which it moves, or -1 if it stays
///   swapping   1 if it stays, and -1 if it is negated
std::vector<int> possible_rules(InputChange::Kind kind, const check::Field& output);

/// What a number of the answer was before the change.
check::Number before_change(const InputChange& change, int rule, check::Type type,
                            const check::Expected& after);

}  // namespace plumbline::exact_run
