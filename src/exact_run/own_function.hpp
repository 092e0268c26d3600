// A function of the user's own, as the oracle, the judge and the generator need it.
#pragma once

#include "exact_run/edges.hpp"
#include "exact_run/learned.hpp"

namespace plumbline::exact_run {

/// Safe to share among threads.
class OwnFunction {
 public:
  explicit OwnFunction(Code code) : code_(std::move(code)) {}

  std::vector<Truth> answers(std::span<const Record> inputs, check::Asked asked);
  std::vector<Verdict> judge(std::span<const Hearing> hearings, Number tolerance);

  /// These two are worked out on first use.
  const BranchEdges& edges();
  const Learned& learned();

  [[nodiscard]] const Code& code() const { return code_; }
  [[nodiscard]] std::vector<std::string> troubles() const;

 private:
  /// The places of the inputs that are left, after the others' truths have been set.
  std::vector<std::size_t> assumed_among(std::span<const Record> inputs,
                                         std::vector<Truth>& truths);
  std::vector<Truth> answers_of_cases(std::span<const Record> inputs);

  /// Whether an infinity in the truth or the reply is the code's way to say "no hit".
  bool has_infinity_as_a_value(const Hearing& hearing);

  Verdict judge_one(const Hearing& hearing, Number tolerance);
  void judge_ensures(std::span<const Hearing> hearings, Number tolerance,
                     std::span<Verdict> verdicts);

  /// `what` is the code that could not be run.
  void note_obstacle(const Run& run, const std::string& what, bool is_needed);

  Code code_;
  std::once_flag searched_, studied_;
  std::optional<BranchEdges> edges_;
  std::optional<Learned> learned_;

  /// An obstacle is a trouble once it has left a reply without a verdict.
  mutable std::mutex mutex_;
  std::set<std::string> obstacles_;
  bool obstructed_ = false;
};

}  // namespace plumbline::exact_run
