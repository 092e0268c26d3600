// An audit: judges subjects on many cases, on all cores, and gathers the findings.
//
//  1. Get cases.  audit_drawn.cpp draws them from the regimes that selection.hpp leaves in, and
//                 audit_stored.cpp reads the user's own. A shard takes its share (shard.hpp).
//  2. Count.      Each function's verdicts go to a Tally (tally.hpp), which groups the failures
//                 into findings. run.hpp holds the tallies, and does the next two steps.
//  3. Examine.    A function that fails is tried under other conventions (conventions.hpp), and
//                 each finding's case is shrunk (shrink/).
//  4. Finalize.   summary/ ranks the findings, and says what was not tested.
//
// The command then compares the result with a baseline (baseline/), and measures what the HTML
// report draws (pictures/).
//
// A drawn case depends only on the seed and its index, and no step depends on the order in which
// cases finish. So the result is the same on any number of cores or shards.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include "check/judge/result.hpp"
#include "engine/baseline/case_records.hpp"
#include "engine/selection.hpp"
#include "engine/shard.hpp"
#include "format/cases.hpp"

namespace plumbline::engine {

inline constexpr std::uint64_t default_seed = 1;

/// For an operation of cost 1. It makes the audit of our own math take about ten seconds.
inline constexpr std::uint64_t default_cases = 60'000;

/// Under `stable` a doubtful case costs the oracle two calls for each of its numbers.
inline std::uint64_t default_count(const check::Operation& op, const check::Contract& contract) {
  return default_cases / op.cost / (contract.kind == check::ContractKind::stable ? 3 : 1);
}

/// Whether the subject of this name is our library, by its single or its batch calls.
inline bool is_our_math(std::string_view subject) {
  return subject == "plumbline" || subject == "batch";
}

/// The subject's first function that can answer a case of `asked`, or null.
inline const check::Target* function_for(const check::SubjectInfo& subject,
                                         const check::Target& asked) {
  const auto found = std::ranges::find_if(
      subject.targets, [&](const check::Target& offered) { return is_for(asked, offered); });
  return found == subject.targets.end() ? nullptr : &*found;
}

/// A subject, with the contract that it is held to.
struct TestedSubject {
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

  /// With a shard, `audit` judges only that share of the cases, and does not finalize the result.
  std::optional<Shard> shard{};

  /// A baseline's records. Each recorded case is compared with today's verdict, which gives the
  /// result its `changes`. If the run does not include those cases, because it has another seed or
  /// is shorter, they are run as well. A run with under a third as many cases skips that.
  const CaseRecords* before = nullptr;

  /// Whether each row is to get a `record`. A function then runs at least as many cases as its
  /// record in `before` has.
  bool keep_records = false;
};

/// Audits on cases drawn from the regimes.
check::Result audit(std::span<const TestedSubject> tested_subjects, const AuditOptions& options);

/// The `changes` that these rows would have come with, had their audit been given `options.before`.
std::vector<check::CaseChanges> compare_again(std::span<const TestedSubject> tested_subjects,
                                              std::span<const check::Row> rows,
                                              const AuditOptions& options);

/// Gives the next case, or nothing at the end.
using CaseSource = std::function<std::optional<format::StoredCase>()>;

/// Audits on the user's own cases, which are read a batch at a time.
check::Result audit(std::span<const TestedSubject> tested_subjects, const CaseSource& source,
                    const AuditOptions& options);

}  // namespace plumbline::engine
