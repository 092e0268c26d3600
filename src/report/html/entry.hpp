// One finding or remark on the page: its evidence and its pictures, as data for entry.mustache.
#pragma once

#include "report/view.hpp"

namespace plumbline::report::html {

/// A `label` and a `text`.
format::Json line_json(const std::pair<std::string, std::string>& line);

class Entry {
 public:
  /// `json` is the finding's own object in the result.
  Entry(const View& view, const FindingView& finding, const format::Json& json);

  /// For a place in the view's findings.
  Entry(const View& view, std::size_t finding);

  /// Its `subject`, `name` and `symptom`.
  [[nodiscard]] format::Json heading() const;

  /// Adds its case, cause, facts and snippets.
  void add_evidence(format::Json& data) const;

  /// Its case and its replay as lines, for a finding that is not its problem's example.
  [[nodiscard]] format::Json brief_evidence() const;

  /// One that is malformed, as only an edited result can be, is left out.
  [[nodiscard]] format::Json pictures() const;

  /// What sort of fault it is, in two or three words.
  [[nodiscard]] std::string_view sort() const;

  /// Such as "fails 601 of 2741 cases (22%)", "3 times" or "31 vertices".
  [[nodiscard]] std::string frequency() const;

  /// How wrong it is, how often, on what input and where, in a line. `problem` has it as its
  /// example.
  [[nodiscard]] std::string weight(const ProblemView& problem) const;

 private:
  [[nodiscard]] format::Json cause() const;
  [[nodiscard]] Lines facts() const;
  [[nodiscard]] Lines model_facts() const;
  [[nodiscard]] format::Json snippets() const;

  const View& view_;
  const FindingView& finding_;
  const format::Json& json_;

  /// Its function's, if it has one.
  const RowView* row_ = nullptr;
  const format::Json* row_json_ = nullptr;
};

}  // namespace plumbline::report::html
