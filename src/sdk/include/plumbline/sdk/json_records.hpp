// Private: converts between the JSON of a case on one line and the records of frames.hpp.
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
    const bool sizes = fields[i].second == ops::Role::ring_sizes;
    const bool corners = i + 1 < fields.size() && fields[i + 1].second == ops::Role::ring_sizes;
    if (const std::string_view given = value_of(object, fields[sizes ? i - 1 : i].first);
        !given.empty()) {
      const std::string json = sizes || corners ? flat_rings(given, sizes) : std::string(given);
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

  ObjectText object;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if ((present >> i & 1U) != 0) {
      const auto& [name, role] = fields[i];
      const std::string value = value_json(record, role, type, shapes[i]);
      role == ops::Role::ring_sizes ? object.cut_into_rings(value) : object.add(name, value);
    }
  }
  return object.text();
}

}  // namespace plumbline::sdk
