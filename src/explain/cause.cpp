#include "explain/cause.hpp"

#include "explain/cure.hpp"
#include "explain/lost_digits.hpp"
#include "explain/more_cases.hpp"
#include "explain/wrong_code.hpp"

namespace plumbline::explain {
namespace {

using namespace check;

/// No further case of a finding is traced after this many steps. A wrong formula gets fewer, since
/// each of its cases is run many times.
constexpr std::size_t most_steps_of_rounding = 100'000;
constexpr std::size_t most_steps_of_a_formula = 10'000;

Cause no_cause(std::string why) { return {{}, {{{}, 0, {}, std::move(why)}}, {}}; }

enum class Diagnosis : std::uint8_t { not_reproduced, not_runnable, lost_digits, wrong_code };

Diagnosis diagnosis_of(const Rerun& rerun, const Trial& failure) {
  const Trial exact = rerun.repeated(failure, rerun.query(exact_build::Mode::exact));
  if (exact.reply.status != Reply::Status::answered) {
    return Diagnosis::not_runnable;
  }
  if (!rerun.reproduces(failure)) {
    return Diagnosis::not_reproduced;
  }
  return rerun.still_fails(failure, exact) ? Diagnosis::wrong_code : Diagnosis::lost_digits;
}

Cause why_not(Diagnosis diagnosis, const Rerun& rerun, const Trial& failure) {
  if (diagnosis == Diagnosis::not_reproduced) {
    return no_cause(
        "its source does not fail in this way when each operation is rounded by itself. The build "
        "may fuse operations, use fast-math or a less accurate math library, or be of other code. "
        "Or the code's behaviour is undefined, as when it reads an unset variable");
  }
  const Run run = rerun.run(rerun.query(exact_build::Mode::exact), failure.in);
  return no_cause(run.answered() || run.report.status == exact_build::Status::declined
                      ? "without rounding, it has no answer for this case"
                      : "it cannot be run exactly" + rerun.build().obstacle(run));
}

Cause of_lost_digits(const Rerun& rerun, std::span<const Trial* const> failures,
                     const Trial& shown) {
  Vote vote(rerun.build());
  LineSet feeding;
  std::size_t count = 0;
  for (std::size_t steps = 0; count < failures.size() && steps < most_steps_of_rounding; ++count) {
    LostDigits lost = lost_digits(rerun, *failures[count]);
    vote.add(std::move(lost.suspects), failures[count] == &shown);
    feeding.merge(lost.feeding);
    steps += lost.steps;
  }

  const std::vector<exact_run::SourceLine> leaders = vote.leaders();
  return {"rounding", vote.lines(),
          leaders.empty() ? ""
                          : cure_in_double(rerun, failures.first(count), leaders.front(), feeding)};
}

Cause of_wrong_code(const Rerun& rerun, std::span<const Trial* const> failures,
                    const Cases& cases) {
  const BranchOutcomes usual = outcomes_of(rerun, cases.ordinary);
  Vote vote(rerun.build());
  for (std::size_t i = 0, steps = 0; i < failures.size() && steps < most_steps_of_a_formula; ++i) {
    const Trace trace(rerun, failures[i]->in);
    vote.add(wrong_code(rerun, *failures[i], trace, usual), failures[i] == &cases.failing.front());
    steps += trace.steps().size();
  }
  return {vote.blames_a_threshold() ? "threshold" : "formula", vote.lines(), {}};
}

}  // namespace

Cause cause_of(const Finding& finding, const Judge& judge, exact_run::ExactBuild* exact_build) {
  const Trial& smallest = finding.smallest.trial;
  if (is_integer(finding.target.type)) {
    return no_cause("the exact run follows floating-point numbers only");
  }
  if (smallest.reply.status != Reply::Status::answered) {
    return no_cause("the function gave no answer to trace; replay the case under a debugger");
  }
  if (exact_build == nullptr) {
    return no_cause("the source of the exact run does not bind this function");
  }

  const Rerun rerun(judge, *exact_build);
  const Diagnosis diagnosis = diagnosis_of(rerun, smallest);
  if (diagnosis != Diagnosis::lost_digits && diagnosis != Diagnosis::wrong_code) {
    return why_not(diagnosis, rerun, smallest);
  }

  // One finding may have cases of both kinds. Those like the one that it shows have a vote.
  const Cases cases = cases_for(finding, judge);
  std::vector<const Trial*> alike;
  for (const Trial& failure : cases.failing) {
    if (alike.empty() || diagnosis_of(rerun, failure) == diagnosis) {
      alike.push_back(&failure);
    }
  }
  return diagnosis == Diagnosis::lost_digits ? of_lost_digits(rerun, alike, cases.failing.front())
                                             : of_wrong_code(rerun, alike, cases);
}

}  // namespace plumbline::explain
