// A baseline's records: for each function, which of its first 60,000 cases failed or went
// unanswered.
//
// One version of the tool and one seed always give the same cases. So a later run can find a case
// that passed and now fails, even where it would belong to a known finding. A record is used only
// if its `terms` and its `fingerprint`, a hash of the inputs, match the run's. That of the user's
// own cases holds while they stay the same, or more are added at the end.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "check/judge/result.hpp"
#include "engine/baseline/unreadable.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Raise this whenever the same reply to the same case can get another verdict. Older records are
/// then not used. A change in how cases are drawn needs nothing, since the fingerprint shows it.
inline constexpr int judging_version = 3;

/// The cases of one function that a record holds, which bounds it to 12 kB for each kind of mark.
inline constexpr std::uint64_t most_recorded = 60'000;

/// The user's own cases count as one regime.
inline constexpr std::array<std::string_view, 1> stored_regimes{"input"};

inline bool is_of_stored_cases(const check::Row& row) {
  return row.regimes.size() == 1 && row.regimes.front().name == stored_regimes.front();
}

/// All that decides a verdict, apart from the case and the reply: "v1, stable, world ...".
std::string judging_terms(const check::Contract& contract);

/// Whether two such texts differ at most in their `judging_version`.
bool is_same_contract(std::string_view terms, std::string_view other);

/// Whether such a text has an earlier `judging_version`.
bool has_older_rules(std::string_view terms);

class CaseRecords {
 public:
  struct Function {
    std::string subject;
    check::Target target;
    check::CaseRecord record;
  };

  CaseRecords() = default;

  /// Records that the catalog cannot read go to `unreadable`. Throws InputError.
  CaseRecords(const format::Json& baseline, const check::Catalog& catalog,
              UnreadableItems& unreadable);

  /// A function may have two: one of drawn cases, and one of the user's own. Null if there is none.
  [[nodiscard]] const check::CaseRecord* find(const std::string& subject,
                                              const check::Target& target, bool drawn) const;

  /// The one for the kind of cases that the row is of.
  [[nodiscard]] const check::CaseRecord* of(const check::Row& row) const;

  [[nodiscard]] const std::vector<Function>& all() const { return functions_; }

  void put(Function function);
  void erase(const std::string& subject, const check::Target& target);

  /// Sorted.
  [[nodiscard]] format::Json json() const;

 private:
  std::vector<Function> functions_;
};

}  // namespace plumbline::engine
