// Known findings, which fail a run only when they get worse.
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

  /// Set, with the id of that loss, for a function that answers nothing that it is asked.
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
                                           std::span<const Entrant> entrants) const;

  /// Marks each finding as new, known or worse, and lists the entries that are fixed and what the
  /// functions have lost. The audit should have been given `records()`.
  ///
  /// `whole_run` says that the cases came from all regimes, so that failure rates compare.
  void compare(check::Result& result, std::span<const Replay> replays, bool whole_run) const;

  /// Says so if the findings that fail may be due to rules that are newer than the file.
  void note_older_rules(check::Result& result) const;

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

    [[nodiscard]] bool is_for(const std::string& name, const check::Target& target) const {
      return subject == name && smallest.target == target;
    }
  };

  static Entry read_entry(const format::Json& object, const check::Catalog& catalog);
  static std::optional<Replay> replay(const Entry& entry, const check::Judge& judge);
  void add_replays(check::Result& result, std::span<const Replay> replays) const;
  [[nodiscard]] check::Standing standing_of(const check::Finding& finding, const check::Row& row,
                                            bool whole_run) const;
  void mark_far_larger_errors(check::Result& result, const check::Row& row,
                              std::span<const Replay> replays) const;
  [[nodiscard]] bool has_entry(const std::string& subject, const check::Target& target) const;
  [[nodiscard]] bool has_stopped_answering(check::Subject& subject, const check::Row& row) const;
  [[nodiscard]] check::Error known_inaccuracy(const check::Row& row,
                                              std::span<const Replay> replays) const;
  [[nodiscard]] format::Json updated_records(const check::Result& result) const;

  /// Null if there is none.
  [[nodiscard]] const Entry* entry_of(const std::string& id) const;

  std::vector<Entry> entries_;
  CaseRecords records_;
  SetAside aside_;
  format::Json ranges_ = format::Json::array();
};

}  // namespace plumbline::engine
