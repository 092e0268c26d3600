// A baseline: a file of known findings, so that a run fails only on what is new or worse.
//
// It has an entry for each finding, with its rate, its worst error and two of its cases, and a
// record of each function's passing cases (case_records.hpp). A finding fails the run if:
//
//   new         its id has no entry, unless it is so rare that the baseline's runs could miss it
//   worse       its stored worst case is 16 times further off, or it fails at over twice its rate
//   regressed   a recorded case that passed now fails (regressions.hpp), or the worst error is far
//               larger than any known
//   missing     a function has gone, or answers less (missing.hpp)
//
// replay.cpp runs the stored cases, compare.cpp applies these rules, and file.cpp reads and writes
// the file. Ids and stored cases do not depend on the compiler or the optimisation level.
#pragma once

#include <istream>
#include <span>
#include <string>
#include <vector>

#include "engine/audit.hpp"

namespace plumbline::engine {

/// What the stored cases of one entry, or of one function, show today.
struct Replay {
  std::string id;
  std::vector<check::Finding> findings;

  /// Whether the error on the worst case has grown.
  bool grown = false;

  /// The entry's stored error in ulps of its worst case, or 0 if today's reply does not tell.
  double known_ulps = 0;

  /// Set for a function that answers nothing that it is asked. `id` is then that of its Loss.
  bool answers_nothing = false;
};

class Baseline {
 public:
  Baseline() = default;

  /// Throws InputError, with `name`, the entry and the cause.
  Baseline(std::istream& input, const std::string& name, const check::Catalog& catalog);

  /// Replays the stored cases of the functions that `result` covers. `compare` needs no subject,
  /// so shards do this for `merge`.
  [[nodiscard]] std::vector<Replay> replay(const check::Result& result,
                                           std::span<const TestedSubject> tested_subjects) const;

  /// Marks each finding as new, known or worse, and lists the entries that are fixed and what the
  /// functions have lost. The audit should have been given `records()`.
  ///
  /// `whole_run` says that the cases came from all regimes, so that failure rates compare.
  void compare(check::Result& result, std::span<const Replay> replays, bool whole_run) const;

  /// Notes the records that could not be used, and findings that may be due to stricter rules than
  /// the file's. Call it after `compare`.
  void add_notes(check::Result& result) const;

  [[nodiscard]] const CaseRecords& records() const { return records_; }

  /// The entries of `equiv`, which this class only keeps.
  [[nodiscard]] std::span<const format::Json> ranges() const { return ranges_.items; }
  void set_ranges(format::Json ranges) { ranges_ = std::move(ranges); }

  /// A file with the same entries.
  [[nodiscard]] std::string text() const { return updated({}); }

  /// The file for a result that `compare` has seen. It keeps every reason, and the entries of
  /// functions that were not run.
  [[nodiscard]] std::string updated(const check::Result& result) const {
    return updated(result, *this);
  }

  /// The same, for a result that was compared with an `earlier` state of this file. It also keeps
  /// the entries that have been added since.
  [[nodiscard]] std::string updated(const check::Result& result, const Baseline& earlier) const;

 private:
  struct Entry {
    format::Json stored;
    std::string id, subject, check, fault_class, input_class;
    check::Case smallest;
    check::Record worst;
    double error, rate;

    /// `contract`, with the options that the entry was found with.
    [[nodiscard]] check::Contract replay_contract(check::Contract contract) const;
  };

  /// Null if the result has no verdict on the function.
  static const check::Row* judged_row(const check::Result& result, const std::string& subject,
                                      const check::Target& target);

  /// Null if there is none.
  [[nodiscard]] const Entry* entry_of(const std::string& id) const;
  [[nodiscard]] std::vector<const Entry*> entries_of(const check::Row& row) const;

  // file.cpp
  static Entry read_entry(const format::Json& object, const check::Catalog& catalog);
  [[nodiscard]] format::Json updated_records(const check::Result& result) const;

  // replay.cpp
  static std::optional<Replay> replay(const Entry& entry, const check::Judge& judge);
  [[nodiscard]] bool has_stopped_answering(check::Subject& subject, const check::Row& row) const;

  // compare.cpp
  void add_replays(check::Result& result, std::span<const Replay> replays) const;
  [[nodiscard]] check::Standing standing_of(const check::Finding& finding, const check::Row& row,
                                            bool whole_run) const;
  void mark_far_larger_errors(check::Result& result, const check::Row& row,
                              std::span<const Replay> replays) const;
  void add_regressions(check::Result& result, const check::Row& row,
                       std::span<const Replay> replays) const;
  void add_losses(check::Result& result, std::span<const Replay> replays, bool whole_run) const;

  std::vector<Entry> entries_;
  CaseRecords records_;
  UnreadableItems unreadable_;
  format::Json ranges_ = format::Json::array();
};

}  // namespace plumbline::engine
