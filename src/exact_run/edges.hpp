// Cases from the code itself: inputs at the edge of each of its comparisons, which reach the
// degeneracies that no role foresees.
#pragma once

#include "exact_run/code.hpp"

namespace plumbline::exact_run {

class BranchEdges {
 public:
  /// The same code always gives the same edges, whatever the run's seed.
  explicit BranchEdges(const Code& code);

  /// On an edge, or at any order of magnitude from one. Empty if the code has none.
  [[nodiscard]] std::optional<Record> draw(check::Draw& draw) const;

  /// Two inputs that a comparison tells apart, and the place between them where it changes.
  struct Edge {
    Record from, to;
    Number low = 0, high = 1;
  };

 private:
  const Code& code_;

  /// By the comparison's site.
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace plumbline::exact_run
