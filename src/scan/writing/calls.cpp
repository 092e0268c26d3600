#include "scan/writing/calls.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scan/reading/signatures.hpp"

namespace plumbline::scan {
namespace {

std::string offset_of(const Part& part) {
  return part.offset ? fmt::format(", {}", *part.offset) : "";
}

/// A constructor may leave numbers unset, such as the fourth of a padded vector.
std::string declaration_of(const Value& value) {
  if (value.is_class) {
    return fmt::format("auto {} = pl::zero<{}>();", value.name,
                       value.items > 1
                           ? fmt::format("std::array<{}, {}>", value.spelling, value.items)
                           : value.spelling);
  }
  const std::size_t brackets =
      value.spelling.ends_with(']') ? value.spelling.find('[') : std::string::npos;
  return fmt::format("{} {}{}{}{{}};", value.spelling.substr(0, brackets), value.name,
                     value.items > 1 ? fmt::format("[{}]", value.items) : "",
                     brackets == std::string::npos ? "" : value.spelling.substr(brackets));
}

std::string assignment(const Value& value, const Part& part, const std::string& input) {
  const std::string place = value.name + part.path;
  if (!part.is_real()) {
    return fmt::format("{} = static_cast<{}>({});", place, part.spelling, input);
  }
  return fmt::format("pl::put({}, {}{});", place,
                     part.is_padded ? "pl::padded(" + input + ")" : input, offset_of(part));
}

/// For an argument that needs no variable. Empty for any other.
std::string as_expression(const Value& value, const Part& part, const std::string& input) {
  if (value.is_mutable || value.is_pointer || value.is_array || !part.path.empty() || part.offset ||
      part.is_padded) {
    return {};
  }
  if (value.spelling == our_type(part)) {
    return value.is_moved ? fmt::format("{}({})", value.spelling, input) : input;
  }
  if (part.count > 1 && !value.is_class) {
    return {};
  }
  return fmt::format("{}<{}>({})", part.is_real() ? "pl::as" : "static_cast", value.spelling,
                     input);
}

std::string item_type(const Part& list) {
  return list.width == 0   ? "int"
         : list.width == 1 ? scalar_type(list.real)
                           : fmt::format("pl::Vec{}<{}>", list.width, scalar_type(list.real));
}

/// No answer has more than three items for each corner, nor more than a few without corners.
std::string room_for(const Function& function, const Words& inputs) {
  std::string room = "8";
  for (const Part* part : function.inputs()) {
    if (part->sort == Sort::list) {
      room += fmt::format(" + 3 * {}.size()", inputs[function.place_of(part)]);
    }
  }
  return room;
}

std::string list_argument(const Function& function, const Part& part, const Words& inputs,
                          Words& statements) {
  const std::string& input = inputs[function.place_of(&part)];
  const Value& value = function.values[part.value];
  const bool grows = value.list == Value::List::container;
  statements.push_back(
      part.is_input
          ? fmt::format("auto {} = pl::list_as<{}>({});", value.name, value.spelling, input)
          : fmt::format("auto {} = pl::room<{}>({});", value.name, value.spelling,
                        grows ? "0" : room_for(function, inputs)));
  if (value.list == Value::List::pair && !value.is_pointer) {
    return value.name + "[0]";
  }
  return grows ? value.name : value.name + ".data()";
}

/// An array's length is the function's result. A bool stands for two answers or none.
std::string list_output(const Function& function, const Part& part) {
  const Value& value = function.values[part.value];
  const Part* status = function.status();
  if (part.is_indices()) {
    return fmt::format("pl::indices({})", value.name);
  }
  if (part.is_rings) {
    return fmt::format("pl::numbered<{}>({})", scalar_type(part.real), value.name);
  }

  std::string whole = fmt::format("pl::list_as<{}>({})", item_type(part), value.name);
  if (value.list == Value::List::container || status == nullptr) {
    return whole;
  }
  const std::string& result = function.values[status->value].name;
  return fmt::format("pl::first_of({}, {}{})", whole, result,
                     status->sort == Sort::flag ? " ? 2 : 0" : "");
}

/// Adds the statements that fill the value, and returns what is passed for it.
std::string argument_for(const Function& function, std::size_t place, const Words& inputs,
                         Words& statements) {
  const Value& value = function.values[place];
  if (!value.constant.empty()) {
    return value.constant;
  }

  if (value.list != Value::List::none) {
    const Part& part = *std::ranges::find(function.parts, place, &Part::value);
    return list_argument(function, part, inputs, statements);
  }

  // Beside a list, a pointer to one answer may really lead to one for each item.
  if (function.reading_of && value.is_pointer) {
    statements.push_back(fmt::format("std::vector<{0}> {1}_room({2}, pl::zero<{0}>());",
                                     value.spelling, value.name, room_for(function, inputs)));
    statements.push_back(fmt::format("auto& {0} = {0}_room[0];", value.name));
    return "&" + value.name;
  }

  Words own{declaration_of(value)};
  for (std::size_t i = 0; i < function.parts.size(); ++i) {
    if (const Part& part = function.parts[i]; part.value == place && part.is_input) {
      if (std::string expression = as_expression(value, part, inputs[i]); !expression.empty()) {
        return expression;
      }
      own.push_back(assignment(value, part, inputs[i]));
    }
  }
  statements.insert(statements.end(), own.begin(), own.end());

  // A variable that is not const could choose another overload.
  const bool is_const = !value.is_mutable && !value.is_moved && !value.is_array && value.items == 1;
  const std::string name = is_const         ? "std::as_const(" + value.name + ")"
                           : value.is_moved ? "std::move(" + value.name + ")"
                                            : value.name;
  return value.items > 1    ? name + (value.is_class ? ".data()" : "")
         : value.is_pointer ? "&" + name
                            : name;
}

std::string output_of(const Value& value, const Part& part) {
  if (part.is_presence) {
    return value.name + ".has_value()";
  }

  const std::string whole =
      value.is_optional ? fmt::format("{}.value_or(pl::zero<{}>())", value.name, value.spelling)
                        : value.name;
  std::string place = whole + part.path;
  if (part.path.empty() && value.items == 1 && value.spelling == our_type(part)) {
    return place;
  }
  if (!part.is_real()) {
    return fmt::format("static_cast<{}>({})", our_type(part), place);
  }
  return part.is_padded ? fmt::format("pl::unpadded(pl::get<std::array<{}, 12>>({}{}))",
                                      scalar_type(part.real), place, offset_of(part))
                        : fmt::format("pl::get<{}>({}{})", our_type(part), place, offset_of(part));
}

std::string expression_of(const Function& function, Words arguments) {
  if (!function.sign.empty()) {
    return arguments.size() == 1 ? function.sign + arguments[0]
                                 : arguments[0] + " " + function.sign + " " + arguments[1];
  }
  std::string callee = function.callee;
  if (function.values.front().use == Value::Use::object) {
    callee.insert(0, arguments.front() + ".");
    arguments.erase(arguments.begin());
  }
  return fmt::format("{}({})", callee, fmt::join(arguments, ", "));
}

}  // namespace

std::string scalar_type(check::Type type) { return type == check::Type::f32 ? "float" : "double"; }

std::string our_type(const Part& part) {
  std::string scalar = scalar_type(part.real);
  switch (part.sort) {
    case Sort::scalar:
      return scalar;
    case Sort::integer:
      return "int";
    case Sort::flag:
      return "bool";
    case Sort::vector:
      return fmt::format("pl::Vec{}<{}>", part.count, scalar);
    case Sort::quaternion:
      return fmt::format("pl::Quat<{}>", scalar);
    case Sort::plane:
      return fmt::format("pl::Plane<{}>", scalar);
    case Sort::points:
      return fmt::format("std::array<pl::Vec{}<{}>, {}>", part.count / counted_items, scalar,
                         counted_items);
    case Sort::list:
      return fmt::format("std::vector<{}>", item_type(part));
    case Sort::matrix:
      return fmt::format("pl::Mat{}<{}>", part.count == 9 ? 3 : 4, scalar);
    default:
      return fmt::format("std::array<{}, {}>", scalar, part.count);
  }
}

Call call_of(const Function& function, const Words& inputs) {
  Call call;
  Words arguments;
  std::string keeper;
  for (std::size_t i = 0; i < function.values.size(); ++i) {
    if (function.values[i].use == Value::Use::result) {
      keeper = "const auto " + function.values[i].name + " = ";
    } else {
      arguments.push_back(argument_for(function, i, inputs, call.statements));
    }
  }
  call.statements.push_back(keeper + expression_of(function, arguments) + ";");

  for (const Part& part : function.parts) {
    call.outputs.push_back(!part.is_output ? ""
                           : part.sort == Sort::list
                               ? list_output(function, part)
                               : output_of(function.values[part.value], part));
  }
  return call;
}

}  // namespace plumbline::scan
