// The audit of the user's own cases, which are read from a file a batch at a time.
#include <algorithm>
#include <set>

#include "engine/run.hpp"
#include "engine/stored_cases.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

std::uint64_t count_for(const FunctionRun& function, std::span<const StoredCase> cases) {
  return static_cast<std::uint64_t>(std::ranges::count_if(
      cases, [&](const auto& c) { return is_for(c.content.target, function.judge.target()); }));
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
      numbers += stored->content.in.numbers.size() * (1 + stored->neighbours.size());
      batch.push_back(std::move(*stored));
    }
  }
  return batch;
}

/// `first` is the place of the first of the cases in the whole run, and `log_place` its place among
/// this function's cases. A record uses the latter, so that it stays valid when cases of other
/// operations are added to the file.
void run_stored(Run& run, FunctionRun& function, std::span<const StoredCase> cases,
                std::uint64_t first, std::uint64_t log_place) {
  const Judge& judge = function.judge;
  std::vector<std::size_t> places;
  std::vector<std::uint64_t> log_places;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (!is_case_of(judge, cases[i])) {
      continue;
    }
    if (run.shard().owns(first + i)) {
      places.push_back(i);
      log_places.push_back(log_place);
    }
    ++log_place;
  }
  if (places.empty()) {
    return;
  }

  std::vector<StoredTrial> trials = try_stored(*function.subject, judge, cases, places);
  run.advance("checking cases", trials.size(), 0, [&] {
    for (std::size_t i = 0; i < trials.size(); ++i) {
      if (function.log) {
        function.log->add(trials[i].trial, log_places[i], cases[places[i]].origin);
      }
      count_stored(function.tally, cases[places[i]], std::move(trials[i]), first + places[i]);
    }
  });
}

/// A recorded subject's functions become known as its file is read.
void add_new_functions(Run& run, std::span<const TestedSubject> tested_subjects,
                       const AuditOptions& options) {
  for_each_target(
      tested_subjects, options.selection, [&](const TestedSubject& tested, const Target& target) {
        if (std::ranges::none_of(run.functions, [&](const FunctionRun& function) {
              return function.subject == tested.subject && function.judge.target() == target;
            })) {
          run.functions.emplace_back(tested, target, stored_regimes)
              .start_log(record_for(tested, target, false, options), options);
        }
      });
}

void run_stored_batch(Run& run, std::span<const StoredCase> batch, std::uint64_t first) {
  const std::uint64_t slices = (batch.size() + batch_size - 1) / batch_size;
  run.in_parallel(slices * run.functions.size(), [&](std::uint64_t task) {
    FunctionRun& function = run.functions[task / slices];
    const std::size_t start = task % slices * batch_size;
    run_stored(
        run, function, batch.subspan(start, std::min(batch_size, batch.size() - start)),
        first + start,
        function.log ? function.stored_cases_read + count_for(function, batch.first(start)) : 0);
  });
  for (FunctionRun& function : run.functions) {
    function.stored_cases_read += function.log ? count_for(function, batch) : 0;
  }
}

void note_missing_functions(std::span<const TestedSubject> tested_subjects, const Target& asked,
                            std::set<std::string>& notes) {
  for (const TestedSubject& tested : tested_subjects) {
    const SubjectInfo& info = tested.subject->info();
    if (function_for(info, asked) == nullptr) {
      notes.insert(info.name + " has no " + name_of(asked) + ", so those cases were not checked.");
    }
  }
}

}  // namespace

Result audit(std::span<const TestedSubject> tested_subjects, const CaseSource& source,
             const AuditOptions& options) {
  Run run(options);
  const bool recorded = std::ranges::any_of(
      tested_subjects, [](const TestedSubject& tested) { return tested.subject->info().recorded; });
  ExpectedAnswers expected_answers;
  std::set<std::string> notes;
  std::uint64_t first = 0;
  for (auto batch = read_batch(source, options.selection); !batch.empty();
       batch = read_batch(source, options.selection)) {
    add_new_functions(run, tested_subjects, options);
    run_stored_batch(run, batch, first);
    run.in_parallel(batch.size(), [&](std::uint64_t i) {
      if (batch[i].expected && !recorded && run.shard().owns(first + i)) {
        expected_answers.check(batch[i], first + i);
      }
    });

    for (const StoredCase& stored : batch) {
      note_missing_functions(tested_subjects, stored.content.target, notes);
    }
    first += batch.size();
  }

  Result result;
  expected_answers.add_findings(result);
  result.notes.assign(notes.begin(), notes.end());
  return run.finish(tested_subjects, std::move(result));
}

}  // namespace plumbline::engine
