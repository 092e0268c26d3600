// The parts of the page, as data for page.mustache. All text in them is plain, but for `svg`.
#pragma once

#include "report/view.hpp"

namespace plumbline::report::html {

/// What a part may still add to the page, in bytes.
class Room {
 public:
  explicit Room(std::size_t bytes) : left_(bytes) {}

  /// False, with nothing taken, if it does not fit. Escaping is allowed for.
  bool take(const format::Json& data);

 private:
  std::size_t left_;
};

/// The finding's `anchor`, `subject`, `name` and `symptom`.
format::Json link_to(const View& view, std::size_t finding);

/// `shown` are the findings that the page has. Null if there are no rows.
format::Json grid_data(const View& view, const std::vector<std::size_t>& shown);

/// The findings, and a model's remarks. Sets `shown`.
format::Json lists_data(const View& view, std::vector<std::size_t>& shown);

/// The finding's size and frequency, in a few words.
std::string weight_of(const View& view, std::size_t finding);

/// Its first picture, or null.
format::Json first_picture(const View& view, std::size_t finding);

}  // namespace plumbline::report::html
