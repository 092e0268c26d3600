// The parts of the page, as data for page.mustache. All text in them is plain, but for `svg`.
#pragma once

#include <span>

#include "report/view.hpp"

namespace plumbline::report::html {

/// What a part may still add to the page, in bytes.
class Room {
 public:
  explicit Room(std::size_t bytes) : left_(bytes) {}

  /// False, with nothing taken, if it does not fit. Escaping is allowed for.
  bool take(const format::Json& data);

  [[nodiscard]] std::size_t left() const { return left_; }

 private:
  std::size_t left_;
};

/// A problem that the page has.
struct Listed {
  const ProblemView* problem;

  /// Its `anchor`, `number`, `subject`, `name` and `symptom`; and those with its `weight` and
  /// `fix`.
  format::Json link, lead;
};

/// Null if there are no rows.
format::Json grid_data(const View& view, std::span<const Listed> listed);

/// That of the operation's row in the grid. It must have a row in the view.
std::string operation_anchor(const View& view, const std::string& op);

/// The problems, and a model's remarks. Sets `listed`.
format::Json lists_data(const View& view, std::vector<Listed>& listed);

/// The rows of the tables of a finding's case. They throw InputError if it has none.
format::Json input_rows(const format::Json& finding);
format::Json answer_rows(const format::Json& finding);

/// The `id` and `term` of each word in the data's texts that the glossary explains.
format::Json terms_in(const format::Json& data);

/// The same with each `meaning`, for all that the page needs.
format::Json glossary_for(const format::Json& page);

}  // namespace plumbline::report::html
