// The search for an input at which an obligation really fails.
#pragma once

#include "prove/solver.hpp"

namespace plumbline::prove {

/// A value for each input, in steps.
using Point = std::vector<Int>;

/// What running the code at an input shows. `plain` is a failure that also changes the answer.
enum class Showing : std::uint8_t { nothing, failure, plain };

struct Witness {
  Point point;

  /// The first of the obligations that fails there.
  const Obligation* obligation;
};

/// An input of at most this size that `run` confirms, and a plain one if that can be found. The
/// result depends only on the arguments.
std::optional<Witness> find_witness(const Paths& paths, Solver& solver,
                                    const Solver::Obligations& obligations, const Int& size,
                                    const std::function<Showing(const Point&)>& run);

}  // namespace plumbline::prove
