// Scaling, moving and swapping an input, and the rules by which an output may follow.
#pragma once

#include "check/model/scene.hpp"

namespace plumbline::exact_run {

/// One change of an input.
struct Change {
  enum class Kind : std::uint8_t { scaling, moving, swapping };

  Kind kind;
  int exponent = 0;
  std::array<check::Number, 3> offset{};
  std::size_t first = 0, second = 0;
};

check::Record changed(const check::Operation& op, check::Record in, const Change& change);

/// The largest number that scaling changes.
check::Number size_of(const check::Scene& scene);

/// What takes the mean of the points there. It is in whole ulps of the scene, so that it is exact.
std::array<check::Number, 3> to_origin(const check::Scene& scene, check::Type type);

/// A rule is twice the degree of a number, the axis that it moves along or -1, or its sign. The
/// simplest comes first.
std::vector<int> possible_rules(Change::Kind kind, const check::Field& output);

/// What a number of the answer was before the change.
check::Number before_change(const Change& change, int rule, check::Type type,
                            const check::Expected& after);

}  // namespace plumbline::exact_run
