#include "engine/audit.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "engine/conventions.hpp"
#include "engine/coverage.hpp"
#include "engine/shrink.hpp"
#include "engine/tally.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

/// Cases to a batch, at cost 1: enough to hide the lock and a round trip to another process.
constexpr std::uint64_t batch_size = 1024;

constexpr std::array<std::string_view, 1> own_input{"input"};

/// One function of one subject.
struct Lane {
  Lane(const Entrant& entrant, const Target& target, Names regimes)
      : judge(*entrant.subject, target, entrant.contract.for_type(target.type)),
        tally(entrant.subject->info().name, target, regimes),
        subject(entrant.subject) {}

  Judge judge;
  Tally tally;
  Subject* subject;
};

/// One line about a convention says more than all the findings that it causes.
void blame_convention(const Lane& lane, std::vector<Finding>& findings) {
  const auto answered = [](const Finding& f) {
    return f.smallest.trial.reply.status == Reply::Status::answered;
  };
  if (findings.empty() || !std::all_of(findings.begin(), findings.end(), answered)) {
    return;
  }

  if (const auto convention = mismatched_convention(*lane.subject, lane.judge.target())) {
    Finding finding =
        *std::max_element(findings.begin(), findings.end(),
                          [](const Finding& a, const Finding& b) { return a.count < b.count; });
    finding.count = lane.tally.row().counts[Outcome::failed];
    finding.convention = *convention;
    findings = {std::move(finding)};
  }
}

/// What needs no numbers to be wrong comes first, and then the larger error in world units.
bool graver(const Finding& a, const Finding& b) {
  const auto rank = [](const Finding& finding) {
    constexpr std::array order{FaultClass::crash, FaultClass::hang, FaultClass::non_finite,
                               FaultClass::boundary, FaultClass::wrong_decision};
    return std::pair(
        std::find(order.begin(), order.end(), finding.fault().fault_class) - order.begin(),
        -finding.worst.trial.verdict.error.absolute);
  };
  return rank(a) < rank(b);
}

/// By subject, then in the order of the catalog.
template <class Visit>
void for_each_target(std::span<const Entrant> entrants, const Selection& selection,
                     const Visit& visit) {
  for (const Entrant& entrant : entrants) {
    std::vector<Target> targets = entrant.subject->info().targets;
    std::sort(targets.begin(), targets.end(), [](const Target& a, const Target& b) {
      return std::tie(a.op, a.function, a.type) < std::tie(b.op, b.function, b.type);
    });
    for (const Target& target : targets) {
      if (selection.includes(*target.op, target.type)) {
        visit(entrant, target);
      }
    }
  }
}

class Run {
 public:
  explicit Run(const AuditOptions& options)
      : options_(options),
        arena_(std::min(options.jobs > 0 ? options.jobs : INT32_MAX,
                        tbb::info::default_concurrency())) {}

  template <class Body>
  void in_parallel(std::uint64_t count, const Body& body) {
    arena_.execute(
        [&] { tbb::parallel_for(std::uint64_t{0}, count, body, tbb::simple_partitioner()); });
  }

  /// Runs `record` alone, then reports progress.
  template <class Record>
  void advance(std::string_view step, std::uint64_t cases, std::uint64_t total,
               const Record& record) {
    const std::lock_guard lock(mutex_);
    record();
    options_.progress(step, done_ += cases, total);
  }

  Result finish(std::span<const Entrant> entrants) {
    Result result{options_.seed, {}, {}, {}};
    std::vector<const Judge*> judges;
    for (const Lane& lane : lanes) {
      if (lane.tally.row().counts.cases() != 0) {
        result.rows.push_back(lane.tally.row());
        result.rows.back().contract = lane.judge.contract();
      }
      std::vector<Finding> findings = lane.tally.findings();
      blame_convention(lane, findings);
      for (Finding& finding : findings) {
        finding.replay = replay_arguments(lane.judge.subject(), lane.judge.contract());
        result.findings.push_back(std::move(finding));
        judges.push_back(&lane.judge);
      }
    }

    done_ = 0;
    in_parallel(judges.size(), [&](std::uint64_t i) {
      Finding& finding = result.findings[i];
      Trial& smallest = finding.smallest.trial;
      smallest = shrink(*judges[i], smallest);
      if (!finding.convention.empty()) {
        smallest.verdict.fault = {"convention", FaultClass::invariant,
                                  std::string(finding.convention)};
      }
      advance("shrinking findings", 1, judges.size(), [] {});
    });

    std::stable_sort(result.findings.begin(), result.findings.end(), graver);
    for (const Entrant& entrant : entrants) {
      const std::vector<std::string> gaps = gaps_of(entrant.subject->info(), result.rows);
      result.notes.insert(result.notes.end(), gaps.begin(), gaps.end());
    }
    return result;
  }

  std::deque<Lane> lanes;

 private:
  const AuditOptions& options_;
  tbb::task_arena arena_;
  std::mutex mutex_;
  std::uint64_t done_ = 0;
};

/// Under `stable` a doubtful case costs the oracle two calls for each of its numbers.
std::uint64_t default_count(const Operation& op, const Contract& contract) {
  return default_cases / op.cost / (contract.standard == Standard::stable ? 3 : 1);
}

struct Plan {
  Generator generator;
  std::vector<std::size_t> regimes;
  std::uint64_t cases, batch;

  /// The batches of this plan and all before it.
  std::uint64_t batches_so_far;
};

void run_batch(Run& run, Lane& lane, const Plan& plan, std::uint64_t first, std::uint64_t seed,
               std::uint64_t total) {
  const auto regime_of = [&](std::uint64_t index) {
    return plan.regimes[index % plan.regimes.size()];
  };

  std::vector<Record> inputs;
  for (std::uint64_t index = first; index < std::min(first + plan.batch, plan.cases); ++index) {
    inputs.push_back(plan.generator.draw(regime_of(index), seed, index));
  }

  std::vector<Trial> trials = lane.judge.try_all(std::move(inputs));
  run.advance("checking cases", trials.size(), total, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const std::size_t regime = regime_of(first + i);
      lane.tally.add(std::move(trials[i]), regime, first + i, plan.generator.regimes()[regime]);
    }
  });
}

/// Judges the users' own `out` values as if they were a subject's replies.
class Expectations {
 public:
  void check(const StoredCase& stored, std::uint64_t order) {
    const Target target{stored.content.target.op, stored.content.target.type, {}};
    const Record& in = stored.content.in;
    const Truth truth = target.op->truth(target.type, in);
    const Reply reply{Reply::Status::answered, *stored.expected, {}};
    const Verdict verdict = judge_reply({target, in, truth, reply, true}, {});

    const std::lock_guard lock(mutex_);
    Tally& tally =
        tallies_
            .try_emplace({target.op, target.type}, std::string(expected_answers), target, own_input)
            .first->second;
    tally.add({in, reply, truth, verdict}, 0, order, stored.origin);
  }

  void add_findings(Result& result) const {
    for (const auto& entry : tallies_) {
      for (Finding& finding : entry.second.findings()) {
        result.findings.push_back(std::move(finding));
      }
    }
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<const Operation*, Type>, Tally> tallies_;
};

/// Stops early on large cases, so that a batch's memory is bounded too.
std::vector<StoredCase> read_batch(const CaseSource& source, const Selection& selection) {
  std::vector<StoredCase> batch;
  for (std::size_t numbers = 0; numbers < 128 * batch_size && batch.size() < 8 * batch_size;) {
    std::optional<StoredCase> stored = source();
    if (!stored) {
      break;
    }
    if (selection.includes(*stored->content.target.op, stored->content.target.type)) {
      numbers += stored->content.in.numbers.size();
      batch.push_back(std::move(*stored));
    }
  }
  return batch;
}

/// `first` is the place in the run of the first of the cases.
void run_stored(Run& run, Lane& lane, std::span<const StoredCase> cases, std::uint64_t first) {
  std::vector<std::size_t> places;
  std::vector<Record> inputs;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (is_for(cases[i].content.target, lane.judge.target())) {
      places.push_back(i);
      inputs.push_back(cases[i].content.in);
    }
  }
  if (inputs.empty()) {
    return;
  }

  std::vector<Trial> trials = lane.judge.try_all(std::move(inputs));
  run.advance("checking cases", trials.size(), 0, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      lane.tally.add(std::move(trials[i]), 0, first + places[i], cases[places[i]].origin);
    }
  });
}

void note_gaps(std::span<const Entrant> entrants, const Target& asked,
               std::set<std::string>& notes) {
  for (const Entrant& entrant : entrants) {
    const SubjectInfo& info = entrant.subject->info();
    if (std::none_of(info.targets.begin(), info.targets.end(),
                     [&](const Target& offered) { return is_for(asked, offered); })) {
      notes.insert(info.name + " has no " + name_of(asked) + ", so those cases were not checked.");
    }
  }
}

}  // namespace

Result audit(std::span<const Entrant> entrants, const AuditOptions& options) {
  Run run(options);
  std::vector<Plan> plans;
  std::uint64_t total = 0;

  for_each_target(entrants, options.selection, [&](const Entrant& entrant, const Target& target) {
    const Contract contract = entrant.contract.for_type(target.type);
    Generator generator(*target.op, target.type, contract.world());
    std::vector<std::size_t> regimes = options.selection.regimes_of(generator);
    const std::uint64_t cases =
        regimes.empty() ? 0 : options.cases.value_or(default_count(*target.op, contract));
    const std::uint64_t batch = batch_size / target.op->cost;
    const std::uint64_t before = plans.empty() ? 0 : plans.back().batches_so_far;

    run.lanes.emplace_back(entrant, target, generator.regimes());
    plans.push_back({std::move(generator), std::move(regimes), cases, batch,
                     before + (cases + batch - 1) / batch});
    total += cases;
  });

  run.in_parallel(plans.empty() ? 0 : plans.back().batches_so_far, [&](std::uint64_t batch) {
    const auto plan = std::partition_point(
        plans.begin(), plans.end(), [&](const Plan& p) { return p.batches_so_far <= batch; });
    const std::uint64_t first =
        (batch - (plan == plans.begin() ? 0 : plan[-1].batches_so_far)) * plan->batch;
    run_batch(run, run.lanes[static_cast<std::size_t>(plan - plans.begin())], *plan, first,
              options.seed, total);
  });
  return run.finish(entrants);
}

Result audit(std::span<const Entrant> entrants, const CaseSource& source,
             const AuditOptions& options) {
  Run run(options);
  for_each_target(entrants, options.selection, [&](const Entrant& entrant, const Target& target) {
    run.lanes.emplace_back(entrant, target, own_input);
  });

  Expectations expectations;
  std::set<std::string> notes;
  std::uint64_t first = 0;
  for (auto batch = read_batch(source, options.selection); !batch.empty();
       batch = read_batch(source, options.selection)) {
    const std::uint64_t slices = (batch.size() + batch_size - 1) / batch_size;
    run.in_parallel(slices * run.lanes.size(), [&](std::uint64_t task) {
      const std::size_t start = task % slices * batch_size;
      const auto slice =
          std::span(batch).subspan(start, std::min(batch_size, batch.size() - start));
      run_stored(run, run.lanes[task / slices], slice, first + start);
    });
    run.in_parallel(batch.size(), [&](std::uint64_t i) {
      if (batch[i].expected) {
        expectations.check(batch[i], first + i);
      }
    });

    for (const StoredCase& stored : batch) {
      note_gaps(entrants, stored.content.target, notes);
    }
    first += batch.size();
  }

  Result result = run.finish(entrants);
  expectations.add_findings(result);
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  return result;
}

}  // namespace plumbline::engine
