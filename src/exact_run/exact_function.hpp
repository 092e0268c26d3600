// One function that the user has checked, with its exact build as the source of right answers.
#pragma once

#include "check/judge/contract_rules.hpp"
#include "exact_run/running/exact_build.hpp"

namespace plumbline::exact_run {

using check::Submission;
using check::Truth;
using check::Verdict;

/// Finding ids depend on the names of these classes, so they must never change.
inline constexpr check::InputClass special_input{"special",
                                                 "a special input where its formula has no value"};
inline constexpr check::InputClass not_assumed{"not_assumed", "input that it does not assume",
                                               false};

/// What the user has said of a function beside its roles.
struct Conditions {
  struct Ensure {
    std::string name;
    bool is_bool;
  };

  bool has_reference = false;
  bool has_assume = false;
  std::vector<Ensure> ensures;

  /// The learned checks that are switched off.
  std::set<std::string, std::less<>> without;

  /// Whether its roles are a scan's guesses. Never for a function with a `reference` or an
  /// `ensure`.
  bool is_lenient = false;

  /// Whether replies are compared with an exact answer. With an `ensure` and no `reference` the
  /// answer need not be unique, so only its properties are judged.
  [[nodiscard]] bool has_one_answer() const { return has_reference || ensures.empty(); }
};

/// A checked function in one type, with its `reference`, `assume` and `ensure`.
struct ExactFunction {
  std::shared_ptr<ExactBuild> build;

  /// Its operation has the function's fields, and no oracle.
  check::Target target;

  Conditions conditions;

  [[nodiscard]] const check::Operation& op() const { return *target.op; }

  /// The code whose answers count: the reference, or else the function itself.
  [[nodiscard]] Query oracle() const {
    return {target, conditions.has_reference ? sdk::reference_part : sdk::function_part};
  }

  [[nodiscard]] std::vector<Truth> truths(const Query& query, std::span<const Record> inputs) const;

  /// Those that the function's `assume` lets in.
  [[nodiscard]] std::vector<Record> assumed_among(std::vector<Record> inputs) const;

  /// Normalised as a drawn case is, and rounded.
  [[nodiscard]] Record as_a_case(Record in) const;
};

/// What a run says about its input:
///
///   The run                                       demand    class
///   has an answer                                 answer    valid_input
///   declines, or is at a pole such as 1 / 0       nothing   outside_domain
///   gives a NaN                                   unknown   special_input
///   could not be finished                         unknown   valid_input
///
/// An infinity that the code returns as a constant, for "no hit", is an answer.
Truth truth_of(Run run);

inline bool is_assumed(const Run& of_assume) {
  return of_assume.answered() && of_assume.out.numbers.front().nearest == 0;
}

inline bool has_answer(const Truth& truth) { return truth.demand == check::Demand::answer; }

Verdict skipped_for(check::Skip reason);

Number largest_among(std::span<const check::Expected> numbers);

/// Whether both have an answer, and no number differs by more than `tolerance` times the largest
/// number of its output.
bool agree(const Truth& a, const Truth& b, Number tolerance);

/// Code may return an infinity to say "no hit". These put the largest value in its place, so that
/// differences can be taken.
void bound_infinities(check::Type type, Truth& truth);
void bound_infinities(check::Type type, Record& reply);

/// Judges a reply against answers other than the function's usual ones, such as those with one
/// comparison reversed.
class OtherOracle {
 public:
  using Answers = std::function<std::vector<Truth>(std::span<const Record>)>;

  OtherOracle(check::Operation shape, check::Type type, Answers answers);
  OtherOracle(const ExactFunction& function, const Query& query);
  OtherOracle(const OtherOracle&) = delete;
  OtherOracle& operator=(const OtherOracle&) = delete;

  [[nodiscard]] const check::Target& target() const { return target_; }

  /// Skipped if it has no answer.
  [[nodiscard]] Verdict judge(const Submission& submission, Number tolerance,
                              check::Excuses excuses) const;

  /// Whether it has an answer, and the reply needs no excuse beside it.
  [[nodiscard]] bool accepts(const Submission& submission, Number tolerance) const;

 private:
  check::Operation op_;
  check::Target target_;
};

/// The `stable` contract, except that an answer with no numbers, such as an empty list, passes.
Verdict judge_answer(const Submission& submission, Number tolerance, check::Excuses excuses);

}  // namespace plumbline::exact_run
