#include "exact_run/ensures.hpp"

#include <cmath>

#include "check/judge/sensitivity.hpp"

namespace plumbline::exact_run {
namespace {

using namespace check;

/// The sum of what one-ulp moves of the case, or of the reply, do to the residual; or enough of
/// that sum to allow it.
Number change_of_residual(const Code& code, const Query& query, const Hearing& hearing,
                          const Truth& residual, bool of_reply) {
  const Record& in = hearing.in;
  const Record& reply = hearing.reply.out;
  const auto answers = [&](std::span<const Record> moved) {
    const std::vector<Record> kept(moved.size(), of_reply ? in : reply);
    std::vector<Truth> truths;
    for (Run& run :
         of_reply ? code.twin->run(query, kept, moved) : code.twin->run(query, moved, kept)) {
      truths.push_back(truth_of(std::move(run)));
    }
    return truths;
  };

  const Field output{"residual", Role::parameter, true, 0, {}};
  const OtherOracle oracle(
      operation_with({}, {}, of_reply ? code.op().outputs : code.op().inputs, {output}),
      code.target.type, answers);
  const Sensitivity sensitivity(oracle.target(), of_reply ? reply : in, residual);
  const std::vector<Group> groups{{0, Quantity::parameter, {0}}};
  const Number least = sensitivity.least_changes(groups).front();
  return residual.out.numbers.front().nearest <= allowance * least
             ? least
             : sensitivity.changes(groups).sums.front();
}

}  // namespace

Verdict judge_ensure(const Code& code, std::size_t place, const Hearing& hearing,
                     const Run& residual, Number tolerance) {
  if (!residual.answered() || std::isnan(residual.out.numbers.front().nearest)) {
    Verdict verdict = with_outcome(Outcome::skipped);
    verdict.skip = Skip::no_oracle;
    return verdict;
  }

  const auto& [name, is_bool] = code.conditions.ensures[place];
  const Number excess =
      std::min(residual.out.numbers.front().nearest, largest_of(code.target.type));
  if (excess <= (is_bool ? 0 : tolerance)) {
    return {};
  }

  const std::string complaint = "does not meet " + quote(name);
  if (is_bool || std::isinf(residual.out.numbers.front().nearest)) {
    return failed(hearing, name, FaultClass::invariant, complaint);
  }

  const Truth truth{valid_input, residual.out};
  const Query query = ensure_query(code, place);
  Number ulp =
      ulp_of(code.target.type, excess) + change_of_residual(code, query, hearing, truth, false);
  if (excess > allowance * ulp) {
    ulp += change_of_residual(code, query, hearing, truth, true);
  }

  const Error error{excess / ulp, excess};
  return error.ulps <= allowance ? Verdict{Outcome::passed, error, std::nullopt}
                                 : failed(hearing, name, FaultClass::invariant, complaint, error);
}

}  // namespace plumbline::exact_run
