// The ranges that a baseline holds, so that a run fails when one of them shrinks.
#pragma once

#include "equiv/summary.hpp"

namespace plumbline::equiv {

class KnownRanges {
 public:
  /// `entries` are the baseline's `ranges`. Throws InputError if one is damaged.
  explicit KnownRanges(std::span<const format::Json> entries);

  /// Adds a loss for what each function no longer has, and marks the findings that were to be
  /// expected as known. In a `whole_run`, every integer function of the subjects has a summary.
  void compare(const std::vector<FunctionSummary>& summaries, bool whole_run,
               const check::Catalog& catalog, check::Result& result) const;

  /// The entries, with those of the summaries in place of what the run has covered.
  [[nodiscard]] format::Json updated(const std::vector<FunctionSummary>& summaries, bool whole_run,
                                     const check::Result& result) const;

 private:
  std::vector<format::Json> entries_;
};

}  // namespace plumbline::equiv
