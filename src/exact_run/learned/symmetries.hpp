// The learned checks `scaling`, `moving` and `swapping`. If a function's exact answer follows such
// a change on ordinary input, it must follow on hard input too. Where it does not, the code is
// wrong even without rounding.
//
// learn_symmetries.cpp finds the symmetries, and symmetries.cpp checks cases against them.
#pragma once

#include "exact_run/exact_function.hpp"
#include "exact_run/learned/input_changes.hpp"

namespace plumbline::exact_run {

/// Inputs of about size 1, with their exact answers.
struct Samples {
  std::vector<Record> inputs;
  std::vector<Truth> truths;
};

inline constexpr std::string_view scaling_check = "scaling";

/// In the order of InputChange::Kind.
inline constexpr std::array<std::string_view, 3> symmetry_checks{scaling_check, "moving",
                                                                 "swapping"};

class Symmetry {
 public:
  /// Empty unless the samples' answers follow `change`. They are then expected to follow every
  /// change of its kind.
  static std::optional<Symmetry> learned(const ExactFunction& function, const Samples& samples,
                                         InputChange change);

  [[nodiscard]] InputChange::Kind kind() const { return change_.kind; }

  /// Such as "scales with its input".
  [[nodiscard]] std::string phrase() const;

  /// Under scaling, the power of the input's size that this output has.
  [[nodiscard]] Number degree_of(std::size_t field) const;

  /// Fails the cases among those that passed where the reply does not follow.
  void check(std::span<const Submission> submissions, Number tolerance,
             std::span<Verdict> verdicts) const;

 private:
  /// For each output, one of the `possible_rules` for each number of a value.
  using Rules = std::vector<std::vector<int>>;

  Symmetry(const ExactFunction& function, InputChange change)
      : function_(&function), change_(change) {}

  /// How many of the samples follow the rules that suit them best, which it keeps.
  std::size_t fit(const Samples& samples, std::size_t count);
  [[nodiscard]] std::size_t count_following(const Samples& samples, std::span<const Truth> after,
                                            const InputChange& change, Number tolerance) const;

  /// Whether every number of the answer has this rule.
  [[nodiscard]] bool has_only(int rule) const;

  void find_proved_paths(const Samples& samples);

  /// The change that takes a case to the origin or the size at which the rules are known to hold.
  /// Empty if it is there already.
  [[nodiscard]] std::optional<InputChange> change_for(const Record& in) const;

  /// The answers that these inputs should have, from those of the changed ones.
  [[nodiscard]] std::vector<Truth> expected(std::span<const Record> inputs,
                                            std::span<const InputChange> changes) const;
  [[nodiscard]] Truth undone(Truth after, const InputChange& change) const;

  [[nodiscard]] std::optional<Verdict> fault_in(const Submission& submission,
                                                const InputChange& change, const Truth& right,
                                                Number tolerance) const;
  [[nodiscard]] std::string symptom_of(const Record& in, const InputChange& change,
                                       const Truth& right) const;

  const ExactFunction* function_;
  InputChange change_;
  Rules rules_;

  /// Under scaling: the power of two that smaller cases are taken up to.
  int safe_exponent_ = 0;

  /// The paths through the code on which the answer and every decision's margin followed to the
  /// last digit. The change keeps any case on such a path, and its answer must follow, so those
  /// cases need no second run.
  std::set<std::uint64_t> proved_paths_;
};

/// All that hold on the samples, but for those that the user has switched off.
std::vector<Symmetry> learn_symmetries(const ExactFunction& function, const Samples& samples);

}  // namespace plumbline::exact_run
