// The sections of the HTML report. It is one file that loads nothing else.
//
// | Folder      | Job                                                                     |
// |-------------|-------------------------------------------------------------------------|
// | page/       | Makes the data of each section, as JSON, and fills the templates        |
// | assets/     | The templates, styles and script, which CMake compiles in               |
// | pictures/   | The pictures of a finding: its case, ulp map, error plot and mesh       |
// | operations/ | Turns each operation's case into a Scene of points, lines and planes    |
// | scene/      | Chooses views of a Scene, and paints them as SVG                        |
//
// All text in the data is plain, but for `svg`. Each section has a budget of bytes, and together
// they keep the page under 3 MB. Past its budget, the mildest problems lose their pictures, and
// then are only counted.
#pragma once

#include <span>

#include "report/content/content.hpp"

namespace plumbline::report::html {

/// What a section may still add to the page, in bytes.
class ByteBudget {
 public:
  explicit ByteBudget(std::size_t bytes) : left_(bytes) {}

  /// False, with nothing taken, if it does not fit. Escaping is allowed for.
  bool take(const format::Json& data);

  [[nodiscard]] std::size_t left() const { return left_; }

 private:
  std::size_t left_;
};

/// A problem that fits on the page.
struct ListedProblem {
  const ReportProblem* problem;

  /// Its `anchor`, `number`, `subject`, `name` and `symptom`; and those with its `weight` and
  /// `fix`.
  format::Json link, lead;
};

/// Null if there are no rows.
format::Json grid_data(const Report& report, std::span<const ListedProblem> listed);

/// The anchor of the operation's row in the grid. The report must have such a row.
std::string operation_anchor(const Report& report, const std::string& op);

/// The problems, and a model's remarks. Sets `listed`.
format::Json lists_data(const Report& report, std::vector<ListedProblem>& listed);

/// Data for affected.mustache, or null if the finding lists nothing. The table that uses up the
/// budget says so, and those after it are null.
format::Json affected_table(const format::Json& finding, ByteBudget& budget);

/// The rows of the tables of a finding's case. They throw InputError if it has none.
format::Json input_rows(const format::Json& finding);
format::Json answer_rows(const format::Json& finding);

/// The `id` and `term` of each word in the data's texts that the glossary explains.
format::Json terms_in(const format::Json& data);

/// The same with each `meaning`, for all that the page needs.
format::Json glossary_for(const format::Json& page);

}  // namespace plumbline::report::html
