// Holds a reply to its operation's invariants under `stable`.
//
// However ill-conditioned the case, a parameter may leave its range by only 64 ulps of 1, and a
// distance not at all. A universal invariant, such as unit length, gets at most 512 ulps.
#pragma once

#include <functional>

#include "check/judge/judge.hpp"

namespace plumbline::check {

class InvariantJudge {
 public:
  /// `right` is the truth, rounded.
  InvariantJudge(const Submission& submission, const Record& got, const Record& right,
                 Number tolerance)
      : submission_(submission), got_(got), right_(right), tolerance_(tolerance) {}

  /// Every invariant. One that is not universal may be `amplification` times as far off, but an
  /// equation must still hold to half its digits.
  [[nodiscard]] Verdict all(const std::function<Number()>& amplification) const;

  /// Every invariant, to `ulps` in place of the usual allowance.
  [[nodiscard]] Verdict within(Number ulps) const;

  /// The defining equations and what is universal. It is skipped if no equation applies.
  [[nodiscard]] Verdict equations() const;

 private:
  [[nodiscard]] Verdict measure(const Invariant& invariant, const Record& got,
                                const std::function<Number()>& amplification = {}) const;
  [[nodiscard]] Verdict to_half_its_digits(const Invariant& equation, Number most_ulps) const;
  [[nodiscard]] Verdict ranges() const;

  const Submission& submission_;
  const Record& got_;
  const Record& right_;
  Number tolerance_;
};

}  // namespace plumbline::check
