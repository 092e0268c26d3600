// The audit of cases that are drawn from the regimes.
#include <algorithm>

#include "engine/audit.hpp"
#include "engine/run.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A record's cases are added to a shorter run only if there are at most this many times as many.
constexpr std::uint64_t longest_record = 3;

bool crashed_or_hung(const Trial& trial) {
  return trial.verdict.fault && trial.reply.status != Reply::Status::answered;
}

/// How the cases of one function are cut into batches.
struct Plan {
  Generator generator;
  std::vector<std::size_t> regimes;
  std::uint64_t seed, cases, batch;

  /// This shard's cases after the first batch, which may run in any order.
  Range rest;

  /// The batches in the `rest` of this plan and of all before it.
  std::uint64_t batches_so_far;

  /// Whether `run_first_batch` has run the rest too.
  bool in_order = false;

  [[nodiscard]] std::size_t regime_of(std::uint64_t index) const {
    return regimes[index % regimes.size()];
  }
  [[nodiscard]] Range batch_at(std::uint64_t first, std::uint64_t end) const {
    return {first, std::min(first + batch, end)};
  }
};

std::vector<Trial> try_batch(const FunctionRun& function, const Plan& plan, Range batch) {
  std::vector<Record> inputs;
  inputs.reserve(batch.end - batch.first);
  for (std::uint64_t index = batch.first; index < batch.end; ++index) {
    inputs.push_back(plan.generator.draw(plan.regime_of(index), plan.seed, index));
  }
  return function.judge.try_all(std::move(inputs));
}

/// `first` is the place in the run of the first of the trials.
void count_trials(Run& run, FunctionRun& function, const Plan& plan, std::span<Trial> trials,
                  std::uint64_t first, std::uint64_t total) {
  run.advance("checking cases", trials.size(), total, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      const std::size_t regime = plan.regime_of(first + i);
      const std::string_view origin = plan.generator.regimes()[regime];
      if (function.log && plan.generator.is_from_code(regime)) {
        function.log->leave_out(first + i);
      } else if (function.log) {
        function.log->add(trials[i], first + i, origin);
      }
      function.tally.add(std::move(trials[i]), regime, first + i, origin);
    }
  });
}

void run_batch(Run& run, FunctionRun& function, const Plan& plan, Range batch,
               std::uint64_t total) {
  std::vector<Trial> trials = try_batch(function, plan, batch);
  count_trials(run, function, plan, trials, batch.first, total);
}

/// A subject that keeps crashing is given up on. For that to happen at the same case on any number
/// of cores and shards, every shard tries the first batch. If the function crashes or hangs in it,
/// the first shard runs all its batches, in order. One that is given up on only later has no
/// repeatable counts.
void run_first_batch(Run& run, FunctionRun& function, Plan& plan, const AuditOptions& options,
                     std::uint64_t total) {
  const Range first_batch = plan.batch_at(0, plan.cases);
  std::vector<Trial> trials = try_batch(function, plan, first_batch);
  plan.in_order = std::ranges::any_of(trials, crashed_or_hung);

  if (!plan.in_order) {
    const Range own = run.shard().part_of(first_batch);
    count_trials(run, function, plan, std::span(trials).subspan(own.first, own.end - own.first),
                 own.first, total);
  } else if (run.shard().owns(0)) {
    count_trials(run, function, plan, trials, 0, total);
    for (std::uint64_t i = first_batch.end; i < plan.cases && !options.stopped(); i += plan.batch) {
      run_batch(run, function, plan, plan.batch_at(i, plan.cases), total);
    }
  }
}

/// The cases to draw for one function, and the record to compare them with, if any.
struct Request {
  TestedSubject tested;
  Target target;
  std::uint64_t seed, cases;
  const CaseRecord* before;
};

Generator generator_for(const TestedSubject& tested, const Target& target) {
  return {*target.op, target.type, tested.contract.for_type(target.type).world()};
}

/// Adds a function to the run for each request, in order, and judges its cases.
void run_drawn(Run& run, std::span<const Request> requests, const AuditOptions& options) {
  std::vector<Plan> plans;
  std::uint64_t total = 0;
  for (const Request& request : requests) {
    Generator generator = generator_for(request.tested, request.target);
    std::vector<std::size_t> regimes = options.selection.regimes_of(generator);
    const std::uint64_t cases = regimes.empty() ? 0 : request.cases;
    const std::uint64_t batch = batch_size / request.target.op->cost;
    const std::uint64_t before = plans.empty() ? 0 : plans.back().batches_so_far;

    const std::uint64_t first_batch = std::min(batch, cases);
    const Range rest = run.shard().part_of({first_batch, cases});

    FunctionRun& function =
        run.functions.emplace_back(request.tested, request.target, generator.regimes(), true);
    function.seed = request.seed;
    if (regimes.size() == generator.regimes().size()) {
      function.start_log(request.before, options);
    }
    plans.push_back({std::move(generator), std::move(regimes), request.seed, cases, batch, rest,
                     before + (rest.end - rest.first + batch - 1) / batch});
    total += cases / run.shard().count;
  }

  run.in_parallel(plans.size(), [&](std::uint64_t i) {
    run_first_batch(run, run.functions[i], plans[i], options, total);
  });
  run.in_parallel(plans.empty() ? 0 : plans.back().batches_so_far, [&](std::uint64_t batch) {
    const auto plan = std::partition_point(
        plans.begin(), plans.end(), [&](const Plan& p) { return p.batches_so_far <= batch; });
    const std::uint64_t before = plan == plans.begin() ? 0 : plan[-1].batches_so_far;
    if (!plan->in_order) {
      run_batch(run, run.functions[static_cast<std::size_t>(plan - plans.begin())], *plan,
                plan->batch_at(plan->rest.first + (batch - before) * plan->batch, plan->rest.end),
                total);
    }
  });
}

bool has_all_regimes(const TestedSubject& tested, const Target& target,
                     const Selection& selection) {
  const Generator generator = generator_for(tested, target);
  return selection.regimes_of(generator).size() == generator.regimes().size();
}

/// How many cases the record has that an update would replace, or 0.
std::uint64_t cases_to_keep(const TestedSubject& tested, const Target& target,
                            const AuditOptions& options) {
  const CaseRecord* record = options.keep_records && options.before != nullptr
                                 ? options.before->find(tested.subject->info().name, target, true)
                                 : nullptr;
  return record != nullptr && has_all_regimes(tested, target, options.selection)
             ? record->marks.size()
             : 0;
}

/// The cases of the function's record, if a run of `cases` cases is to be compared with it.
std::optional<Request> recorded_request(const TestedSubject& tested, const Target& target,
                                        std::uint64_t cases, const AuditOptions& options) {
  const CaseRecord* record = record_for(tested, target, true, options);
  if (record == nullptr || record->marks.size() > longest_record * cases ||
      !has_all_regimes(tested, target, options.selection)) {
    return std::nullopt;
  }
  return Request{tested, target, *record->seed, record->marks.size(), record};
}

void compare_drawn(std::span<const Request> requests, const AuditOptions& options,
                   std::vector<CaseChanges>& changes) {
  Run run(options);
  run_drawn(run, requests, options);
  run.add_changes(changes);
}

}  // namespace

Result audit(std::span<const TestedSubject> tested_subjects, const AuditOptions& options) {
  std::vector<Request> requests, of_records;
  bool lengthened = false;
  for_each_target(
      tested_subjects, options.selection, [&](const TestedSubject& tested, const Target& target) {
        const std::uint64_t asked = options.cases.value_or(
            default_count(*target.op, tested.contract.for_type(target.type)));
        const std::uint64_t cases = std::max(asked, cases_to_keep(tested, target, options));
        lengthened = lengthened || cases > asked;

        const std::optional<Request> recorded = recorded_request(tested, target, cases, options);
        const bool covered = recorded && recorded->seed == options.seed && recorded->cases <= cases;
        requests.push_back(
            {tested, target, options.seed, cases, covered ? recorded->before : nullptr});
        if (recorded && !covered) {
          of_records.push_back(*recorded);
        }
      });

  Run run(options);
  run_drawn(run, requests, options);
  Result result = run.finish(tested_subjects);
  compare_drawn(of_records, options, result.changes);
  if (lengthened) {
    result.notes.emplace_back(
        "More cases ran than were asked for, so that no record in the baseline gets shorter.");
  }
  return result;
}

std::vector<CaseChanges> compare_again(std::span<const TestedSubject> tested_subjects,
                                       std::span<const Row> rows, const AuditOptions& options) {
  std::vector<Request> requests;
  for (const Row& row : rows) {
    const auto tested = std::ranges::find_if(tested_subjects, [&](const TestedSubject& e) {
      return e.subject->info().name == row.subject && e.subject->offers(row.target);
    });
    if (tested == tested_subjects.end()) {
      continue;
    }
    if (const auto request = recorded_request({tested->subject, row.contract}, row.target,
                                              row.counts.cases(), options)) {
      requests.push_back(*request);
    }
  }

  std::vector<CaseChanges> changes;
  compare_drawn(requests, options, changes);
  return changes;
}

}  // namespace plumbline::engine
