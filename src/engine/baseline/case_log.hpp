// Watches one function's cases during a run. It builds the function's record for a baseline, and
// counts how the cases differ from an earlier record.
#pragma once

#include "engine/tally.hpp"

namespace plumbline::engine {

/// As with a Tally, the outcome does not depend on the order of `add`.
class CaseLog {
 public:
  /// `before` may be null. It and the judge must outlive the log.
  CaseLog(const check::Judge& judge, const check::CaseRecord* before);

  /// `place` counts this function's cases, from 0.
  void add(const check::Trial& trial, std::uint64_t place, std::string_view origin);

  /// For a case that depends on the subject's code, and so may be another one in the next run.
  void leave_out(std::uint64_t place);

  /// Of the cases that were added. Its seed is left to the caller.
  [[nodiscard]] const check::CaseRecord& record() const { return now_; }

  /// Empty without a record to compare with.
  [[nodiscard]] std::optional<check::CaseChanges> changes() const;

 private:
  void set_mark(std::uint64_t place, check::CaseMark mark, char reply);
  void compare(const check::Trial& trial, std::uint64_t place, std::string_view origin);
  [[nodiscard]] bool is_regression(const check::Trial& trial, check::CaseMark was) const;

  const check::Judge& judge_;
  const check::CaseRecord* before_;
  check::CaseRecord now_;
  check::CaseChanges changes_;
  Tally regressions_;
};

}  // namespace plumbline::engine
