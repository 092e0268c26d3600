#include "scan/reading/signatures.hpp"

#include <algorithm>

#include "format/members.hpp"
#include "scan/reading/parts.hpp"

namespace plumbline::scan {
namespace {

using format::is_set;
using format::Json;
using format::optional_text;
using format::text_at;

constexpr const char* other_type = "it has a type that is not plain numbers: ";

void leave_out(Function& function, const std::string& reason) {
  if (function.left_out.empty()) {
    function.left_out = reason;
  }
}

void add_parts_of_item(Function& function, const Json& type, const std::string& name,
                       const std::string& path) {
  const Value& value = function.values.back();
  const bool is_result = value.use == Value::Use::result;
  std::vector<Part> parts = parts_of(type, name);
  if (parts.empty()) {
    leave_out(function, other_type + value.spelling);
  }

  for (Part& part : parts) {
    // A guess at a flag or an index inside a struct would break what the struct stands for.
    const bool is_state = !part.is_real() && parts.size() > 1;
    if (is_state && !is_result && (!value.is_mutable || value.use == Value::Use::object)) {
      leave_out(function, other_type + value.spelling);
    }
    part.value = function.values.size() - 1;
    part.path.insert(0, path);
    part.is_input = !is_result && !is_state;
    part.is_output = is_result || value.is_mutable;
    function.parts.push_back(std::move(part));
  }
}

void add_value(Function& function, Value value, const Json& passed, const Json& type) {
  value.spelling = text_at(type, "spelling");
  value.is_pointer = is_set(passed, "pointer");
  value.is_moved = is_set(passed, "moved");
  value.is_mutable = is_set(passed, "mutable");
  value.is_array = text_at(type, "kind") == "array";
  value.is_class = type.find("members") != nullptr;
  function.values.push_back(value);

  if (value.is_pointer && text_at(type, "kind") == "real") {
    add_parts_of_item(function, type, value.name, "");
    function.values.back().items = function.parts.back().count = reals_behind_a_pointer;
    function.parts.back().sort = Sort::numbers;
  } else if (value.is_pointer) {
    function.values.back().items = items_behind_a_pointer;
    for (std::size_t i = 0; i < items_behind_a_pointer; ++i) {
      const std::string number = std::to_string(i);
      add_parts_of_item(function, type, value.name + (i == 0 ? "" : number), "[" + number + "]");
    }
  } else {
    add_parts_of_item(function, type, value.use == Value::Use::object ? "" : value.name, "");
  }
}

void add_parameters(Function& function, std::span<const Json> parameters) {
  const auto is_pointer = [](const Json& parameter) { return is_set(parameter, "pointer"); };
  const bool has_pointers = std::ranges::any_of(parameters, is_pointer);

  for (auto parameter = parameters.begin(); parameter != parameters.end(); ++parameter) {
    Value value{Value::Use::argument, text_at(*parameter, "name")};
    if (value.name.empty()) {
      value.name = std::string(1, static_cast<char>('a' + function.values.size() % 26));
    }
    if (has_pointers && is_count(*parameter)) {
      value.constant = std::to_string(counted_items);
      function.values.push_back(value);
    } else {
      add_value(function, value, *parameter, format::member(*parameter, "type"));
    }
  }
}

void add_result(Function& function, const Json& result) {
  const Json& type = format::member(result, "type");
  const bool changes_something =
      std::ranges::any_of(function.values, [](const Value& value) { return value.is_mutable; });
  const bool is_borrowed = is_set(result, "reference") || is_set(result, "pointer");

  // Such a function returns what it has changed.
  if (text_at(type, "kind") == "void" || (is_borrowed && changes_something)) {
    return;
  }
  if (is_set(result, "pointer") || text_at(type, "kind") == "array") {
    return leave_out(function, "it returns a pointer");
  }

  Value value{Value::Use::result, "result"};
  value.is_optional = text_at(type, "spelling").starts_with("std::optional<");
  if (value.is_optional) {
    Part found{Sort::flag};
    found.name = "found";
    found.is_presence = true;
    found.value = function.values.size();
    found.is_output = true;
    function.parts.push_back(found);
  }
  add_value(function, value, Json::object(),
            value.is_optional ? format::member(type, "item") : type);
}

/// A friend is found only through its arguments.
std::string callee_of(const Json& declaration) {
  std::string name = text_at(declaration, "name") + text_at(declaration, "template_arguments");
  if (declaration.find("object") != nullptr || is_set(declaration, "friend")) {
    return name;
  }
  const std::string scope = optional_text(declaration, "scope");
  return scope.empty()
             ? "::" + text_at(declaration, "qualified") + text_at(declaration, "template_arguments")
             : scope + "::" + name;
}

}  // namespace

bool is_count(const Json& parameter) {
  return text_at(format::member(parameter, "type"), "kind") == "integer" &&
         !is_set(parameter, "pointer") && !is_set(parameter, "mutable") &&
         has_any(words_of(text_at(parameter, "name")), "n* count* cnt size len*");
}

void name_uniquely(Function& function) {
  Words taken{"pl", "in", "out", "kind", "crash", "hang", function.callee};
  for (const Value& value : function.values) {
    taken.push_back(value.spelling.substr(0, value.spelling.find_first_of(":<[ ")));
  }
  for (Part& part : function.parts) {
    part.name = unused_name(identifier_from(part.name.empty() ? "self" : part.name), taken);
  }
  for (Value& value : function.values) {
    const bool is_free = std::ranges::count(taken, value.name) == 0;
    value.name = unused_name(is_free ? value.name : "your_" + value.name, taken);
  }
}

Function function_from(const Json& declaration) {
  const std::string& name = text_at(declaration, "name");
  const std::string& owner = text_at(declaration, "class");

  Function function;
  function.name = owner.empty() ? name : owner + "::" + name;
  function.qualified = text_at(declaration, "qualified");
  function.file = text_at(declaration, "file");
  function.line = format::count_at(declaration, "line");
  function.words = words_of(name);
  function.class_words = words_of(owner);
  function.comment_words = words_of(text_at(declaration, "comment"));
  function.left_out = text_at(declaration, "obstacle");
  if (!function.left_out.empty()) {
    return function;
  }

  function.callee = callee_of(declaration);
  if (const Json* object = declaration.find("object")) {
    add_value(function, {Value::Use::object, "object"}, *object, format::member(*object, "type"));
  } else if (is_set(declaration, "operator") && is_set(declaration, "friend")) {
    function.sign = name.substr(std::string_view("operator").size());
  }
  add_parameters(function, format::items_at(declaration, "parameters"));
  add_result(function, format::member(declaration, "result"));

  const std::vector<const Part*> inputs = function.inputs();
  if (std::ranges::none_of(inputs, &Part::is_real) || function.outputs().empty()) {
    leave_out(function, inputs.empty() || !function.outputs().empty()
                            ? "it takes no floating-point number"
                            : "it gives no result");
  }
  name_uniquely(function);
  function.lay_out();
  return function;
}

}  // namespace plumbline::scan
