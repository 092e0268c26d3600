// A JSON result, read into the words and counts that every form of report shows. The forms see
// nothing else, so `plumbline report` renders a stored result just as the run itself did.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

/// Lines of evidence, each a label and a text, such as "got" and "hit true".
using Lines = std::vector<std::pair<std::string, std::string>>;

/// With the labels in a column, and control characters escaped.
std::string evidence_text(const Lines& details);

/// One function of one subject, in one type.
struct ReportRow {
  std::string subject, op, function, type;

  /// Such as "quat_between/rotation f32".
  std::string name;

  /// Such as "contract stable, world 0.0001:1e+05".
  std::string contract;
  bool stable = false;

  check::Counts counts;
  std::vector<std::pair<std::string, check::Counts>> regimes;

  /// "-" where they mean nothing. The first has its unit: "0.5 ulps", or under `stable` "3x
  /// rounding", which is three times what rounding the input does to the answer.
  std::string worst_ulps, worst_error;

  /// The members that a command has added to the row, such as `safe_range`.
  Lines added_columns;

  /// The rules that the function was held to because it keeps them on ordinary input.
  std::vector<std::string> learned;

  /// The value of one of `added_columns`, or "-".
  [[nodiscard]] std::string added(const std::string& label) const;
};

struct ReportFinding {
  std::string id, subject, op, name, check, fault_class, symptom;
  check::Standing standing = check::Standing::fresh;

  /// The cases that failed in this way, and all that its function was checked on, or 0 if unknown.
  std::uint64_t count = 0;
  std::uint64_t judged = 0;

  /// The id of its problem, and what to do. An older result has no fix.
  std::string problem, fix;

  /// The input that it takes to see it, such as "on everyday input". It may be empty.
  std::string exposure;

  /// Whether it is plain to see on everyday input.
  bool everyday = false;

  /// Whether it is about a glTF model, or about an `out` in the user's file, and not about code.
  bool of_model = false;
  bool of_expected_answer = false;

  /// One line that says who is wrong and how, and then the evidence.
  std::string headline;
  Lines details;

  /// The lines of its cause, the likeliest first. `details` has them in words.
  std::vector<check::Cause::Line> cause_lines;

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
struct ReportProblem {
  std::string id;

  /// Indices into Report::findings, the worst first. `example` is the one to show: the worst that
  /// fails the run, if any does.
  std::vector<std::size_t> findings;
  std::size_t example = 0;
  bool fails = false;

  /// As in its example. `exposure` starts with a count, such as "30 of them", unless it is true of
  /// all the findings.
  std::string headline, exposure;

  /// Of all its findings, such as "fails 601 of 2741 cases (22%)".
  std::string rate;

  /// The example's, but with that rate and a line on the other findings.
  Lines details;
};

/// Its text is valid UTF-8, and not yet escaped for any form.
struct Report {
  std::vector<ReportRow> rows;
  std::vector<ReportFinding> findings;

  /// Those of the rows, each once, in order.
  std::vector<std::string> subjects, operations;

  /// The worst first, and those that the baseline knows last.
  std::vector<ReportProblem> problems;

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
ReportFinding report_finding(const format::Json& object, const format::Json& result);

/// The problem that these findings make. They are indices into the report's, in rising order.
ReportProblem report_problem(const Report& report, std::vector<std::size_t> findings);

/// Such as "fails 601 of 2741 cases (22%)". `judged` is 0 if it is not known.
std::string rate_text(std::uint64_t count, std::uint64_t judged);

/// Throws InputError if it is no result of a format that we know.
Report report_of(const format::Json& result);

}  // namespace plumbline::report
