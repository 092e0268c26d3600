// Ways to change an input that a function's exact answer follows on ordinary input. Where it stops
// following on hard input, the code is wrong in real arithmetic too.
#pragma once

#include "exact_run/changes.hpp"
#include "exact_run/code.hpp"

namespace plumbline::exact_run {

/// Inputs of about size 1, with their exact answers.
struct Samples {
  std::vector<Record> inputs;
  std::vector<Truth> truths;
};

inline constexpr std::array<std::string_view, 3> symmetry_checks{"scaling", "moving", "swapping"};

class Symmetry {
 public:
  /// Empty unless the samples' answers follow `change`, which then stands for all of its kind.
  static std::optional<Symmetry> learned(const Code& code, const Samples& samples, Change change);

  [[nodiscard]] Change::Kind kind() const { return change_.kind; }

  /// Such as "scales with its input".
  [[nodiscard]] std::string phrase() const;

  /// Under scaling, the power of the input's size that this output has.
  [[nodiscard]] Number degree_of(std::size_t field) const;

  /// Fails the cases among those that passed where the reply does not follow.
  void check(std::span<const Hearing> hearings, Number tolerance,
             std::span<Verdict> verdicts) const;

 private:
  /// For each output, one of the `possible_rules` for each number of a value.
  using Rules = std::vector<std::vector<int>>;

  Symmetry(const Code& code, Change change) : code_(&code), change_(change) {}

  /// How many of the samples follow the rules that suit them best, which it keeps.
  std::size_t fit(const Samples& samples, std::size_t count);
  [[nodiscard]] std::size_t count_following(const Samples& samples, std::span<const Truth> after,
                                            const Change& change, Number tolerance) const;

  void find_proved_paths(const Samples& samples);

  /// The change that takes a case to where the rules were learned. Empty if it is there.
  [[nodiscard]] std::optional<Change> change_for(const Record& in) const;

  /// The answers that these inputs should have, from those of the changed ones.
  [[nodiscard]] std::vector<Truth> expected(std::span<const Record> inputs,
                                            std::span<const Change> changes) const;
  [[nodiscard]] Truth undone(Truth after, const Change& change) const;

  [[nodiscard]] std::optional<Verdict> fault_in(const Hearing& hearing, const Change& change,
                                                const Truth& right, Number tolerance) const;
  [[nodiscard]] std::string complaint(const Record& in, const Change& change,
                                      const Truth& right) const;

  const Code* code_;
  Change change_;
  Rules rules_;

  /// Under scaling: the power of two that smaller cases are taken up to.
  int safe_exponent_ = 0;

  /// The paths on which the answer and the margin of every decision follow to the last digit. The
  /// change then keeps any case on its path, and the answer must follow, so no run is needed.
  std::set<std::uint64_t> proved_paths_;
};

/// All that hold on the samples, but for those that the user has switched off.
std::vector<Symmetry> learn_symmetries(const Code& code, const Samples& samples);

}  // namespace plumbline::exact_run
