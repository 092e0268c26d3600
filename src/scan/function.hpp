// A function of a header, as the numbers that go in and come out.
//
// Its values are its arguments, its object and its result, as C++ passes them. Each value is cut
// into parts, which have one meaning each: a `Ray` argument is one value, and its origin and
// direction are two parts.
#pragma once

#include <optional>

#include "check/model/type.hpp"
#include "scan/name_words.hpp"

namespace plumbline::scan {

/// What a part is. `points` is four vectors in one flat array. `numbers` is any other run of reals,
/// such as a 2x2 matrix. A `list` has any length; see reading/lists.hpp.
enum class Sort : std::uint8_t {
  scalar,
  integer,
  flag,
  vector,
  quaternion,
  plane,
  matrix,
  points,
  numbers,
  list
};

/// A piece of an argument or a result that has one meaning, such as a ray's origin.
struct Part {
  Sort sort = Sort::scalar;

  /// Its numbers, without any padding. An integer is one number.
  std::size_t count = 1;
  check::Type real = check::Type::f32;

  /// An identifier that no other part of the function has.
  std::string name{};

  /// The words of its own name, and those of the types and the variable that hold it.
  Words words{}, outer_words{};

  /// Its place among the function's values, and the way to it from there, such as ".dir".
  std::size_t value = 0;
  std::string path{};

  /// For a private member: its bytes' place in what `path` leads to.
  std::optional<std::size_t> offset{};

  /// For a quaternion whose members have names.
  std::optional<bool> w_first{};

  /// For a 3x3 matrix whose columns are stored as four numbers each.
  bool is_padded = false;

  /// For a list: the numbers of one item. It is 0 for indices.
  std::size_t width = 0;

  /// For a list of lists of 2D points. An item is then a corner's x and y, and its ring's number.
  bool is_rings = false;

  /// For the flag that says whether an optional result is there.
  bool is_presence = false;

  /// For an integer: its type, and the values that it is given.
  std::string spelling{};
  int low = 0, high = 1;

  bool is_input = false, is_output = false;

  /// Its first number's place among the numbers of all parts.
  std::size_t at = 0;

  [[nodiscard]] bool is_real() const { return sort != Sort::integer && sort != Sort::flag; }
  [[nodiscard]] bool is_indices() const { return sort == Sort::list && width == 0; }
};

/// An argument, the object of a method, or the result.
struct Value {
  enum class Use : std::uint8_t { object, argument, result };

  Use use = Use::argument;
  std::string name{}, spelling{};
  bool is_pointer = false, is_moved = false, is_mutable = false;
  bool is_array = false, is_class = false;

  /// For a result that is a std::optional of `spelling`.
  bool is_optional = false;

  /// How many values there is room for behind a pointer.
  std::size_t items = 1;

  /// What is passed in place of a variable, such as the length of an array.
  std::string constant{};

  /// For the length of a list: the list's place among the values.
  std::optional<std::size_t> length_of{};

  /// How a list is passed. `spelling` is then that of an item. The two items of a `pair` are two
  /// arguments, of which this is the first.
  enum class List : std::uint8_t { none, container, pointer, pair };
  List list = List::none;
};

struct Function {
  /// As the header has it, such as "Line3::distanceTo"; and with its namespaces.
  std::string name, qualified;

  std::string file;
  std::uint64_t line = 0;

  /// The words of its name without the class, of its class, and of its comment.
  Words words, class_words, comment_words;

  /// What stands before the arguments of a call. For a method, after the object and a dot.
  std::string callee;

  /// For an operator, its sign.
  std::string sign;

  std::vector<Value> values;
  std::vector<Part> parts;

  /// Why it is not tried, or empty. A colon may add what is particular to this function.
  std::string left_out;

  /// The sum of its parts' counts.
  std::size_t number_count = 0;

  /// For a second reading of a function, which takes its arrays as lists: the place of the first.
  std::optional<std::size_t> reading_of{};

  /// Places the parts one after another.
  void lay_out();

  [[nodiscard]] std::vector<const Part*> inputs() const;
  [[nodiscard]] std::vector<const Part*> outputs() const;

  /// The bool that it returns, or whether its optional result is there. Null if there is none.
  [[nodiscard]] const Part* returned_flag() const;

  /// The bool that it returns, or the integer, as C has for a bool or a count. Null if there is
  /// none.
  [[nodiscard]] const Part* status() const;

  [[nodiscard]] std::size_t place_of(const Part* part) const {
    return static_cast<std::size_t>(part - parts.data());
  }

  /// The narrowest floating-point type among its parts.
  [[nodiscard]] check::Type type() const;
};

/// The numbers of all the parts of a function, as they lie in memory, or those of one part.
using Numbers = std::vector<check::Number>;

Numbers numbers_of(const Part& part, const Numbers& all);
void set_numbers(const Part& part, const Numbers& numbers, Numbers& all);

}  // namespace plumbline::scan
