// What a baseline records of a function's cases, and how a run differs from that baseline.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "check/judge/finding.hpp"

namespace plumbline::check {

/// `accepted` is every case that is neither of the others: passed, excused, or never asked.
enum class CaseMark : std::uint8_t { accepted, failed, unanswered };

/// What came of each of a function's first cases. A baseline keeps it.
struct CaseRecord {
  /// Empty for the user's own cases.
  std::optional<std::uint64_t> seed;

  /// The contract and options under which the cases were judged, and the sum of the cases' hashes.
  std::string terms;
  std::uint64_t fingerprint = 0;

  /// The subject's compiler and its flags, if those depart from plain IEEE arithmetic.
  std::string arithmetic;

  std::vector<CaseMark> marks;

  /// A letter for the hash of each of the first replies, to tell whether the rounding has changed.
  std::string replies;

  /// The largest error for each `key_of` a failure.
  std::map<std::string, Number> worst;

  /// A bit for each output field that some reply had.
  std::uint32_t outputs = 0;
};

/// An entry of the baseline that no longer fails.
struct Fixed {
  std::string id, subject, symptom;
};

/// How the cases of a function's CaseRecord fared in this run. The counts of shards add up.
struct CaseChanges {
  std::string subject;
  Target target;

  /// As in the record. Unless the two fingerprints are equal, the rest means nothing.
  std::uint64_t fingerprint = 0;
  std::uint32_t outputs = 0;

  /// The cases whose mark has changed, and the sampled ones that pass with other bits.
  std::uint64_t differing = 0;
  std::uint64_t other_replies = 0;

  std::uint64_t newly_unanswered = 0;
  std::uint64_t newly_answered = 0;

  /// Whether the subject's `arithmetic` is not the record's.
  bool other_arithmetic = false;

  /// For each class of input, the cases that no longer fail. With other arithmetic, all that
  /// failed.
  std::map<std::string, std::uint64_t> noise{};

  /// The same for each regime, and the cases of each that are among the regressions.
  std::map<std::string, std::uint64_t> regime_noise{}, regime_regressions{};

  /// The cases that fail plainly, and did not fail before or not so badly. They are not shrunk,
  /// since that could turn one into a failure that is known.
  std::vector<Finding> regressions{};
};

/// The counts of a CaseChanges that go by a name, each with its key in a shard's result.
inline constexpr std::array named_change_counts{
    std::pair{"noise", &CaseChanges::noise}, std::pair{"regime_noise", &CaseChanges::regime_noise},
    std::pair{"regime_regressions", &CaseChanges::regime_regressions}};

/// Something that a function did in the baseline and no longer does. It is reported as a finding
/// without a case.
struct Loss {
  std::string subject;
  Target target;

  /// `bound`, `answers` or `outputs`.
  std::string_view check;
  std::string symptom;
  std::uint64_t count = 1;

  [[nodiscard]] std::string id() const;
};

/// The class of a Loss in a report.
inline constexpr std::string_view missing_class = "missing";

}  // namespace plumbline::check
