// What is particular to the user's own cases: their `out`, and the preconditions that they break.
#pragma once

#include <mutex>

#include "engine/tally.hpp"
#include "format/cases.hpp"

namespace plumbline::engine {

/// The one regime of such cases.
inline constexpr std::array<std::string_view, 1> own_input{"input"};

/// The trials of the cases at these places. A recorded subject's replies are in the cases.
std::vector<check::Trial> try_stored(const check::Judge& judge,
                                     std::span<const format::StoredCase> cases,
                                     std::span<const std::size_t> places);

/// Adds the trial to the tally, with what there is to say of its case. --strict-expected may
/// change its verdict.
void count_stored(const check::Judge& judge, Tally& tally, const format::StoredCase& stored,
                  check::Trial& trial, std::uint64_t order);

/// Finds the `out` values that are wrong. Safe to share among threads.
class Expectations {
 public:
  void check(const format::StoredCase& stored, std::uint64_t order);
  void add_findings(check::Result& result) const;

 private:
  std::mutex mutex_;
  std::map<std::pair<const check::Operation*, check::Type>, Tally> tallies_;
};

}  // namespace plumbline::engine
