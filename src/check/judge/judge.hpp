// Runs a function on a batch of inputs and judges its replies. Judge::try_all has the steps:
//
//   1. Under `stable`, each input is made to meet the usual preconditions (preconditions.hpp).
//   2. The oracle answers. Input that the contract rules out is skipped, and never sent.
//   3. The subject replies. reply.cpp judges each reply, through exact.cpp or stable.cpp.
//   4. The relations are checked (relations.hpp).
//   5. A failure that comes only from a shader's inaccurate built-in, or from a convention that the
//      function has not declared, is put down to that.
//
// The engine then gathers the trials into the findings and counts of result.hpp.
#pragma once

#include <memory>
#include <mutex>

#include "check/judge/contract.hpp"
#include "check/judge/verdict.hpp"
#include "check/model/subject.hpp"

namespace plumbline::check {

/// A case with everything that is known about it.
struct Trial {
  Record in;
  Reply reply;
  Truth truth;
  Verdict verdict;
};

/// A reply that awaits its verdict. `is_external` is as in SubjectInfo.
struct Submission {
  const Target& target;
  const Record& in;
  const Truth& truth;
  const Reply& reply;
  bool is_external;
};

/// Compares the reply with the truth, then measures the invariants.
Verdict judge_reply(const Submission& submission, const Contract& contract);

/// Runs and judges one function of one subject, relations included. Safe to share among threads.
class Judge {
 public:
  Judge(Subject& subject, Target target, Contract contract = {})
      : subject_(subject), target_(std::move(target)), contract_(contract) {}

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const Contract& contract() const { return contract_; }
  [[nodiscard]] const SubjectInfo& subject() const { return subject_.info(); }

  [[nodiscard]] std::vector<Trial> try_all(std::vector<Record> inputs) const;
  [[nodiscard]] Trial try_one(Record in) const;

  /// For a reply that the subject gave elsewhere.
  [[nodiscard]] Trial judged(Record in, Reply reply) const;

  /// The trial's verdict, had `stable` allowed no excuse.
  [[nodiscard]] Verdict without_excuses(const Trial& trial) const;

  /// The same judge, for cases that are not the user's own.
  [[nodiscard]] Judge meeting_preconditions() const;

  /// The same judge, which asks no easy cases to tell whether a failure is only a convention.
  [[nodiscard]] Judge as_declared() const;

 private:
  /// Found at the first failure, and shared by the judge's copies.
  struct Undeclared {
    std::once_flag asked;
    Conventions conventions = 0;
  };

  [[nodiscard]] Record prepared(Record in) const;
  void judge_replies(std::span<Trial* const> trials) const;
  void blame_built_ins(std::span<Trial* const> trials) const;
  [[nodiscard]] bool accepts(const Trial& trial, const Reply& other) const;
  void blame_convention(Trial& trial) const;

  Subject& subject_;
  Target target_;
  Contract contract_;
  std::shared_ptr<Undeclared> undeclared_ = std::make_shared<Undeclared>();
};

}  // namespace plumbline::check
