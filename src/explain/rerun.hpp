// Runs a failing case again in the exact build, in any mode, and has the finding's own judge decide
// on the new reply.
#pragma once

#include "check/judge/contract_rules.hpp"
#include "exact_run/running/exact_build.hpp"

namespace plumbline::explain {

using check::Number;
using check::Record;
using check::Trial;
using exact_run::Query;
using exact_run::Run;

/// Declined, unless the run has an answer that a subject could give.
check::Reply reply_of(const Run& run, const check::Operation& op);

class Rerun {
 public:
  Rerun(const check::Judge& judge, exact_run::ExactBuild& exact_build)
      : judge_(judge), build_(exact_build) {}

  [[nodiscard]] const check::Target& target() const { return judge_.target(); }
  [[nodiscard]] const check::Operation& op() const { return *target().op; }
  [[nodiscard]] exact_run::ExactBuild& build() const { return build_; }

  [[nodiscard]] Query query(exact_build::Mode mode) const {
    return {target(), sdk::function_part, mode};
  }
  [[nodiscard]] Run run(const Query& query, const Record& in) const {
    return build_.run_one(query, in);
  }

  /// The failure's case, had the function computed as the query says.
  [[nodiscard]] Trial repeated(const Trial& failure, const Query& query) const;

  /// Whether the source fails in the same way when each of its operations is rounded.
  [[nodiscard]] bool reproduces(const Trial& failure) const;

  /// Whether this reply, or that of this query, would have been right.
  [[nodiscard]] bool is_cured_by(const Trial& failure, Record reply,
                                 check::Excuses excuses = check::Excuses::allowed) const;
  [[nodiscard]] bool is_cured_by(const Trial& failure, const Query& query,
                                 check::Excuses excuses = check::Excuses::allowed) const;

  /// Whether a repeated case still has the failure's fault, or another that the same oracle finds.
  [[nodiscard]] bool still_fails(const Trial& failure, const Trial& repeated) const;

 private:
  [[nodiscard]] Trial judged(const Trial& failure, check::Reply reply) const;

  const check::Judge& judge_;
  exact_run::ExactBuild& build_;
};

}  // namespace plumbline::explain
