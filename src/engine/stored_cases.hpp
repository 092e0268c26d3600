// Judging the cases of the user's file. Unlike drawn ones, they may come with an expected `out`,
// with a recorded reply, or with input that breaks a precondition.
#pragma once

#include <mutex>

#include "engine/tally.hpp"
#include "format/cases.hpp"

namespace plumbline::engine {

/// The trial of a user's case, and what there is to say of the case.
struct StoredTrial {
  check::Trial trial;

  /// Whether `stable` let a wrong reply through, though the case has its right answer.
  bool excused_expected = false;
  std::string broken_precondition{};

  /// Whether a test for leaks needed replies for neighbouring shapes that were not recorded.
  bool lacks_neighbours = false;
};

/// Whether the judge's function is to answer the case, or is the one that a recorded case names.
bool is_case_of(const check::Judge& judge, const format::StoredCase& stored);

/// The trials of the cases at these places, or after an interruption, of the first few. `subject`
/// is the judge's. If it is recorded, its replies are in the cases.
std::vector<StoredTrial> try_stored(check::Subject& subject, const check::Judge& judge,
                                    std::span<const format::StoredCase> cases,
                                    std::span<const std::size_t> places);

void count_stored(Tally& tally, const format::StoredCase& stored, StoredTrial tried,
                  std::uint64_t order);

/// Checks each case's `out` against the oracle. A wrong one is a finding of the subject
/// "expected". Safe to share among threads.
class ExpectedAnswers {
 public:
  void check(const format::StoredCase& stored, std::uint64_t order);
  void add_findings(check::Result& result) const;

 private:
  std::mutex mutex_;
  std::map<std::pair<std::size_t, check::Type>, Tally> tallies_;
};

}  // namespace plumbline::engine
