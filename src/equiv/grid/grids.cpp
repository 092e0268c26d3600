// Runs every input of each function's sets, in chunks that are dealt to the cores and the shards.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <mutex>

#include "engine/cores.hpp"
#include "equiv/grid/grouper.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;

/// The inputs that are asked at once: enough to hide a round trip, and few enough for the cache.
constexpr std::uint64_t block_size = 4096;

/// A chunk is what a core or a shard takes. Its size depends on the set alone, and so do the
/// cases that the oracle sees.
constexpr std::uint64_t largest_chunk = 1 << 20;
constexpr std::uint64_t fewest_chunks = 64;

/// Sets differ widely in their cost for a case. Taking them by turns makes the time so far a
/// fair guide to the time left.
constexpr std::uint64_t turns = 256;

/// Unless --op names it, an operation with no fast reference gets at most this many inputs a set.
constexpr Number most_by_oracle = 1 << 14;

/// With more, even two values an axis are too many.
constexpr std::size_t most_grid_coordinates = 20;

/// One function's counts over all its sets. Two integer versions may share one float version.
struct FunctionTally {
  explicit FunctionTally(const Function& of)
      : function(of), tally(of.owner(), of.target, set_names()) {}

  Function function;
  engine::Tally tally;

  /// After too many crashes or hangs, the run gives up on a subject. So once it has had one, its
  /// chunks go in order, and that happens at the same case on any number of cores.
  std::atomic<bool> has_crashed = false;
  std::atomic<bool> given_up = false;
};

/// A function, and the set as its type receives it.
struct SetVersion {
  FunctionTally* totals;
  InputSet input_set;
};

/// The work on one set for one integer function. The float version, if any, is the second.
struct SetTask {
  std::vector<SetVersion> versions;
  Coverage* coverage;
  std::uint64_t row_size, rows, chunk_rows;

  /// This shard has the chunks first_chunk + k * shards, for k below `chunks`.
  std::uint64_t first_chunk = 0;
  std::uint64_t chunks = 0;

  [[nodiscard]] Rows chunk(std::uint64_t k, std::uint64_t shards) const {
    const std::uint64_t first = (first_chunk + k * shards) * chunk_rows;
    return {first, std::min(chunk_rows, rows - first)};
  }

  [[nodiscard]] bool any(const std::atomic<bool> FunctionTally::*state) const {
    return std::any_of(versions.begin(), versions.end(),
                       [&](const SetVersion& version) { return (version.totals->*state).load(); });
  }
};

std::uint64_t side_for(const Operation& op, const Options& options) {
  const bool is_fast = has_fast_reference(op);
  if (!options.limits_slow_grids || (is_fast && coordinates_of(op) <= 8)) {
    return options.side;
  }

  const Number most = is_fast ? std::pow(static_cast<Number>(options.side), 8) : most_by_oracle;
  std::uint64_t side = 2;
  while (side < options.side && is_countable(side + 1, op) && *size_of(side + 1, op) <= most) {
    ++side;
  }
  return side;
}

class Grids {
 public:
  Grids(Subjects subjects, const Options& options)
      : options_(options),
        shard_(options.run.shard.value_or(engine::Shard())),
        cores_(options.run.jobs, options.run.stopped) {
    const std::vector<Function> functions = chosen_functions(subjects, options, run_.result.notes);
    run_.summaries.reserve(functions.size());
    for (const Function& function : functions) {
      plan(function);
    }
  }

  void check() {
    std::vector<const SetTask*> ours;
    for (const SetTask& task : tasks_) {
      if (dynamic_cast<const Sweepable*>(task.versions[0].totals->function.subject) != nullptr) {
        ours.push_back(&task);
      } else {
        check_in_child(task);
      }
    }

    for (std::uint64_t turn = 0; turn < turns; ++turn) {
      cores_.each(ours.size(), [&](std::uint64_t i) {
        cores_.each((ours[i]->chunks + turns - 1 - turn) / turns,
                    [&](std::uint64_t k) { check_chunk(*ours[i], turn + k * turns); });
      });
    }
  }

  Run finish() {
    for (const FunctionTally& totals : tallies_) {
      const Function& function = totals.function;
      const Number step = options_.scale.step_in(function.target.type);
      std::vector<Finding> findings = totals.tally.findings();
      cores_.each(findings.size(), [&](std::uint64_t i) {
        Trial& smallest = findings[i].smallest.trial;
        smallest = shrunk(function, smallest, step, largest_coordinate(smallest.in.numbers));
      });
      add_to_result(function, totals.tally.row(), std::move(findings), run_.result);
    }
    return std::move(run_);
  }

 private:
  FunctionTally* tally_of(const Function& function) {
    for (FunctionTally& totals : tallies_) {
      if (totals.function.subject == function.subject &&
          totals.function.target == function.target) {
        return &totals;
      }
    }
    return &tallies_.emplace_back(function);
  }

  void plan(const Function& function) {
    const Operation& op = *function.target.op;
    if (coordinates_of(op) > most_grid_coordinates) {
      return run_.result.notes.push_back(
          function.owner() + " " + name_of(function.target) +
          " has too many coordinates for a grid. Use --prove or --find-range.");
    }

    const std::vector<InputSet> input_sets =
        sets_of(function.target, side_for(op, options_), options_.scale, options_.against);

    run_.summaries.push_back({function.owner(), function.target, options_.scale, options_.against});
    std::vector<Coverage>& sets = run_.summaries.back().sets;
    sets.reserve(input_sets.size());

    for (const InputSet& input_set : input_sets) {
      sets.push_back({input_set.name, input_set.values});
      const std::uint64_t size = *size_of(input_set.values.size(), op);
      const std::uint64_t row_size = row_size_of(input_set.values.size(), op);
      const std::uint64_t chunk = std::clamp(size / fewest_chunks, block_size, largest_chunk);

      SetTask task{{{tally_of(function), input_set}},
                   &sets.back(),
                   row_size,
                   size / row_size,
                   std::max<std::uint64_t>(chunk / row_size, 1)};
      if (const auto type = options_.against) {
        task.versions.push_back({tally_of(function.in(*type)), converted(input_set, *type)});
      }
      deal(task);
      tasks_.push_back(std::move(task));
    }
  }

  /// The chunks of all sets are dealt to the shards in turn.
  void deal(SetTask& task) {
    const std::uint64_t all = (task.rows + task.chunk_rows - 1) / task.chunk_rows;
    task.first_chunk = (shard_.index - 1 + shard_.count - dealt_ % shard_.count) % shard_.count;
    task.chunks = (all + shard_.count - 1 - task.first_chunk) / shard_.count;
    dealt_ += all;

    if (task.chunks != 0) {
      const Rows last = task.chunk(task.chunks - 1, shard_.count);
      total_ += ((task.chunks - 1) * task.chunk_rows + last.count) * task.row_size;
    }
  }

  /// For a subject in a process of its own, which may crash.
  void check_in_child(const SetTask& task) {
    std::uint64_t next = 0;
    const auto goes_on = [&] {
      return !task.any(&FunctionTally::given_up) && !options_.run.stopped();
    };
    while (next < task.chunks && (next == 0 || task.any(&FunctionTally::has_crashed)) &&
           goes_on()) {
      check_chunk(task, next++);
    }
    if (goes_on()) {
      cores_.each(
          task.chunks - next, [&](std::uint64_t k) { check_chunk(task, next + k); },
          [&] { return !goes_on(); });
    }
  }

  void check_chunk(const SetTask& task, std::uint64_t k) {
    std::deque<ReplyGrouper> groupers;
    for (const SetVersion& version : task.versions) {
      const Function& function = version.totals->function;
      groupers.emplace_back(function, version.input_set, options_.scale.unit(function.target.type));
    }

    CategoryCounts counted;
    const Rows chunk = task.chunk(k, shard_.count);
    const std::uint64_t block_rows = std::max<std::uint64_t>(block_size / task.row_size, 1);
    for (std::uint64_t done = 0; done < chunk.count && !task.any(&FunctionTally::given_up);
         done += block_rows) {
      const Rows block{chunk.first + done, std::min(block_rows, chunk.count - done)};
      for (std::size_t i = 0; i < groupers.size(); ++i) {
        groupers[i].check_rows(block);
        if (groupers[i].given_up()) {
          task.versions[i].totals->given_up = true;
        }
      }
      if (options_.run.stopped()) {
        return;
      }

      if (groupers.size() == 2) {
        compare_versions(groupers[0], groupers[1], task.coverage->name, block.first * task.row_size,
                         counted);
      }
      advance(block.count * task.row_size);
    }
    record(task, groupers, counted);
  }

  void advance(std::uint64_t inputs) {
    const std::lock_guard lock(mutex_);
    options_.run.progress("checking inputs", done_ += inputs, total_);
  }

  void record(const SetTask& task, std::deque<ReplyGrouper>& groupers, CategoryCounts& counted) {
    // The tally needs an order of all cases. A float version gets those of i32 and of i64.
    const auto set = static_cast<std::size_t>(task.coverage->name);
    const bool wide = task.versions[0].totals->function.target.type == Type::i64;
    const std::uint64_t before = (2 * set + (wide ? 1 : 0)) * most_inputs;

    const std::lock_guard lock(mutex_);
    for (std::size_t i = 0; i < groupers.size(); ++i) {
      FunctionTally& totals = *task.versions[i].totals;
      for (Group& group : groupers[i].take_groups()) {
        const Outcome outcome = group.trial.verdict.outcome;
        if (i == 0) {
          counted[Category::checked].add({group.count, group.index});
          counted[Category::wrong].add({outcome == Outcome::failed ? group.count : 0, group.index});
          counted[Category::declined].add(
              {outcome == Outcome::skipped ? group.count : 0, group.index});
        }
        totals.tally.add(std::move(group.trial), set, before + group.index, set_names()[set],
                         group.count);
      }
      totals.has_crashed = totals.tally.crashed_or_hung();
    }
    task.coverage->counted.add(counted);
  }

  const Options& options_;
  const engine::Shard shard_;
  engine::Cores cores_;

  Run run_;
  std::deque<FunctionTally> tallies_;
  std::vector<SetTask> tasks_;
  std::uint64_t dealt_ = 0;

  std::mutex mutex_;
  std::uint64_t done_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace

Run check_grids(Subjects subjects, const Options& options) {
  Grids grids(subjects, options);
  grids.check();
  Run run = grids.finish();
  run.result = finished(std::move(run.result), subjects, options);
  return run;
}

}  // namespace plumbline::equiv
