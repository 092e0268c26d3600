// What the audits of drawn cases and of the user's own cases share.
#pragma once

#include <deque>
#include <mutex>

#include "engine/audit.hpp"
#include "engine/case_log.hpp"
#include "engine/cores.hpp"

namespace plumbline::engine {

/// Cases to a batch, at cost 1: enough to hide the lock and a round trip to another process.
inline constexpr std::uint64_t batch_size = 1024;

/// One function of one subject.
struct Lane {
  Lane(const Entrant& entrant, const check::Target& target, check::Names regimes,
       bool drawn = false)
      : judge(*entrant.subject, target, entrant.contract.for_type(target.type)),
        tally(entrant.subject->info().name, target, regimes, drawn),
        subject(entrant.subject) {}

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

  /// Empty for the user's own cases, of which this many were for the function in earlier batches.
  std::optional<std::uint64_t> seed;
  std::uint64_t own_cases_read = 0;
};

/// Null unless there is a record with cases, and they were judged as they would be now.
const check::CaseRecord* record_for(const Entrant& entrant, const check::Target& target, bool drawn,
                                    const AuditOptions& options);

/// By subject, then in the order of the catalog.
void for_each_target(std::span<const Entrant> entrants, const Selection& selection,
                     const std::function<void(const Entrant&, const check::Target&)>& visit);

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

  void add_changes(std::vector<check::CaseChanges>& all) const;

  /// Adds the lanes' rows and shrunk findings to `result`.
  check::Result finish(std::span<const Entrant> entrants, check::Result result = {});

  std::deque<Lane> lanes;

 private:
  void shrink_all(std::vector<check::Finding>& findings);

  const AuditOptions& options_;
  Cores cores_;
  std::mutex mutex_;
  std::uint64_t done_ = 0;
};

}  // namespace plumbline::engine
