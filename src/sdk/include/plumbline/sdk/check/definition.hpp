// Private: an operation that `check` defines, and its entry in the greeting's `defines`.
#pragma once

#include <plumbline/sdk/check/roles.hpp>
#include <plumbline/sdk/json_records.hpp>

namespace plumbline::sdk {

/// The longest list in a case, unless the role says otherwise, and the longest fixed one.
inline constexpr std::uint32_t longest_input = 100;

/// The most numbers that the tool judges as one group.
inline constexpr std::uint32_t largest_group = 64;

struct Field {
  std::string name;

  /// As the tool calls it.
  const char* role = "";
  Contents contents = Contents::reals;

  /// One value has `rank` levels of arrays, each of `side` items.
  std::uint32_t rank = 0, side = 0;

  /// All its numbers. 0 for a std::vector.
  std::uint32_t count = 0;

  /// Present if it has a list of values, even one of fixed length.
  std::optional<ops::Sizes> lengths{};
  std::optional<std::array<double, 2>> range{};
  bool is_polygon = false;

  /// Whether its integers are sent in the type of an integer case. Others have 32 bits.
  bool has_case_type = false;

  [[nodiscard]] std::uint32_t width() const {
    return rank == 0 ? 1 : rank == 1 ? side : side * side;
  }
};

inline Field kind_field() { return {"kind", "kind", Contents::integers, 0, 0, 1}; }

inline bool is_matrix(const TypeInfo& info) {
  const bool has_items = info.is_list() || info.category == Category::array;
  return has_items ? is_matrix(info.member(0)) : info.category == Category::matrix;
}

inline std::uint32_t unstated_width(const TypeInfo& info) {
  if (info.contents != Contents::reals) {
    return 1;
  }
  const std::uint32_t width = is_matrix(info)         ? info.vector_size * info.vector_size
                              : info.vector_size == 0 ? info.count
                                                      : info.vector_size;
  return width <= largest_group ? width : 1;
}

inline const char* role_name(Meaning meaning, const TypeInfo& info, std::uint32_t width,
                             bool output) {
  if (info.contents != Contents::reals && !is_coordinate(meaning)) {
    return output && info.contents == Contents::flags ? "flag" : "integer";
  }
  if (meaning == Meaning::unstated) {
    return is_matrix(info) ? "matrix" : width == 1 ? "parameter" : "numbers";
  }

  constexpr const char* names[]{"point",    "vector",    "direction", "axis",
                                "length",   "angle",     "parameter", "integer",
                                "rotation", "transform", "plane",     "point"};
  static_assert(std::size(names) == static_cast<std::size_t>(Meaning::unstated));
  return meaning == Meaning::rotation && width == 9 ? "rotation_matrix"
                                                    : names[static_cast<int>(meaning)];
}

/// A list's least and greatest length, in values. One item may be several values, as a triangle is
/// three points.
inline ops::Sizes lengths_of(const TypeInfo& info, std::uint32_t width, const RoleDetails& details,
                             bool output) {
  const std::uint32_t values = info.count / width;
  if (!info.is_list()) {
    return {output && values > longest_input ? 0 : values, values};
  }
  if (output || !details.lengths) {
    return {0, output ? ops::max_list : longest_input};
  }
  return {details.lengths->min * values, details.lengths->max * values};
}

inline Field field_of(const TypeInfo& info, StaticRole role, const RoleDetails& details,
                      bool output) {
  const bool stated = role.meaning != Meaning::unstated;
  const std::uint32_t width = stated ? width_in(role.meaning, info) : unstated_width(info);
  const bool square = stated ? width > 4 : is_matrix(info);

  Field field{details.name, role_name(role.meaning, info, width, output), info.contents};
  field.rank = square ? 2 : width > 1 ? 1 : 0;
  field.side = !square ? width : width == 9 ? 3 : 4;
  field.count = info.is_list() ? 0 : info.count;
  if (role.is_list || field.count != width) {
    field.lengths = lengths_of(info, width, details, output);
  }
  if (!output || info.contents != Contents::flags) {
    field.range = details.range;
  }
  field.is_polygon = role.meaning == Meaning::polygon && !output;
  return field;
}

/// The role decides the type in which a number is sent. In an integer case, an integer output with
/// no role of the scene is a length, which has the case's type, and a real one is a parameter.
inline Field field_of(const TypeInfo& info, StaticRole role, RoleDetails details, bool output,
                      ops::Type type) {
  const bool is_whole = info.contents == Contents::integers;
  if (!ops::is_integer(type)) {
    role.meaning = is_whole && is_coordinate(role.meaning) ? Meaning::unstated : role.meaning;
  } else if (info.contents == Contents::reals) {
    role.meaning = Meaning::number;
  } else if (output && is_whole && !is_coordinate(role.meaning)) {
    role.meaning = Meaning::length;
    details.range.reset();
  }

  Field field = field_of(info, role, details, output);
  field.has_case_type = is_whole && is_coordinate(role.meaning);
  return field;
}

inline std::string shape_json(const Field& field) {
  std::string levels;
  if (field.lengths) {
    const auto [min, max] = *field.lengths;
    levels = min == max ? std::to_string(max)
                        : '[' + std::to_string(min) + ',' + std::to_string(max) + ']';
  }
  for (std::uint32_t level = 0; level < field.rank; ++level) {
    add_item(levels, std::to_string(field.side));
  }
  return '[' + levels + ']';
}

inline std::string fields_json(const std::vector<Field>& fields) {
  std::string items;
  for (const Field& field : fields) {
    add_item(items, "{\"name\":");
    items.append(json_string(field.name)).append(",\"role\":\"").append(field.role);
    items.append("\",\"shape\":").append(shape_json(field));
    if (field.range) {
      items.append(",\"range\":[").append(real_text((*field.range)[0]));
      items.append(",").append(real_text((*field.range)[1])).append("]");
    }
    items.append(field.is_polygon ? ",\"polygon\":true}" : "}");
  }
  return items;
}

/// The names stay in `fields`. Each role is only a stand-in that has the right type of number.
inline Fields offline_fields(const std::vector<Field>& fields) {
  Fields result;
  for (const Field& field : fields) {
    result.emplace_back(field.name, std::string_view(field.role) == "kind" ? ops::Role::kind
                                    : field.contents == Contents::reals    ? ops::Role::parameter
                                    : field.has_case_type                  ? ops::Role::length
                                    : field.contents == Contents::flags    ? ops::Role::flag
                                                                           : ops::Role::integer);
  }
  return result;
}

/// Names the fields from `first` on that have no name: `stem`, or else stem_1, stem_2 and so on.
inline void name_the_rest(std::vector<Field>& fields, std::size_t first, const std::string& stem) {
  for (std::size_t i = first; i < fields.size(); ++i) {
    if (fields[i].name.empty()) {
      fields[i].name =
          fields.size() == first + 1 ? stem : stem + '_' + std::to_string(i - first + 1);
    }
  }
}

struct Definition {
  std::string name;
  ops::Type type = ops::Type::f64;
  std::vector<Field> inputs{}, outputs{};
  bool has_reference = false, has_assumption = false;

  /// Each as the items of a JSON array.
  std::string properties{}, switched_off{};

  [[nodiscard]] std::string json() const {
    std::string text = "{\"name\":" + json_string(name);
    text.append(R"(,"summary":"A function of the subject's own.")");
    text.append(",\"in\":[").append(fields_json(inputs));
    text.append("],\"out\":[").append(fields_json(outputs));
    text.append(R"(],"code":{"reference":)").append(member_text(has_reference));
    text.append(",\"assume\":").append(member_text(has_assumption));
    text.append(ops::is_integer(type) ? ",\"integers\":true" : "");
    text.append(",\"ensure\":[").append(properties);
    return text.append("],\"without\":[").append(switched_off).append("]}}");
  }
};

}  // namespace plumbline::sdk
