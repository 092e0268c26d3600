#include "engine/audit.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "engine/conventions.hpp"
#include "engine/cores.hpp"
#include "engine/own_cases.hpp"
#include "engine/settle.hpp"
#include "engine/shrink.hpp"
#include "engine/tally.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

/// Cases to a batch, at cost 1: enough to hide the lock and a round trip to another process.
constexpr std::uint64_t batch_size = 1024;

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

bool is_lost(const Trial& trial) {
  return trial.verdict.fault && trial.reply.status != Reply::Status::answered;
}

Row row_of(const Lane& lane) {
  Row row = lane.tally.row();
  row.contract = lane.judge.contract();
  if (row.counts[Outcome::failed] != 0 && !lane.tally.crashed_or_hung()) {
    row.convention = mismatched_convention(*lane.subject, row.target).value_or("");
  }
  return row;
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

/// Of those that the user named. A glob that fits several is content with one of them.
void note_operations_not_offered(std::span<const Entrant> entrants, const Selection& selection,
                                 std::vector<std::string>& notes) {
  for (const Entrant& entrant : entrants) {
    const SubjectInfo& subject = entrant.subject->info();
    for (const std::string& glob : selection.globs_without(subject.targets)) {
      notes.push_back(subject.name + " has no function for --op " + quote(glob) +
                      " in the types chosen, so that never ran.");
    }
  }
}

class Run {
 public:
  explicit Run(const AuditOptions& options)
      : options_(options), cores_(options.jobs, options.stopped) {}

  void in_parallel(std::uint64_t count, const std::function<void(std::uint64_t)>& task) {
    cores_.each(count, task);
  }

  /// Runs `record` alone, then reports progress.
  template <class Record>
  void advance(std::string_view step, std::uint64_t cases, std::uint64_t total,
               const Record& record) {
    const std::lock_guard lock(mutex_);
    record();
    options_.progress(step, done_ += cases, total);
  }

  [[nodiscard]] Shard shard() const { return options_.shard.value_or(Shard()); }

  /// Adds the lanes' rows and shrunk findings to `result`.
  Result finish(std::span<const Entrant> entrants, Result result = {}) {
    result.seed = options_.seed;
    note_operations_not_offered(entrants, options_.selection, result.notes);
    for (const Entrant& entrant : entrants) {
      result.subjects.push_back(entrant.subject->info());
    }
    for (const Lane& lane : lanes) {
      if (lane.tally.row().counts.cases() != 0) {
        result.rows.push_back(row_of(lane));
      }
      for (Finding& finding : lane.tally.findings()) {
        finding.replay = replay_arguments(lane.judge.subject(), lane.judge.contract());
        result.findings.push_back(std::move(finding));
      }
    }

    // A shard cannot know which finding a convention will leave, so it shrinks them all.
    if (!options_.shard) {
      fold_conventions(result);
    }
    shrink_all(result.findings);
    return options_.shard ? result : settled(std::move(result));
  }

  std::deque<Lane> lanes;

 private:
  void shrink_all(std::vector<Finding>& findings) {
    done_ = 0;
    in_parallel(findings.size(), [&](std::uint64_t i) {
      Finding& finding = findings[i];
      for (const Lane& lane : lanes) {
        const SubjectInfo& subject = lane.judge.subject();
        const bool stays =
            finding.replay.empty() || subject.recorded || finding.fault().check == drifted_check;
        if (!stays && subject.name == finding.subject && lane.judge.target() == finding.target) {
          finding.smallest.trial =
              shrink(lane.judge.meeting_preconditions(), finding.smallest.trial);
        }
      }
      advance("shrinking findings", 1, findings.size(), [] {});
    });
  }

  const AuditOptions& options_;
  Cores cores_;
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
  std::uint64_t seed, cases, batch;

  /// This shard's cases after the opening, which may run in any order.
  Range rest;

  /// The batches in the `rest` of this plan and of all before it.
  std::uint64_t batches_so_far;

  /// Whether the opening has dealt with the rest too.
  bool in_order = false;

  [[nodiscard]] std::size_t regime_of(std::uint64_t index) const {
    return regimes[index % regimes.size()];
  }
  [[nodiscard]] Range batch_at(std::uint64_t first, std::uint64_t end) const {
    return {first, std::min(first + batch, end)};
  }
};

std::vector<Trial> try_batch(const Lane& lane, const Plan& plan, Range batch) {
  std::vector<Record> inputs;
  inputs.reserve(batch.end - batch.first);
  for (std::uint64_t index = batch.first; index < batch.end; ++index) {
    inputs.push_back(plan.generator.draw(plan.regime_of(index), plan.seed, index));
  }
  return lane.judge.try_all(std::move(inputs));
}

/// `first` is the place in the run of the first of the trials.
void count_trials(Run& run, Lane& lane, const Plan& plan, std::span<Trial> trials,
                  std::uint64_t first, std::uint64_t total) {
  run.advance("checking cases", trials.size(), total, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const std::size_t regime = plan.regime_of(first + i);
      lane.tally.add(std::move(trials[i]), regime, first + i, plan.generator.regimes()[regime]);
    }
  });
}

void run_batch(Run& run, Lane& lane, const Plan& plan, Range batch, std::uint64_t total) {
  std::vector<Trial> trials = try_batch(lane, plan, batch);
  count_trials(run, lane, plan, trials, batch.first, total);
}

/// A subject that keeps crashing is given up on. For that to happen at the same case on any number
/// of cores and shards, every shard tries the first batch. If the function crashes or hangs in it,
/// the first shard runs all its batches, in order.
void run_opening(Run& run, Lane& lane, Plan& plan, const AuditOptions& options,
                 std::uint64_t total) {
  const Range opening = plan.batch_at(0, plan.cases);
  std::vector<Trial> trials = try_batch(lane, plan, opening);
  plan.in_order = std::any_of(trials.begin(), trials.end(), is_lost);

  if (!plan.in_order) {
    const Range own = run.shard().part_of(opening);
    count_trials(run, lane, plan, std::span(trials).subspan(own.first, own.end - own.first),
                 own.first, total);
  } else if (run.shard().owns(0)) {
    count_trials(run, lane, plan, trials, 0, total);
    for (std::uint64_t i = opening.end; i < plan.cases && !options.stopped(); i += plan.batch) {
      run_batch(run, lane, plan, plan.batch_at(i, plan.cases), total);
    }
  }
}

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
  const Judge& judge = lane.judge;
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (run.shard().owns(first + i) && is_for(cases[i].content.target, judge.target())) {
      places.push_back(i);
    }
  }
  if (places.empty()) {
    return;
  }

  std::vector<Trial> trials = try_stored(judge, cases, places);
  run.advance("checking cases", trials.size(), 0, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      count_stored(judge, lane.tally, cases[places[i]], std::move(trials[i]), first + places[i]);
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

    const std::uint64_t opening = std::min(batch, cases);
    const Range rest = run.shard().part_of({opening, cases});

    run.lanes.emplace_back(entrant, target, generator.regimes());
    plans.push_back({std::move(generator), std::move(regimes), options.seed, cases, batch, rest,
                     before + (rest.end - rest.first + batch - 1) / batch});
    total += cases / run.shard().count;
  });

  run.in_parallel(plans.size(), [&](std::uint64_t i) {
    run_opening(run, run.lanes[i], plans[i], options, total);
  });
  run.in_parallel(plans.empty() ? 0 : plans.back().batches_so_far, [&](std::uint64_t batch) {
    const auto plan = std::partition_point(
        plans.begin(), plans.end(), [&](const Plan& p) { return p.batches_so_far <= batch; });
    const std::uint64_t before = plan == plans.begin() ? 0 : plan[-1].batches_so_far;
    if (!plan->in_order) {
      run_batch(run, run.lanes[static_cast<std::size_t>(plan - plans.begin())], *plan,
                plan->batch_at(plan->rest.first + (batch - before) * plan->batch, plan->rest.end),
                total);
    }
  });
  return run.finish(entrants);
}

Result audit(std::span<const Entrant> entrants, const CaseSource& source,
             const AuditOptions& options) {
  Run run(options);
  for_each_target(entrants, options.selection, [&](const Entrant& entrant, const Target& target) {
    run.lanes.emplace_back(entrant, target, own_input);
  });

  const bool recorded = std::any_of(entrants.begin(), entrants.end(), [](const Entrant& entrant) {
    return entrant.subject->info().recorded;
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
      if (batch[i].expected && !recorded && run.shard().owns(first + i)) {
        expectations.check(batch[i], first + i);
      }
    });

    for (const StoredCase& stored : batch) {
      note_gaps(entrants, stored.content.target, notes);
    }
    first += batch.size();
  }

  Result result;
  expectations.add_findings(result);
  result.notes.assign(notes.begin(), notes.end());
  return run.finish(entrants, std::move(result));
}

}  // namespace plumbline::engine
