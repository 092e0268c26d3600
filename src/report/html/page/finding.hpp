// One finding or remark on the page, with its evidence and pictures, as data for finding.mustache.
#pragma once

#include "report/content/content.hpp"

namespace plumbline::report::html {

/// A `label` and a `text`.
format::Json line_json(const std::pair<std::string, std::string>& line);

class FindingSection {
 public:
  /// `json` is the finding's own object in the result.
  FindingSection(const Report& report, const ReportFinding& finding, const format::Json& json);

  /// For an index into the report's findings.
  FindingSection(const Report& report, std::size_t finding);

  /// Its `subject`, `name` and `symptom`.
  [[nodiscard]] format::Json heading() const;

  /// Adds its case, cause, facts and snippets.
  void add_evidence(format::Json& data) const;

  /// Its case and its replay as lines, for a finding that is not its problem's example.
  [[nodiscard]] format::Json brief_evidence() const;

  /// A picture whose data is malformed, as only that of an edited result can be, is left out.
  [[nodiscard]] format::Json pictures() const;

  /// What sort of fault it is, in two or three words.
  [[nodiscard]] std::string_view sort_of_fault() const;

  /// Such as "fails 601 of 2741 cases (22%)", "3 times" or "31 vertices".
  [[nodiscard]] std::string frequency() const;

  /// How wrong it is, how often, on what input and where, in a line. `problem` has it as its
  /// example.
  [[nodiscard]] std::string severity_text(const ReportProblem& problem) const;

 private:
  [[nodiscard]] format::Json cause() const;
  [[nodiscard]] Lines facts() const;
  [[nodiscard]] Lines model_facts() const;
  [[nodiscard]] format::Json snippets() const;

  const Report& report_;
  const ReportFinding& finding_;
  const format::Json& json_;

  /// The row of its function, if it has one.
  const ReportRow* row_ = nullptr;
  const format::Json* row_json_ = nullptr;
};

}  // namespace plumbline::report::html
