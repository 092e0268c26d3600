#include "report/html/operations/drawing.hpp"

#include "format/numbers.hpp"

namespace plumbline::report::html {
namespace {

using format::Json;

/// More would be a blur, and would make the page large.
constexpr std::size_t most_items = 200;

}  // namespace

std::vector<Number> CaseValues::all_in(const Json& value) const {
  std::vector<Number> numbers;
  if (value.kind != Json::Kind::array) {
    // A double does not hold every 64-bit integer.
    const bool whole = integers_ && value.text.size() <= 20 &&
                       value.text.find_first_not_of("-0123456789") == std::string::npos;
    numbers.push_back(whole ? std::strtold(value.text.c_str(), nullptr)
                            : format::read_number(value, Type::f64));
  }
  for (const Json& item : value.items) {
    const std::vector<Number> more = all_in(item);
    numbers.insert(numbers.end(), more.begin(), more.end());
  }
  return numbers;
}

std::vector<Number> CaseValues::numbers(std::string_view name) const {
  std::vector<Number> all = find(name) != nullptr ? all_in(*find(name)) : std::vector<Number>();
  return all_finite(all) ? all : std::vector<Number>();
}

std::optional<Number> CaseValues::number(std::string_view name) const {
  const std::vector<Number> all = numbers(name);
  return all.size() == 1 ? std::optional(all.front()) : std::nullopt;
}

std::vector<std::vector<Number>> CaseValues::items(std::string_view name) const {
  std::vector<std::vector<Number>> list;
  if (find(name) != nullptr && find(name)->items.size() > most_items) {
    throw std::length_error("too many to draw");
  }
  for (std::size_t i = 0; find(name) != nullptr && i < find(name)->items.size(); ++i) {
    std::vector<Number> item = all_in(find(name)->items[i]);
    if (!all_finite(item)) {
      break;
    }
    list.push_back(std::move(item));
  }
  return list;
}

std::optional<Point> CaseValues::point(std::string_view name) const {
  const std::vector<Number> all = numbers(name);
  return all.empty() ? std::nullopt : std::optional(point_of(all));
}

std::vector<Point> CaseValues::points(std::string_view name) const {
  std::vector<Point> list;
  for (const std::vector<Number>& item : items(name)) {
    list.push_back(point_of(item));
  }
  return list;
}

std::string CaseValues::word(std::string_view name) const {
  return find(name) != nullptr ? find(name)->text : "";
}

bool CaseValues::is_finite() const { return !holds("nan\"") && !holds("inf\""); }

bool CaseValues::holds(std::string_view text) const {
  return record_ != nullptr && record_->dump().find(text) != std::string::npos;
}

bool CaseValues::is_not_finite(std::string_view name) const {
  return find(name) != nullptr && !CaseValues(find(name), integers_).is_finite();
}

Point point_of(std::span<const Number> numbers) {
  Point point{};
  std::copy_n(numbers.begin(), std::min<std::size_t>(numbers.size(), 3), point.begin());
  return point;
}

Point Drawing::mark(const std::string& name, Colour colour) {
  scene.marks.push_back({in.point(name).value(), name, colour});
  return scene.marks.back().at;
}

void Drawing::compare(const std::optional<Point>& right_point,
                      const std::optional<Point>& got_point, const std::string& what) {
  const std::string suffix = what.empty() ? "" : " " + what;
  if (right_point) {
    scene.marks.push_back({*right_point, "right" + suffix, Colour::right});
  }
  if (got_point) {
    scene.marks.push_back({*got_point, "got" + suffix, Colour::wrong});
  }
  if (right_point && got_point) {
    scene.pairs.emplace_back(*right_point, *got_point);
  }
}

void Drawing::mark_not_finite(const Point& at, const std::string& name) {
  scene.marks.push_back(
      {at, name + (got.has_nan() ? ": NaN" : ": \u221e"), Colour::wrong, Symbol::not_finite});
}

void Drawing::write_wrong_number() {
  if (right.number(wrong_output) && got.number(wrong_output)) {
    scene.right_words = fmt::format("right: {} {}", wrong_output, right.word(wrong_output));
    scene.got_words = fmt::format("got: {} {}", wrong_output, got.word(wrong_output));
  }
  wrong_output.clear();
}

}  // namespace plumbline::report::html
