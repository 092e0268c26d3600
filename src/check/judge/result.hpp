// What a run found. Every report is rendered from this.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "check/judge/judge.hpp"

namespace plumbline::check {

struct Counts {
  std::array<std::uint64_t, outcome_count> by_outcome{};

  std::uint64_t& operator[](Outcome outcome) {
    return by_outcome[static_cast<std::size_t>(outcome)];
  }
  std::uint64_t operator[](Outcome outcome) const {
    return by_outcome[static_cast<std::size_t>(outcome)];
  }

  Counts& operator+=(const Counts& other);
  [[nodiscard]] std::uint64_t cases() const;

  /// The cases that got a verdict.
  [[nodiscard]] std::uint64_t judged() const;
};

struct RegimeCounts {
  std::string_view name;
  Counts counts;
};

/// What `fuzz` adds to a row.
struct SearchCounts {
  /// The inputs that libFuzzer ran, whether they made a case or not.
  std::uint64_t executions = 0;

  /// The edges of the subject's code that were taken, and the cases that the corpus now holds.
  std::uint64_t edges = 0;
  std::uint64_t corpus = 0;
};

/// What can be worth saying of a case that did not fail.
enum class Topic : std::uint8_t {
  unusable_reply,
  stray_key,
  broken_precondition,
  excused_expected,
  no_neighbours
};
inline constexpr std::size_t topic_count = 5;

Names topic_names();

/// The cases of one topic.
struct Remarks {
  static constexpr std::size_t most_kept = 10;

  std::uint64_t count = 0;

  /// The first few, by their place in the run.
  std::map<std::uint64_t, std::string> first;

  void add(std::uint64_t order, std::string text);
  Remarks& operator+=(const Remarks& other);
};

/// Whether it was the subject, and not the input, that left a case without a verdict.
inline bool is_unanswered(Skip reason) {
  return reason == Skip::declined || reason == Skip::unusable || reason == Skip::no_output ||
         reason == Skip::no_value;
}

/// `accepted` is every case that is neither of the others: passed, excused, or never asked.
enum class CaseMark : std::uint8_t { accepted, failed, unanswered };

/// What came of each of a function's first cases. A baseline keeps it.
struct CaseRecord {
  /// Empty for the user's own cases.
  std::optional<std::uint64_t> seed;

  /// How the cases were judged, and the sum of their hashes.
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

/// One function of one subject.
struct Row {
  std::string subject;
  Target target;
  Contract contract;
  Counts counts;
  Error worst;
  std::vector<RegimeCounts> regimes;

  /// The cases in each class of input.
  std::map<std::string_view, std::uint64_t> input_classes;

  /// For each of the operation's relations, the cases where it applied.
  std::vector<std::uint64_t> relations_applied;

  /// A bit for each output field that some right answer had, and that some reply had.
  std::uint32_t fields_due = 0;
  std::uint32_t fields_given = 0;

  /// The skipped cases that the subject itself declined, and one of its reasons.
  std::uint64_t declined = 0;
  std::string decline_reason;

  /// Set if the function passes easy cases only under this other convention.
  std::string_view convention{};

  std::optional<SearchCounts> search{};

  /// The skipped cases, by their reason.
  std::map<Skip, std::uint64_t> skips{};

  std::map<Topic, Remarks> remarks{};

  /// Only in a run that is to update a baseline.
  std::optional<CaseRecord> record{};

  /// The branches of the function that no case reached, a sentence each, if they were traced.
  std::optional<std::vector<std::string>> unreached{};

  /// The rules that its answers kept on ordinary input, and were then held to, a phrase each.
  std::vector<std::string> learned{};
};

struct Example {
  Trial trial;

  /// Its regime, or its place in the user's file.
  std::string origin;

  /// Its place in the run, and how atypical and complex it was before it was shrunk. They choose
  /// between examples.
  std::uint64_t order = 0;
  std::uint64_t complexity = 0;

  /// How far its numbers can move, as a share of the scene, and still fail alike. It is 0 at an
  /// exact degeneracy, and empty if the subject was not asked.
  std::optional<Number> clearance{};
};

/// Why a case fails, and where in the subject's source.
struct Cause {
  struct Line {
    std::string file;
    std::uint32_t line = 0;

    /// The source, and what happens there in this case.
    std::string text, detail;
  };

  std::string kind;

  /// The likeliest first.
  std::vector<Line> lines;

  /// A change that was tried, and made the failing cases pass.
  std::string cure;
};

/// How a finding compares with the baseline.
enum class Standing : std::uint8_t { fresh, known, worse };

Names standing_names();

/// All failures that share a key: the subject, the target, the check, the class of the fault and
/// the class of the input.
struct Finding {
  std::string subject;
  Target target;
  std::uint64_t count = 0;
  Example smallest, worst;

  /// The arguments after `plumbline audit` that replay a case from standard input.
  std::vector<std::string> replay;

  Standing standing = Standing::fresh;

  /// Set if the function only follows another convention. It is then its one finding.
  std::string_view convention{};

  /// Set if a baseline has put a case that shows a regression in `smallest`. It says what changed.
  std::string regression{};

  /// It belongs to `smallest`.
  std::optional<Cause> cause{};

  /// The failures that are plain to see on plain random input of everyday size.
  std::uint64_t everyday = 0;

  [[nodiscard]] const Fault& fault() const { return *smallest.trial.verdict.fault; }

  /// The `out` that the replayed case must have, if the replay depends on one.
  [[nodiscard]] std::optional<Record> replayed_out() const;

  /// A hash of the key.
  [[nodiscard]] std::string id() const;
};

/// The cases of one function that fail in one way, and only because of one built-in.
struct BuiltInRemark {
  /// What would have been their finding. It is not shrunk.
  Finding cases;

  BuiltInError largest;

  /// Remarks with the same key add up.
  [[nodiscard]] std::string key() const;
  void note(const BuiltInError& error);
};

/// A view that stays valid. Results hold names as views, which mostly point into the catalog.
std::string_view lasting(const std::string& name);

std::vector<std::string> replay_arguments(const SubjectInfo& subject, const Contract& contract);

/// Twelve hexadecimal digits.
std::string id_of(std::span<const std::string_view> key);

/// The part of a finding's key that a failed trial decides.
std::string key_of(const Trial& trial);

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

  /// The cases whose mark has changed, and the sampled ones that pass with other
  /// bits.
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

struct Result {
  std::uint64_t seed = 0;
  std::vector<Row> rows;
  std::vector<Finding> findings;

  /// What the run did not check, a sentence each.
  std::vector<std::string> notes;

  std::vector<Fixed> fixed{};
  std::vector<SubjectInfo> subjects{};

  /// What went wrong with the subjects that no finding shows. A run with any is never clean.
  std::vector<std::string> troubles{};
  bool interrupted = false;

  /// What a whole audit would check of any subject that offered it. Empty for other runs.
  std::vector<Target> chosen{};

  std::vector<CaseChanges> changes{};
  std::vector<Loss> losses{};

  /// The options that narrowed the run, such as "--type f32".
  std::vector<std::string> filters{};

  std::vector<BuiltInRemark> built_ins{};

  [[nodiscard]] Counts total() const;

  /// The findings that fail the run: the losses, and all that the baseline does not know.
  [[nodiscard]] std::size_t failing() const;
};

}  // namespace plumbline::check
