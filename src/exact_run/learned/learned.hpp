// The learned checks. Code that is wrong even without rounding agrees with its own exact run. So
// for a function with no `reference` or `ensure`, the tool learns what the exact answers keep to on
// ordinary input, and requires the same on hard input.
//
//   Check      What is learned                            What it finds
//   scaling    The answer follows a scaling by 2^n.       a fixed epsilon
//   moving     It moves with the points, or stays.        a bound that starts at 0
//   swapping   Swapping arguments keeps or negates it.    a tie that is handled on one side only
//   unit       It has unit length, or is orthonormal.     a special case that is not normalised
//   range      It is not negative, or within 1 or pi.     a special branch that leaves the range
//
// A wrong formula that keeps every learned rule passes.
#pragma once

#include "exact_run/learned/symmetries.hpp"

namespace plumbline::exact_run {

/// The names that `.without` takes.
check::Names learned_check_names();

class Learned {
 public:
  /// The same code always learns the same, whatever the run's seed.
  explicit Learned(const ExactFunction& function);

  /// Fails the cases among those that passed where the reply breaks a rule.
  void check(std::span<const Submission> submissions, Number tolerance,
             std::span<Verdict> verdicts) const;

  [[nodiscard]] std::vector<std::string> phrases() const;

  /// Whether the code returns an infinity as a value, as it may for "no hit".
  [[nodiscard]] bool returns_infinity() const { return returns_infinity_; }

 private:
  /// A rule that each value of one output keeps.
  struct Rule {
    std::string_view check;
    std::size_t field;
    std::string phrase;

    /// How far the value is from keeping it, as a share of what is usual for such a number.
    std::function<Number(std::span<const Number> value, const Record& in)> excess;

    /// Whether the user has stated it, by the role in `gives`.
    bool declared = false;
  };

  Samples draw_samples(std::string_view regime);
  [[nodiscard]] Number worst_excess(const Rule& rule, const Record& in, const Record& out) const;
  [[nodiscard]] std::size_t count_breaking(const Rule& rule, const Samples& samples) const;

  void learn_unit(std::size_t field, const Samples& ordinary);
  void learn_range(std::size_t field, const Samples& ordinary, const Samples& mixed);

  /// A comparison, and the sign of its margin.
  using Branch = std::pair<SiteId, int>;
  [[nodiscard]] std::set<Branch> branches_of(std::span<const Record> inputs) const;

  /// Whether the input takes a branch that no sample took. Only then is a range enforced, since the
  /// usual formula may well leave it on input unlike the samples.
  [[nodiscard]] bool takes_unusual_branch(const Record& in) const;

  const ExactFunction& function_;
  std::set<Branch> usual_branches_;
  std::vector<Symmetry> symmetries_;
  std::vector<Rule> rules_;
  bool returns_infinity_ = false;
};

}  // namespace plumbline::exact_run
