// The member `functions` of a baseline: each function that was audited, and what came of its cases.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/judge/result.hpp"
#include "engine/set_aside.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Raise this whenever the same reply to the same case can get another verdict. Older records are
/// then set aside. A change in how cases are drawn needs nothing, since the fingerprint shows it.
inline constexpr int judging_version = 2;

/// The cases of one function that a record holds, which bounds it to 12 kB for each kind of mark.
inline constexpr std::uint64_t most_recorded = 60'000;

/// All that decides a verdict, apart from the case and the reply.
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

  /// Those of own operations that the catalog cannot read go to `aside`. Throws InputError.
  CaseRecords(const format::Json& baseline, const check::Catalog& catalog, SetAside& aside);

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
