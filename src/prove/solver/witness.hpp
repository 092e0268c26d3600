// The search for an input at which an obligation really fails.
#pragma once

#include "prove/solver/solver.hpp"

namespace plumbline::prove {

/// A value for each input, in steps.
using Point = std::vector<Int>;

/// What running the code at an input shows. An overflow need not make the answer wrong.
enum class Replayed : std::uint8_t { passes, fails, wrong_answer };

struct Witness {
  Point point;

  /// The first of the obligations that fails there.
  const Obligation* obligation;
};

/// An input of at most this size that `run` confirms, with a wrong answer if possible. The
/// result depends only on the arguments.
std::optional<Witness> find_witness(const Paths& paths, Solver& solver,
                                    const Solver::Obligations& obligations, const Int& size,
                                    const std::function<Replayed(const Point&)>& run);

}  // namespace plumbline::prove
