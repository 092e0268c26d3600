// Judges subjects on many cases, on all cores, and gathers the findings.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "check/judge/result.hpp"
#include "engine/case_records.hpp"
#include "engine/selection.hpp"
#include "engine/shard.hpp"
#include "format/cases.hpp"

namespace plumbline::engine {

inline constexpr std::uint64_t default_seed = 1;

/// For an operation of cost 1. It makes the audit of our own math take about ten seconds.
inline constexpr std::uint64_t default_cases = 60'000;

/// Under `stable` a doubtful case costs the oracle two calls for each of its numbers.
inline std::uint64_t default_count(const check::Operation& op, const check::Contract& contract) {
  return default_cases / op.cost / (contract.standard == check::Standard::stable ? 3 : 1);
}

/// The name under which a wrong `out` in a user's file is reported.
inline constexpr std::string_view expected_answers = "expected";

struct Entrant {
  check::Subject* subject;
  check::Contract contract;
};

struct AuditOptions {
  Selection selection;
  std::optional<std::uint64_t> cases;
  std::uint64_t seed = default_seed;

  /// 0 is every core.
  int jobs = 0;

  /// Once this is true no more work starts, and the result is of the work that was done.
  std::function<bool()> stopped = [] { return false; };

  /// Called by one thread at a time. `total` is 0 while it is not known.
  std::function<void(std::string_view step, std::uint64_t done, std::uint64_t total)> progress =
      [](std::string_view, std::uint64_t, std::uint64_t) {};

  /// With a shard, `audit` judges only its cases, and leaves the result to be joined and `settled`.
  std::optional<Shard> shard{};

  /// A baseline's records to compare with, which gives the result its `changes`. Where a record is
  /// of another seed or longer than the run, its cases are run as well, unless it is far longer.
  const CaseRecords* before = nullptr;

  /// Whether each row is to get a `record`. A function then runs at least as many cases as its
  /// record in `before` has.
  bool keep_records = false;
};

/// On cases drawn from the regimes. The result is the same for any `jobs`.
check::Result audit(std::span<const Entrant> entrants, const AuditOptions& options);

/// The `changes` that these rows would have come with, had their audit been given `options.before`.
std::vector<check::CaseChanges> compare_again(std::span<const Entrant> entrants,
                                              std::span<const check::Row> rows,
                                              const AuditOptions& options);

/// Gives the next case, or nothing at the end.
using CaseSource = std::function<std::optional<format::StoredCase>()>;

/// On the user's own cases, which are read a batch at a time.
check::Result audit(std::span<const Entrant> entrants, const CaseSource& source,
                    const AuditOptions& options);

}  // namespace plumbline::engine
