// The result of a run: a row of counts for each function, and the findings. Every report is
// rendered from it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "check/judge/changes.hpp"
#include "check/judge/finding.hpp"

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
