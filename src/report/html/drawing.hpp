// A finding's case, read from the JSON result, on its way to becoming a picture.
#pragma once

#include "report/html/scene.hpp"

namespace plumbline::report::html {

/// The input, the subject's answer or the right one. What is missing or not finite reads as empty.
class Values {
 public:
  Values(const format::Json* record, bool integers) : record_(record), integers_(integers) {}

  /// In row-major order.
  [[nodiscard]] std::vector<Number> numbers(std::string_view name) const;
  [[nodiscard]] std::optional<Number> number(std::string_view name) const;

  /// The items of a list, up to the first that is not finite.
  [[nodiscard]] std::vector<std::vector<Number>> items(std::string_view name) const;

  [[nodiscard]] std::optional<Point> point(std::string_view name) const;
  [[nodiscard]] std::vector<Point> points(std::string_view name) const;
  [[nodiscard]] std::string word(std::string_view name) const;
  [[nodiscard]] bool is_finite() const;
  [[nodiscard]] bool has_nan() const { return holds("nan\""); }

  /// Whether it is there, and holds a NaN or an infinity.
  [[nodiscard]] bool is_lost(std::string_view name) const;

 private:
  [[nodiscard]] bool holds(std::string_view text) const;
  [[nodiscard]] std::vector<Number> all_in(const format::Json& value) const;
  [[nodiscard]] const format::Json* find(std::string_view name) const {
    return record_ != nullptr ? record_->find(name) : nullptr;
  }

  const format::Json* record_;
  bool integers_;
};

/// Of the first three numbers; missing ones are 0.
Point point_of(std::span<const Number> numbers);

/// Whoever draws it may take `value()` of what the picture cannot do without.
struct Drawing {
  std::string op;
  Values in, got, right;

  /// The check that failed, and the output that is inaccurate if the finding names one.
  std::string check, blamed;

  std::string kind{};
  Scene scene{};
  Lines legend{};
  std::vector<std::string> notes{};

  /// Marks a point of the input.
  Point mark(const std::string& name, Tone tone);

  /// Marks the two answers, where they are there. `what` tells several such pairs apart.
  void compare(const std::optional<Point>& right_point, const std::optional<Point>& got_point,
               const std::string& what = {});

  /// Marks where an output belongs that is NaN or infinite.
  void mark_lost(const Point& at, const std::string& name);

  /// Puts in words an error that no two points show, such as that of a distance or an angle.
  void write_blamed_number();
};

/// How an operation is drawn. `kind` becomes the class of its figure.
struct Way {
  std::string_view op, kind;
  void (*draw)(Drawing&);
  int dimensions = 3;
};

std::span<const Way> geometry_ways();
std::span<const Way> motion_ways();
std::span<const Way> collision_ways();
std::span<const Way> polygons_ways();
std::span<const Way> closest_ways();
std::span<const Way> directions_ways();
std::span<const Way> quadrics_ways();
std::span<const Way> regions_ways();
void draw_curve(Drawing& d);
void draw_chain(Drawing& d);

/// For an operation that is in none of those tables. `roles` is the finding's member.
void draw_from_roles(Drawing& d, const format::Json& roles);

}  // namespace plumbline::report::html
