#include "engine/audit.hpp"

#include <algorithm>
#include <deque>
#include <mutex>
#include <set>

#include "engine/case_log.hpp"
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

  /// `before` may be null.
  void start_log(const CaseRecord* before, const AuditOptions& options) {
    if (before != nullptr || options.keep_records) {
      log.emplace(judge, before);
    }
  }

  Judge judge;
  Tally tally;
  Subject* subject;
  std::optional<CaseLog> log;

  /// Empty for the user's own cases, of which this many were for the function in earlier batches.
  std::optional<std::uint64_t> seed;
  std::uint64_t own_cases_read = 0;
};

/// Null unless there is a record with cases, and they were judged as they would be now.
const CaseRecord* record_for(const Entrant& entrant, const Target& target, bool drawn,
                             const AuditOptions& options) {
  const CaseRecord* record =
      options.before == nullptr ? nullptr
                                : options.before->find(entrant.subject->info().name, target, drawn);
  const bool usable = record != nullptr && !record->marks.empty() &&
                      record->terms == judging_terms(entrant.contract.for_type(target.type));
  return usable ? record : nullptr;
}

/// A function that crashes or hangs may be given up on at any case, so its record has none.
CaseRecord record_of(const Lane& lane) {
  CaseRecord record = lane.tally.crashed_or_hung() ? CaseRecord() : lane.log->record();
  record.seed = lane.seed;
  return record;
}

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
      return std::tie(a.op->place, a.function, a.type) < std::tie(b.op->place, b.function, b.type);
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

  void add_changes(std::vector<CaseChanges>& all) const {
    for (const Lane& lane : lanes) {
      if (std::optional<CaseChanges> changes = lane.log ? lane.log->changes() : std::nullopt) {
        all.push_back(std::move(*changes));
      }
    }
  }

  /// Adds the lanes' rows and shrunk findings to `result`.
  Result finish(std::span<const Entrant> entrants, Result result = {}) {
    result.seed = options_.seed;
    add_changes(result.changes);
    note_operations_not_offered(entrants, options_.selection, result.notes);
    for (const Entrant& entrant : entrants) {
      result.subjects.push_back(entrant.subject->info());
    }
    for (const Lane& lane : lanes) {
      if (lane.tally.row().counts.cases() != 0) {
        result.rows.push_back(row_of(lane));
        if (options_.keep_records && lane.log) {
          result.rows.back().record = record_of(lane);
        }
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
      const std::string_view origin = plan.generator.regimes()[regime];
      if (lane.log) {
        lane.log->add(trials[i], first + i, origin);
      }
      lane.tally.add(std::move(trials[i]), regime, first + i, origin);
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

/// The cases to draw for one function, and the record to compare them with, if any.
struct Request {
  Entrant entrant;
  Target target;
  std::uint64_t seed, cases;
  const CaseRecord* before;
};

Generator generator_for(const Entrant& entrant, const Target& target) {
  return {*target.op, target.type, entrant.contract.for_type(target.type).world()};
}

/// Gives each request a lane, in order, and judges its cases.
void run_drawn(Run& run, std::span<const Request> requests, const AuditOptions& options) {
  std::vector<Plan> plans;
  std::uint64_t total = 0;
  for (const Request& request : requests) {
    Generator generator = generator_for(request.entrant, request.target);
    std::vector<std::size_t> regimes = options.selection.regimes_of(generator);
    const std::uint64_t cases = regimes.empty() ? 0 : request.cases;
    const std::uint64_t batch = batch_size / request.target.op->cost;
    const std::uint64_t before = plans.empty() ? 0 : plans.back().batches_so_far;

    const std::uint64_t opening = std::min(batch, cases);
    const Range rest = run.shard().part_of({opening, cases});

    Lane& lane = run.lanes.emplace_back(request.entrant, request.target, generator.regimes());
    lane.seed = request.seed;
    if (regimes.size() == generator.regimes().size()) {
      lane.start_log(request.before, options);
    }
    plans.push_back({std::move(generator), std::move(regimes), request.seed, cases, batch, rest,
                     before + (rest.end - rest.first + batch - 1) / batch});
    total += cases / run.shard().count;
  }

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
}

/// The cases of the function's record, if a run of `cases` cases is to be compared with it.
std::optional<Request> recorded_request(const Entrant& entrant, const Target& target,
                                        std::uint64_t cases, const AuditOptions& options) {
  const CaseRecord* record = record_for(entrant, target, true, options);
  if (record == nullptr || record->marks.size() > cases) {
    return std::nullopt;
  }
  const Generator generator = generator_for(entrant, target);
  if (options.selection.regimes_of(generator).size() != generator.regimes().size()) {
    return std::nullopt;
  }
  return Request{entrant, target, *record->seed, record->marks.size(), record};
}

void compare_drawn(std::span<const Request> requests, const AuditOptions& options,
                   std::vector<CaseChanges>& changes) {
  Run run(options);
  run_drawn(run, requests, options);
  run.add_changes(changes);
}

std::uint64_t count_for(const Lane& lane, std::span<const StoredCase> cases) {
  return static_cast<std::uint64_t>(std::count_if(cases.begin(), cases.end(), [&](const auto& c) {
    return is_for(c.content.target, lane.judge.target());
  }));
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

/// `first` is the place of the first of the cases in the run. A log goes by `own_place`, the place
/// among the function's own cases, so that those of other operations may come and go.
void run_stored(Run& run, Lane& lane, std::span<const StoredCase> cases, std::uint64_t first,
                std::uint64_t own_place) {
  const Judge& judge = lane.judge;
  std::vector<std::size_t> places;
  std::vector<std::uint64_t> own_places;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!is_case_of(judge, cases[i])) {
      continue;
    }
    if (run.shard().owns(first + i)) {
      places.push_back(i);
      own_places.push_back(own_place);
    }
    ++own_place;
  }
  if (places.empty()) {
    return;
  }

  std::vector<StoredTrial> trials = try_stored(*lane.subject, judge, cases, places);
  run.advance("checking cases", trials.size(), 0, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      if (lane.log) {
        lane.log->add(trials[i].trial, own_places[i], cases[places[i]].origin);
      }
      count_stored(lane.tally, cases[places[i]], std::move(trials[i]), first + places[i]);
    }
  });
}

/// A recorded subject's functions become known as its file is read.
void add_new_lanes(Run& run, std::span<const Entrant> entrants, const AuditOptions& options) {
  for_each_target(entrants, options.selection, [&](const Entrant& entrant, const Target& target) {
    if (std::none_of(run.lanes.begin(), run.lanes.end(), [&](const Lane& lane) {
          return lane.subject == entrant.subject && lane.judge.target() == target;
        })) {
      run.lanes.emplace_back(entrant, target, own_input)
          .start_log(record_for(entrant, target, false, options), options);
    }
  });
}

void run_stored_batch(Run& run, std::span<const StoredCase> batch, std::uint64_t first) {
  const std::uint64_t slices = (batch.size() + batch_size - 1) / batch_size;
  run.in_parallel(slices * run.lanes.size(), [&](std::uint64_t task) {
    Lane& lane = run.lanes[task / slices];
    const std::size_t start = task % slices * batch_size;
    run_stored(run, lane, batch.subspan(start, std::min(batch_size, batch.size() - start)),
               first + start,
               lane.log ? lane.own_cases_read + count_for(lane, batch.first(start)) : 0);
  });
  for (Lane& lane : run.lanes) {
    lane.own_cases_read += lane.log ? count_for(lane, batch) : 0;
  }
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
  std::vector<Request> requests, of_other_seeds;
  for_each_target(entrants, options.selection, [&](const Entrant& entrant, const Target& target) {
    const std::uint64_t cases =
        options.cases.value_or(default_count(*target.op, entrant.contract.for_type(target.type)));
    const std::optional<Request> recorded = recorded_request(entrant, target, cases, options);
    const bool same_seed = recorded && recorded->seed == options.seed;
    requests.push_back(
        {entrant, target, options.seed, cases, same_seed ? recorded->before : nullptr});
    if (recorded && !same_seed) {
      of_other_seeds.push_back(*recorded);
    }
  });

  Run run(options);
  run_drawn(run, requests, options);
  Result result = run.finish(entrants);
  compare_drawn(of_other_seeds, options, result.changes);
  return result;
}

std::vector<CaseChanges> compare_again(std::span<const Entrant> entrants, std::span<const Row> rows,
                                       const AuditOptions& options) {
  std::vector<Request> requests;
  for (const Row& row : rows) {
    const auto entrant = std::find_if(entrants.begin(), entrants.end(), [&](const Entrant& e) {
      return e.subject->info().name == row.subject && e.subject->offers(row.target);
    });
    if (entrant == entrants.end()) {
      continue;
    }
    if (const auto request = recorded_request({entrant->subject, row.contract}, row.target,
                                              row.counts.cases(), options)) {
      requests.push_back(*request);
    }
  }

  std::vector<CaseChanges> changes;
  compare_drawn(requests, options, changes);
  return changes;
}

Result audit(std::span<const Entrant> entrants, const CaseSource& source,
             const AuditOptions& options) {
  Run run(options);
  const bool recorded = std::any_of(entrants.begin(), entrants.end(), [](const Entrant& entrant) {
    return entrant.subject->info().recorded;
  });
  Expectations expectations;
  std::set<std::string> notes;
  std::uint64_t first = 0;
  for (auto batch = read_batch(source, options.selection); !batch.empty();
       batch = read_batch(source, options.selection)) {
    add_new_lanes(run, entrants, options);
    run_stored_batch(run, batch, first);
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
