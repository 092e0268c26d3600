#include "prove/solver/witness.hpp"

#include <algorithm>
#include <random>

namespace plumbline::prove {
namespace {

/// Up to this many inputs, every corner of the box is tried.
constexpr std::size_t most_corner_inputs = 12;

/// The values whose corners are tried, and the random starts for all obligations together.
constexpr std::size_t most_corner_values = 16;
constexpr std::size_t most_starts = 4000;

constexpr int most_repairs = 12;

/// The search ends after this many runs of the code, or failures that left the answer right.
constexpr int most_runs = 3000;
constexpr int most_failures = 200;

class WitnessSearch {
 public:
  WitnessSearch(const Paths& paths, Solver& solver, const Solver::Obligations& obligations,
                const Int& size, const std::function<Replayed(const Point&)>& run)
      : paths_(paths),
        solver_(solver),
        obligations_(obligations),
        box_(solver.box_of(size)),
        run_(run) {}

  std::optional<Witness> find() {
    std::set<const Term*> values;
    for (const Obligation* obligation : obligations_) {
      if (values.size() < most_corner_values && values.insert(obligation->value.term).second) {
        try_corners(*obligation);
      }
    }

    // With many obligations, a stride that shares no factor with their number spreads the starts.
    constexpr std::size_t stride = 1'000'003;
    for (std::size_t i = 0; i < most_starts && !is_done() && !obligations_.empty(); ++i) {
      paths_.watch();
      try_at_random(*obligations_[i * stride % obligations_.size()]);
    }
    return best_;
  }

 private:
  [[nodiscard]] bool is_done() const {
    return has_wrong_answer_ || runs_ >= most_runs || failures_ >= most_failures;
  }

  std::size_t below(std::size_t count) { return random_() % count; }

  [[nodiscard]] static Int clamped(const Int& x, const Interval& range) {
    return std::clamp(x, range.low, range.high);
  }

  /// The place of the first constraint that is not met, or the number of constraints.
  static std::size_t first_unmet(const std::vector<Constraint>& constraints, Evaluation& at) {
    const auto is_met = [&](const Constraint& constraint) {
      return constraint.holds_for(at.of(Expr(constraint.term)));
    };
    return std::ranges::find_if_not(constraints, is_met) - constraints.begin();
  }

  [[nodiscard]] const Obligation* first_that_fails(const Point& point) const {
    Evaluation at(point);
    for (const Obligation* obligation : obligations_) {
      if (!obligation->allowed.holds(at.of(obligation->value))) {
        if (const auto constraints = paths_.constraints_at(obligation->node);
            first_unmet(constraints, at) == constraints.size()) {
          return obligation;
        }
      }
    }
    return nullptr;
  }

  void try_point(const Point& point) {
    if (is_done() || !tried_.insert(point).second) {
      return;
    }
    ++runs_;
    const Replayed outcome = run_(point);
    if (outcome == Replayed::passes) {
      return;
    }
    ++failures_;
    if (const Obligation* failed =
            !best_ || outcome == Replayed::wrong_answer ? first_that_fails(point) : nullptr) {
      best_ = {point, failed};
      has_wrong_answer_ = outcome == Replayed::wrong_answer;
    }
  }

  /// Sums of products are largest at the corners.
  void try_corners(const Obligation& obligation) {
    const Box box = solver_.narrowed(obligation, box_);
    if (box.size() > most_corner_inputs || obligation.value.is_constant() ||
        std::ranges::any_of(box, &Interval::empty)) {
      return;
    }
    Point point(box.size());
    for (std::size_t corner = 0; corner >> box.size() == 0 && !is_done(); ++corner) {
      for (std::size_t i = 0; i < box.size(); ++i) {
        point[i] = (corner >> (box.size() - 1 - i) & 1U) != 0 ? box[i].high : box[i].low;
      }
      if (!obligation.allowed.holds(Evaluation(point).of(obligation.value))) {
        try_point(point);
      }
    }
  }

  /// At an end, just inside one, near zero, or anywhere. `wildness` draws in 8 are not at an end.
  Int drawn(const Interval& range, std::size_t wildness) {
    const bool is_low = below(2) == 0;
    const Int inward = below(8) >= wildness ? 0 : 1 + below(3);
    if (inward == 0 || wildness < 3 || below(3) == 0) {
      return clamped(is_low ? range.low + inward : range.high - inward, range);
    }
    return below(2) == 0
               ? clamped(Int(below(5)) - 2, range)
               : range.low + (Int(random_()) << 64 | random_()) % (range.high - range.low + 1);
  }

  /// Moves one input to where the constraint would be met if its term were linear in that input.
  void repair(const Constraint& constraint, const Box& box, Point& point) {
    std::vector<bool> matters(point.size());
    mark_inputs(Expr(constraint.term), matters);
    std::size_t i = below(point.size());
    for (; !matters[i]; i = (i + 1) % point.size()) {
    }

    const Int before = Evaluation(point).of(Expr(constraint.term));
    const Int start = point[i];
    const Int stride = below(2) == 0 ? Int(1) : (box[i].high - box[i].low) / 4 + 1;
    point[i] = start + (start + stride > box[i].high ? -stride : stride);
    const Int rise = Evaluation(point).of(Expr(constraint.term)) - before;
    if (rise != 0 && constraint.relation != Constraint::Relation::unequal) {
      const Int scaled = (constraint.bound - before) * (point[i] - start);
      const bool goes_up = (scaled > 0) == (rise > 0);
      point[i] = start + (goes_up ? ceiling_quotient(scaled, rise) : floor_quotient(scaled, rise));
    }
    point[i] = clamped(point[i], box[i]);
  }

  void try_at_random(const Obligation& obligation) {
    const Box box = solver_.narrowed(obligation, box_);
    if (std::ranges::any_of(box, &Interval::empty)) {
      return;
    }
    std::vector<Constraint> constraints = paths_.constraints_at(obligation.node);
    if (const Term* term = obligation.value.term) {
      constraints.push_back(
          below(2) == 0
              ? Constraint{term, Constraint::Relation::at_least, obligation.allowed.high + 1}
              : Constraint{term, Constraint::Relation::at_most, obligation.allowed.low - 1});
    }

    const std::size_t wildness = below(9);
    Point point;
    for (const Interval& range : box) {
      point.push_back(drawn(range, wildness));
    }
    for (int repairs = 0; repairs < most_repairs; ++repairs) {
      Evaluation at(point);
      const std::size_t unmet = first_unmet(constraints, at);
      if (unmet == constraints.size()) {
        return try_point(point);
      }
      repair(constraints[unmet], box, point);
    }
  }

  const Paths& paths_;
  Solver& solver_;
  const Solver::Obligations& obligations_;
  const Box box_;
  const std::function<Replayed(const Point&)>& run_;

  std::mt19937_64 random_;
  std::set<Point> tried_;
  std::optional<Witness> best_;
  bool has_wrong_answer_ = false;
  int runs_ = 0;
  int failures_ = 0;
};

}  // namespace

std::optional<Witness> find_witness(const Paths& paths, Solver& solver,
                                    const Solver::Obligations& obligations, const Int& size,
                                    const std::function<Replayed(const Point&)>& run) {
  return WitnessSearch(paths, solver, obligations, size, run).find();
}

}  // namespace plumbline::prove
