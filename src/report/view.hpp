// A JSON result as the reports read it. They see nothing else, so `plumbline report` renders a
// stored result just as the run itself did.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

/// Labels with their texts.
using Lines = std::vector<std::pair<std::string, std::string>>;

/// A printable line for each.
std::string evidence_text(const Lines& details);

struct RowView {
  /// `name` is such as "quat_between/rotation f32".
  std::string subject, op, name;

  /// Such as "contract stable, world 0.0001:1e+05".
  std::string terms;
  bool stable = false;

  check::Counts counts;
  std::vector<std::pair<std::string, check::Counts>> regimes;

  /// "-" where they mean nothing. The first has its unit: "0.5 ulps", or under `stable` "3x
  /// rounding", which is three times what rounding the input does to the answer.
  std::string worst_ulps, worst_error;

  /// The members that a command has added to the row, such as `safe_range`.
  Lines extras;

  /// The rules that the function was held to because it keeps them on ordinary input.
  std::vector<std::string> learned;
};

struct FindingView {
  std::string id, subject, op, name, check, fault_class, symptom;
  check::Standing standing = check::Standing::fresh;

  /// The cases that failed so, and all that its function was checked on, or 0.
  std::uint64_t count = 0;
  std::uint64_t judged = 0;

  /// The id of its problem, and what to do. An older result has no fix.
  std::string problem, fix;

  /// Such as "79 degrees" or "1.5 units, 30% of the scene", and "on everyday input". Either may be
  /// empty.
  std::string harm, exposure;

  /// Whether it is plain to see on everyday input.
  bool everyday = false;

  /// Whether it is about a glTF model, or about an `out` in the user's file, and not about code.
  bool of_model = false;
  bool of_expectation = false;

  /// One line that says who is wrong and how, and then the evidence.
  std::string headline;
  Lines details;

  /// The members of the case's input, the reply and the right answer. A long one is cut short.
  Lines input, got, right;

  /// The lines of its cause, the likeliest first. `details` has them in words.
  std::vector<check::Cause::Line> blamed;

  /// A GoogleTest case, or empty.
  std::string test;

  /// The user's file that is to blame, if there is one. `line` is 0 if it is not known.
  std::string file;
  std::uint64_t line = 0;

  [[nodiscard]] bool fails() const { return standing != check::Standing::known; }

  /// Whether it is about something that the baseline had, and so has no case.
  [[nodiscard]] bool is_loss() const { return fault_class == check::missing_class; }
};

/// Findings with one cause, to be shown once.
struct ProblemView {
  std::string id;

  /// Places in View::findings, the worst first. `best` is the example to show: the worst that fails
  /// the run, if any does.
  std::vector<std::size_t> findings;
  std::size_t best = 0;
  bool fails = false;

  /// As in the best finding. `exposure` starts with a count, such as "30 of them", unless it is
  /// true of all the findings.
  std::string headline, harm, exposure, fix;
  bool everyday = false;

  /// Of all its findings, such as "fails 601 of 2741 cases (22%)".
  std::string rate;

  /// The best finding's, but with that rate and a line on the other findings.
  Lines details;
};

/// Its text is valid UTF-8, and not yet escaped for any form.
struct View {
  std::vector<RowView> rows;
  std::vector<FindingView> findings;

  /// The worst first, and those that the baseline knows last.
  std::vector<ProblemView> problems;

  /// What the run leaves open, a sentence each, the most general first.
  std::vector<std::string> not_tested;

  /// How the subjects were built, what is fixed, and all other remarks.
  std::vector<std::string> notes;

  /// A sentence for each member of the result's `built_ins`, and the cases of them all.
  std::vector<std::string> built_ins;
  std::uint64_t spoiled_cases = 0;

  /// Why the run itself failed, or empty.
  std::string error;

  /// The result itself, for what is drawn. Its rows and findings are in the same order.
  format::Json result;

  [[nodiscard]] std::size_t failing() const;
  [[nodiscard]] std::size_t failing_problems() const;

  /// One sentence.
  [[nodiscard]] std::string verdict() const;
};

/// For a member of a result's `findings` or `remarks`. Throws InputError.
FindingView finding_view(const format::Json& object, const format::Json& result);

/// Throws InputError if it is no result of a format that we know.
View view_of(const format::Json& result);

}  // namespace plumbline::report
