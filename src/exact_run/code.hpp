// One function of a twin, as a source of exact answers.
#pragma once

#include "check/judge/standards.hpp"
#include "exact_run/twin.hpp"

namespace plumbline::exact_run {

using check::Hearing;
using check::Truth;
using check::Verdict;

/// Finding ids depend on these, so they must never change.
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

  /// Whether its roles are guesses. It never is where the user has said what is right.
  bool is_lenient = false;

  /// Whether replies are compared with an exact answer.
  [[nodiscard]] bool has_one_answer() const { return has_reference || ensures.empty(); }
};

struct Code {
  std::shared_ptr<Twin> twin;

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

/// With no answer, the demand is `nothing` at a pole, and else `unknown`: the class is then
/// `special_input` where the code gives a NaN, and `valid_input` where it cannot be run.
Truth truth_of(Run run);

inline bool is_assumed(const Run& of_assume) {
  return of_assume.answered() && of_assume.out.numbers.front().nearest == 0;
}

inline bool has_answer(const Truth& truth) { return truth.demand == check::Demand::answer; }

/// Code may return an infinity to say "no hit". These put the largest value in its place, so that
/// differences can be taken.
void bound_infinities(check::Type type, Truth& truth);
void bound_infinities(check::Type type, Record& reply);

/// A function's fields with some other source of answers, to judge a reply against.
class OtherOracle {
 public:
  using Answers = std::function<std::vector<Truth>(std::span<const Record>)>;

  OtherOracle(check::Operation shape, check::Type type, Answers answers);
  OtherOracle(const Code& code, const Query& query);
  OtherOracle(const OtherOracle&) = delete;
  OtherOracle& operator=(const OtherOracle&) = delete;

  [[nodiscard]] const check::Target& target() const { return target_; }

  /// Skipped if it has no answer.
  [[nodiscard]] Verdict judge(const Hearing& hearing, Number tolerance,
                              check::Excuses excuses) const;

  /// Whether it has an answer, and the reply needs no excuse beside it.
  [[nodiscard]] bool accepts(const Hearing& hearing, Number tolerance) const;

 private:
  check::Operation op_;
  check::Target target_;
};

/// `stable`, where an answer that has no numbers, such as an empty list, passes too.
Verdict judge_answer(const Hearing& hearing, Number tolerance, check::Excuses excuses);

}  // namespace plumbline::exact_run
