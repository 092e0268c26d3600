// Private: between the JSON of a case on one line and the records of frames.hpp.
//
// It reads what `plumbline generate --offline` writes, and checks only enough to stay in bounds.
// The answers repeat each input as it was written, so the audit refuses one that is not valid.
#pragma once

#include <clocale>
#include <cstdlib>
#include <plumbline/sdk/case_line.hpp>
#include <plumbline/sdk/frames.hpp>
#include <vector>

namespace plumbline::sdk {

using Fields = std::vector<std::pair<std::string_view, ops::Role>>;

template <class Struct>
Fields fields_of() {
  Fields fields;
  Struct{}.fields([&](std::string_view name, ops::Role role, const auto&, ops::Limits = {}) {
    fields.emplace_back(name, role);
  });
  return fields;
}

inline std::string_view without(std::string_view text, std::string_view padding) {
  text.remove_prefix((std::min)(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// The items of an array, or the keys and values of an object in turn. None if it is not closed.
inline std::vector<std::string_view> parts_of(std::string_view json) {
  std::vector<std::string_view> parts;
  std::size_t start = 1;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char c = json[i];
    if (in_string || c == '"') {
      in_string = in_string != (c == '"');
      i += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}' ? --depth == 0 : depth == 1 && (c == ',' || c == ':')) {
      if (const auto part = without(json.substr(start, i - start), " \t"); !part.empty()) {
        parts.push_back(part);
      }
      start = i + 1;
      if (depth == 0) {
        break;
      }
    }
  }
  return depth == 0 && start == json.size() ? parts : std::vector<std::string_view>();
}

/// Empty if the object has no such key.
inline std::string_view value_of(std::string_view object, std::string_view key) {
  const std::vector<std::string_view> parts = parts_of(object);
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
    if (without(parts[i], "\"") == key) {
      return parts[i + 1];
    }
  }
  return {};
}

inline bool put_scalar(std::string& numbers, ops::Type type, std::string_view json) {
  std::string text(json == "true" ? "1" : json == "false" ? "0" : without(json, "\""));
  std::replace(text.begin(), text.end(), '.', *std::localeconv()->decimal_point);

  char* end = nullptr;
  if (ops::is_integer(type)) {
    put_number(numbers, type, std::strtoll(text.c_str(), &end, 10));
  } else if (type == ops::Type::f32) {
    put(numbers, std::strtof(text.c_str(), &end));
  } else {
    put(numbers, std::strtod(text.c_str(), &end));
  }
  return !text.empty() && *end == '\0';
}

inline bool put_value(std::string& numbers, ops::Type type, std::string_view json, Shape& shape,
                      std::size_t level = 0) {
  if (json.front() != '[' || level == ops::max_rank) {
    ++shape.count;
    return put_scalar(numbers, type, json);
  }

  const std::vector<std::string_view> items = parts_of(json);
  shape.sizes[level] = static_cast<std::uint32_t>(items.size());
  return std::all_of(items.begin(), items.end(), [&](std::string_view item) {
    return put_value(numbers, type, item, shape, level + 1);
  });
}

/// Empty, which is no record, if a value is not made of numbers.
inline std::string record_in(std::string_view object, const Fields& fields, ops::Type type) {
  std::uint32_t present = 0;
  std::string shapes, numbers;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (const std::string_view json = value_of(object, fields[i].first); !json.empty()) {
      Shape shape{};
      if (!put_value(numbers, ops::type_of(fields[i].second, type), json, shape)) {
        return {};
      }
      put(shapes, shape);
      present |= 1U << i;
    }
  }

  std::string record;
  put(record, present);
  return present == 0 ? std::string() : record.append(shapes).append(numbers);
}

inline std::string scalar_json(std::string_view& numbers, ops::Role role, ops::Type type) {
  return with_type(ops::type_of(role, type), [&](auto number) {
    take(numbers, number);
    if (role == ops::Role::kind) {
      return member_text(static_cast<Kind>(static_cast<int>(number)));
    }
    return role == ops::Role::flag ? member_text(number > 0) : member_text(number);
  });
}

inline std::string value_json(std::string_view& numbers, ops::Role role, ops::Type type,
                              const Shape& shape, std::size_t level = 0) {
  if (level == ops::max_rank || shape.sizes[level] == 0) {
    return shape.count == 0 ? "[]" : scalar_json(numbers, role, type);
  }

  std::string items;
  for (std::uint32_t i = 0; i < shape.sizes[level]; ++i) {
    items += (i == 0 ? "" : ",") + value_json(numbers, role, type, shape, level + 1);
  }
  return '[' + items + ']';
}

/// Whether all its rows have one length.
inline bool is_regular(const Shape& shape) {
  std::uint64_t count = 1;
  for (const std::uint32_t size : shape.sizes) {
    count *= size == 0 ? 1 : size;
  }
  return shape.count == 0 || shape.count == count;
}

/// Empty if some field is not regular.
inline std::string object_json(std::string_view record, const Fields& fields, ops::Type type) {
  std::uint32_t present = 0;
  take(record, present);
  std::array<Shape, ops::max_fields> shapes{};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if ((present >> i & 1U) != 0 && !(take(record, shapes[i]) && is_regular(shapes[i]))) {
      return {};
    }
  }

  std::string members;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if ((present >> i & 1U) != 0) {
      members += (members.empty() ? "\"" : ",\"") + std::string(fields[i].first) +
                 "\":" + value_json(record, fields[i].second, type, shapes[i]);
    }
  }
  return '{' + members + '}';
}

}  // namespace plumbline::sdk
