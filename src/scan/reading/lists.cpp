#include "scan/reading/lists.hpp"

#include <algorithm>

#include "format/members.hpp"
#include "scan/reading/parts.hpp"
#include "scan/reading/signatures.hpp"

namespace plumbline::scan {
namespace {

/// Empty unless an item is a point, a real, an index or three indices.
std::optional<Part> list_part(const format::Json& item, const std::string& name) {
  const std::vector<Part> parts = parts_of(item, name);
  const auto integers = std::ranges::count(parts, Sort::integer, &Part::sort);
  const bool is_triple = integers == 3 && format::count_at(item, "size") == 3 * sizeof(int);
  const bool is_alone = parts.size() == 1 && parts[0].path.empty() && !parts[0].offset;
  const bool is_point_or_real = is_alone && parts[0].is_real() && parts[0].count <= 3;
  if (!is_triple && !is_point_or_real && !(is_alone && integers == 1)) {
    return std::nullopt;
  }

  Part list{Sort::list, 1 + most_list_numbers, parts[0].real, name, words_of(name)};
  list.width = is_point_or_real ? parts[0].count : 0;
  return list;
}

/// The type of the items of a std::vector or a std::span. Null for any other type.
const format::Json* container_item(const format::Json& type) {
  const std::string name = format::texts_at(type, "names").back();
  return name == "vector" || name == "span" ? type.find("item") : nullptr;
}

/// Empty unless an item is a container of 2D points.
std::optional<Part> rings_part(const format::Json& item, const std::string& name) {
  const format::Json* corner = container_item(item);
  std::optional<Part> rings = corner == nullptr ? std::nullopt : list_part(*corner, name);
  if (!rings || rings->width != 2) {
    return std::nullopt;
  }
  rings->count = 1 + most_ring_numbers;
  rings->width = 3;
  rings->is_rings = true;
  return rings;
}

class ListReading {
 public:
  ListReading(const Function& plain, const format::Json& declaration)
      : function_(plain),
        parameters_(format::items_at(declaration, "parameters")),
        result_(format::member(declaration, "result")) {
    function_.values.clear();
    function_.parts.clear();
    function_.left_out.clear();
  }

  std::optional<Function> read() {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      add_parameter(i);
    }
    add_result();
    if (!fits_ || std::ranges::count(function_.parts, Sort::list, &Part::sort) == 0) {
      return std::nullopt;
    }

    settle_outputs();
    name_uniquely(function_);
    name_lengths();
    function_.lay_out();
    return function_.inputs().empty() || function_.outputs().empty() ? std::optional<Function>()
                                                                     : function_;
  }

 private:
  [[nodiscard]] const format::Json& type_at(std::size_t place) const {
    return format::member(parameters_[place], "type");
  }

  [[nodiscard]] bool returns_a_status() const {
    const std::string& kind = format::text_at(format::member(result_, "type"), "kind");
    return kind == "integer" || kind == "bool";
  }

  /// The place of the array whose length this parameter is. It stands just before or just after.
  [[nodiscard]] std::optional<std::size_t> counted_by(std::size_t place) const {
    for (const std::size_t other : {place - 1, place + 1}) {
      if (place < parameters_.size() && is_count(parameters_[place]) &&
          other < parameters_.size() && format::is_set(parameters_[other], "pointer")) {
        return other;
      }
    }
    return std::nullopt;
  }

  /// Whether this parameter and the next are the last two, and take two answers of one type.
  [[nodiscard]] bool starts_pair(std::size_t place) const {
    return place + 2 == parameters_.size() && returns_a_status() && !has_input_list() &&
           format::is_set(parameters_[place], "mutable") &&
           format::is_set(parameters_[place + 1], "mutable") &&
           type_at(place).dump() == type_at(place + 1).dump();
  }

  [[nodiscard]] bool has_input_list() const {
    return std::ranges::any_of(
        function_.parts, [](const Part& part) { return part.sort == Sort::list && part.is_input; });
  }

  void add_parameter(std::size_t place) {
    const format::Json& parameter = parameters_[place];
    const format::Json& type = type_at(place);
    Value value{Value::Use::argument, format::text_at(parameter, "name"),
                format::text_at(type, "spelling")};
    value.name = value.name.empty() ? "argument" : value.name;
    value.is_pointer = format::is_set(parameter, "pointer");
    value.is_mutable = format::is_set(parameter, "mutable");

    const bool is_counted = counted_by(place - 1) == place || counted_by(place + 1) == place;
    const bool is_room = value.is_mutable && place + 1 == parameters_.size() && returns_a_status();
    if (counted_by(place) || (place > 0 && function_.values.back().list == Value::List::pair)) {
      function_.values.push_back(value);
    } else if (const format::Json* item = container_item(type); item && !value.is_pointer) {
      // No operation takes a list after three other inputs.
      const bool is_answer =
          value.is_mutable && (has_input_list() || function_.inputs().size() >= 3);
      add_list(value, Value::List::container, *item, !is_answer);
    } else if (starts_pair(place)) {
      add_list(value, Value::List::pair, type, false);
    } else if (value.is_pointer && (is_counted || is_room)) {
      add_list(value, Value::List::pointer, type, is_counted);
    } else if (is_room && format::text_at(type, "kind") == "array") {
      add_list(value, Value::List::pointer, format::member(type, "item"), false);
    } else {
      add_single(value, type);
    }
  }

  void add_result() {
    const format::Json& type = format::member(result_, "type");
    const Value value{Value::Use::result, "result", format::text_at(type, "spelling")};
    if (const format::Json* item = container_item(type)) {
      add_list(value, Value::List::container, *item, false);
    } else if (format::text_at(type, "kind") != "void") {
      add_single(value, type);
    }
    fits_ = fits_ && !format::is_set(result_, "pointer");
  }

  void add_list(Value value, Value::List form, const format::Json& item, bool is_input) {
    const bool may_be_rings =
        !is_input && form == Value::List::container && container_item(item) != nullptr;
    std::optional<Part> part =
        may_be_rings ? rings_part(item, value.name) : list_part(item, value.name);
    fits_ = fits_ && part && (!is_input || part->width > 1);
    value.list = form;
    value.spelling = format::text_at(item, "spelling");
    function_.values.push_back(value);
    if (part) {
      add_part(*part, is_input);
    }
  }

  /// What the function may change is taken for an output.
  void add_single(Value value, const format::Json& type) {
    const std::vector<Part> parts = parts_of(type, value.name);
    fits_ = fits_ && !parts.empty() && (value.is_mutable || !value.is_pointer);
    value.is_array = format::text_at(type, "kind") == "array";
    value.is_class = type.find("members") != nullptr;
    function_.values.push_back(value);
    for (const Part& part : parts) {
      add_part(part, value.use == Value::Use::argument && !value.is_mutable);
    }
  }

  void add_part(Part part, bool is_input) {
    part.value = function_.values.size() - 1;
    part.is_input = is_input;
    part.is_output = !is_input;
    function_.parts.push_back(std::move(part));
  }

  /// A function whose only input is a list that it may change, and that gives no other numbers,
  /// answers in that list.
  void settle_outputs() {
    Part& first = function_.parts.front();
    first.is_output =
        first.is_output || (function_.inputs().size() == 1 && first.sort == Sort::list &&
                            function_.values[first.value].is_mutable &&
                            std::ranges::none_of(function_.outputs(), &Part::is_real));
  }

  void name_lengths() {
    std::vector<Value>& values = function_.values;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (const std::optional<std::size_t> array = counted_by(i)) {
        values[i].length_of = array;
        values[i].constant =
            "static_cast<" + values[i].spelling + ">(" + values[*array].name + ".size())";
      } else if (values[i].list == Value::List::pair) {
        values[i + 1].constant = (values[i + 1].is_pointer ? "&" : "") + values[i].name + "[1]";
      }
    }
  }

  Function function_;
  std::span<const format::Json> parameters_;
  const format::Json& result_;
  bool fits_ = true;
};

}  // namespace

std::optional<Function> with_lists(const Function& plain, const format::Json& declaration) {
  if (plain.callee.empty() || !plain.sign.empty() || declaration.find("object") != nullptr) {
    return std::nullopt;
  }
  return ListReading(plain, declaration).read();
}

}  // namespace plumbline::scan
