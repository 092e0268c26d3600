// An audit in progress: a tally for each function, and the steps that turn those into a result.
#pragma once

#include <deque>
#include <mutex>

#include "engine/audit.hpp"
#include "engine/baseline/case_log.hpp"
#include "engine/cores.hpp"

namespace plumbline::engine {

/// Cases to a batch, at cost 1: enough to hide the lock and a round trip to another process.
inline constexpr std::uint64_t batch_size = 1024;

/// One function of one subject: its judge, and what has come of its cases so far.
struct FunctionRun {
  FunctionRun(const TestedSubject& tested, const check::Target& target, check::Names regimes,
              bool drawn = false)
      : judge(*tested.subject, target, tested.contract.for_type(target.type)),
        tally(tested.subject->info().name, target, regimes, drawn),
        subject(tested.subject) {}

  /// `before` may be null.
  void start_log(const check::CaseRecord* before, const AuditOptions& options) {
    if (before != nullptr || options.keep_records) {
      log.emplace(judge, before);
    }
  }

  check::Judge judge;
  Tally tally;
  check::Subject* subject;
  std::optional<CaseLog> log;

  /// Empty for the user's own cases.
  std::optional<std::uint64_t> seed;

  /// How many of the user's cases in earlier batches were for this function.
  std::uint64_t stored_cases_read = 0;
};

/// The function's record in the baseline. Null if it has no cases, or is of other judging terms.
const check::CaseRecord* record_for(const TestedSubject& tested, const check::Target& target,
                                    bool drawn, const AuditOptions& options);

/// Visits each selected function: by subject, then in the order of the catalog.
void for_each_target(std::span<const TestedSubject> tested_subjects, const Selection& selection,
                     const std::function<void(const TestedSubject&, const check::Target&)>& visit);

class Run {
 public:
  explicit Run(const AuditOptions& options)
      : options_(options), cores_(options.jobs, options.stopped) {}

  void in_parallel(std::uint64_t count, const std::function<void(std::uint64_t)>& task) {
    cores_.each(count, task);
  }

  /// Calls `count` under the run's lock, then reports progress.
  template <class Count>
  void advance(std::string_view step, std::uint64_t cases, std::uint64_t total,
               const Count& count) {
    const std::lock_guard lock(mutex_);
    count();
    options_.progress(step, done_ += cases, total);
  }

  [[nodiscard]] Shard shard() const { return options_.shard.value_or(Shard()); }

  void add_changes(std::vector<check::CaseChanges>& all) const;

  /// Adds the functions' rows and shrunk findings to `result`.
  check::Result finish(std::span<const TestedSubject> tested_subjects, check::Result result = {});

  std::deque<FunctionRun> functions;

 private:
  void shrink_all(std::vector<check::Finding>& findings);

  const AuditOptions& options_;
  Cores cores_;
  std::mutex mutex_;
  std::uint64_t done_ = 0;
};

}  // namespace plumbline::engine
