// What an operation's picture is drawn from, and into.
//
// Each file in this folder has the pictures of one family of operations, and lists them in a table
// at its end. An operation that is in no table is drawn from the roles of its fields.
#pragma once

#include "report/html/pictures/pictures.hpp"
#include "report/html/scene/scene.hpp"

namespace plumbline::report::html {

/// The input, the subject's answer or the right one. What is missing or not finite reads as empty.
class CaseValues {
 public:
  CaseValues(const format::Json* record, bool integers) : record_(record), integers_(integers) {}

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
  [[nodiscard]] bool is_not_finite(std::string_view name) const;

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

/// A finding's case, and the scene that is being made of it. Code that draws may call `value()` on
/// what it cannot do without. If that is missing, the finding has no picture.
struct Drawing {
  CaseValues in, got, right;

  /// The check that failed, and the output that is inaccurate if the finding names one.
  std::string check, wrong_output;

  std::string kind{};
  Scene scene{};
  Lines legend{};
  std::vector<std::string> notes{};

  /// Marks a point of the input.
  Point mark(const std::string& name, Colour colour);

  /// Marks the two answers, where they are there. `what` tells several such pairs apart.
  void compare(const std::optional<Point>& right_point, const std::optional<Point>& got_point,
               const std::string& what = {});

  /// Marks where an output belongs that is NaN or infinite.
  void mark_not_finite(const Point& at, const std::string& name);

  /// Puts in words an error that no two points show, such as that of a distance or an angle.
  void write_wrong_number();
};

/// How an operation is drawn. `kind` becomes the class of its HTML figure.
struct OperationPicture {
  std::string_view op, kind;
  void (*draw)(Drawing&);
  int dimensions = 3;

  /// What complete_answers calls, if anything.
  void (*complete)(const format::Json& finding, Answers& answers) = nullptr;
};

using PictureTable = std::vector<OperationPicture>;

// clang-format off
namespace chain { PictureTable pictures(); }
namespace closest { PictureTable pictures(); }
namespace collision { PictureTable pictures(); }
namespace curves { PictureTable pictures(); }
namespace directions { PictureTable pictures(); }
namespace planes { PictureTable pictures(); }
namespace polygons { PictureTable pictures(); }
namespace polytopes { PictureTable pictures(); }
namespace predicates { PictureTable pictures(); }
namespace rays { PictureTable pictures(); }
namespace rotations { PictureTable pictures(); }
namespace segments { PictureTable pictures(); }
namespace transforms { PictureTable pictures(); }
// clang-format on

/// For an operation that is in none of those tables. `roles` is the finding's member.
void draw_from_roles(Drawing& d, const format::Json& roles);

}  // namespace plumbline::report::html
