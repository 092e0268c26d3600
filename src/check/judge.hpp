// Judges replies against the oracle.
#pragma once

#include "check/subject.hpp"
#include "check/verdict.hpp"

namespace plumbline::check {

/// A case with everything that is known about it.
struct Trial {
  Record in;
  Reply reply;
  Truth truth;
  Verdict verdict;
};

/// Compares a reply with the truth, then measures the invariants. `terse` is as in SubjectInfo.
Verdict judge_reply(const Target& target, const Record& in, const Truth& truth, const Reply& reply,
                    bool terse);

/// Runs and judges one function of one subject, relations included. Safe to share among threads.
class Judge {
 public:
  Judge(Subject& subject, Target target) : subject_(subject), target_(std::move(target)) {}

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const SubjectInfo& subject() const { return subject_.info(); }

  [[nodiscard]] std::vector<Trial> try_all(std::vector<Record> inputs) const;
  [[nodiscard]] Trial try_one(Record in) const;

 private:
  void check_relations(Trial& trial) const;

  Subject& subject_;
  Target target_;
};

}  // namespace plumbline::check
