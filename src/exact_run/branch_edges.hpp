// The cases of the regime `branch_edge`: inputs at which one of the code's own comparisons is about
// to change. They reach degeneracies that no role foresees, and branches that no drawn case would
// take, such as `if (fabs(x - 0.73f) < 1e-6f)`.
//
// 1. A survey runs drawn cases, and keeps some for each outcome of up to 64 comparisons.
// 2. From those, Newton's method looks for an input with the other outcome.
// 3. Bisection between two inputs with different outcomes finds the edge.
#pragma once

#include "exact_run/exact_function.hpp"

namespace plumbline::exact_run {

class BranchEdges {
 public:
  /// The same code always gives the same edges, whatever the run's seed.
  explicit BranchEdges(const ExactFunction& function);

  /// On an edge, or at any order of magnitude from one. Empty if the code has none.
  [[nodiscard]] std::optional<Record> draw(check::Draw& draw) const;

  /// Two inputs that a comparison tells apart, and the place between them where it changes.
  struct Edge {
    Record from, to;
    Number low = 0, high = 1;
  };

 private:
  const ExactFunction& function_;

  /// By the comparison's site.
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace plumbline::exact_run
