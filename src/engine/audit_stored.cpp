// The audit of the user's own cases.
#include <algorithm>
#include <set>

#include "engine/own_cases.hpp"
#include "engine/run.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::StoredCase;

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
      numbers += stored->content.in.numbers.size() * (1 + stored->neighbours.size());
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
