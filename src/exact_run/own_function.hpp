// Gives the right answers of one checked function, and judges its replies by `stable` and by the
// rules in judging/ and learned/.
//
// A `reference` or an `ensure` is enough for a verdict, even if the function itself cannot be run
// exactly.
//
// A sound algorithm may be blamed where it is not stable in this sense, as the plain cross product
// of a very thin triangle is. Its error is small beside the scene, and --tolerance accepts it.
#pragma once

#include "exact_run/branch_edges.hpp"
#include "exact_run/learned/learned.hpp"

namespace plumbline::exact_run {

/// Safe to share among threads.
class OwnFunction {
 public:
  explicit OwnFunction(ExactFunction function) : function_(std::move(function)) {}

  std::vector<Truth> answers(std::span<const Record> inputs, check::Asked asked);
  std::vector<Verdict> judge(std::span<const Submission> submissions, Number tolerance);

  /// These two are worked out on first use.
  const BranchEdges& edges();
  const Learned& learned();

  [[nodiscard]] const ExactFunction& function() const { return function_; }
  [[nodiscard]] std::vector<std::string> troubles() const;

 private:
  /// Adds a truth for each input. Returns the places of those that the roles and `assume` let in,
  /// whose truths are still to be found.
  std::vector<std::size_t> assumed_among(std::span<const Record> inputs,
                                         std::vector<Truth>& truths);
  std::vector<Truth> answers_of_cases(std::span<const Record> inputs);

  /// Whether an infinity in the truth or the reply is the code's way to say "no hit".
  bool has_infinity_as_a_value(const Submission& submission);

  Verdict judge_one(const Submission& submission, Number tolerance);
  void judge_ensures(std::span<const Submission> submissions, Number tolerance,
                     std::span<Verdict> verdicts);

  /// Remembers why `what`, such as "the `assume` of ", could not be run, if it could not.
  /// `is_needed` if no verdict is possible without it.
  void note_obstacle(const Run& run, const std::string& what, bool is_needed);

  ExactFunction function_;
  std::once_flag searched_, studied_;
  std::optional<BranchEdges> edges_;
  std::optional<Learned> learned_;

  /// An obstacle is reported only once it has left a reply without a verdict.
  mutable std::mutex mutex_;
  std::set<std::string> obstacles_;
  bool obstructed_ = false;
};

}  // namespace plumbline::exact_run
