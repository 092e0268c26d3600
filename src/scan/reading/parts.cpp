#include "scan/reading/parts.hpp"

#include <algorithm>

#include "format/members.hpp"

namespace plumbline::scan {
namespace {

using format::count_at;
using format::Json;
using format::text_at;

/// More than a 4x4 matrix, or the eight corners of a frustum.
constexpr std::size_t most_leaves = 32;

/// One real number of a type.
struct Leaf {
  std::string name;
  std::size_t offset, size;
  int depth;
};

Words type_words(const Json& type) {
  Words words;
  for (const std::string& name : format::texts_at(type, "names")) {
    words = words + words_of(name);
  }
  return words;
}

/// The members of a union are views of the same bytes, so one will do: the first with names.
std::span<const Json> members_of(const Json& type) {
  const std::span<const Json> members = format::items_at(type, "members");
  if (text_at(type, "kind") != "union" || members.empty()) {
    return members;
  }
  for (const char* kind : {"record", "array"}) {
    for (const Json& member : members) {
      const Json& view = format::member(member, "type");
      if (text_at(view, "kind") == kind && count_at(view, "size") == count_at(type, "size")) {
        return {&member, 1};
      }
    }
  }
  return members.first(1);
}

/// libclang does not show the base of a template's instance, where Eigen keeps its numbers.
std::size_t hidden_items(const Json& type) {
  const Json* item = type.find("item");
  return item != nullptr && text_at(*item, "kind") == "real" && members_of(type).empty() &&
                 !text_at(type, "spelling").starts_with("std::") &&
                 has_any(type_words(type), "vec* quat* mat* color*")
             ? count_at(type, "size") / count_at(*item, "size")
             : 0;
}

std::size_t item_count(const Json& type) {
  return type.find("count") != nullptr ? count_at(type, "count") : hidden_items(type);
}

/// False unless the type is made of reals alone.
bool add_leaves(const Json& type, Leaf place, std::vector<Leaf>& leaves) {
  const std::string& kind = text_at(type, "kind");
  if (kind == "real") {
    place.size = count_at(type, "size");
    leaves.push_back(place);
    return leaves.size() <= most_leaves;
  }
  if (kind == "other") {
    return false;
  }

  for (std::size_t i = 0; i < item_count(type); ++i) {
    const Json& item = format::member(type, "item");
    if (!add_leaves(item, {"", place.offset + i * count_at(item, "size"), 0, place.depth + 1},
                    leaves)) {
      return false;
    }
  }
  for (const Json& member : members_of(type)) {
    const std::string& name = text_at(member, "name");
    const int step = name.empty() || members_of(type).size() == 1 ? 0 : 1;
    if (!add_leaves(format::member(member, "type"),
                    {name, place.offset + count_at(member, "offset"), 0, place.depth + step},
                    leaves)) {
      return false;
    }
  }
  return item_count(type) > 0 || !members_of(type).empty();
}

/// Empty unless they are reals of one type with no gap between them.
std::vector<Leaf> dense_leaves(const Json& type) {
  std::vector<Leaf> leaves;
  const auto is_misplaced = [&](const Leaf& leaf) {
    return leaf.size != leaves[0].size ||
           leaf.offset != static_cast<std::size_t>(&leaf - leaves.data()) * leaf.size;
  };
  return add_leaves(type, {"", 0, 0, 0}, leaves) && std::ranges::none_of(leaves, is_misplaced)
             ? leaves
             : std::vector<Leaf>();
}

bool has_coordinate_names(const std::vector<Leaf>& leaves) {
  std::string letters;
  for (const Leaf& leaf : leaves) {
    letters += leaf.name.empty() ? "" : words_of(leaf.name).back();
  }
  return std::string_view("xyzw").starts_with(letters) ||
         std::string_view("rgba").starts_with(letters) || letters == "uv" || letters == "cs";
}

void set_quaternion_order(const std::vector<Leaf>& leaves, Part& part) {
  const auto is_w = [](const Leaf& leaf) { return has_any(words_of(leaf.name), "w r s real"); };
  if (is_w(leaves.front()) || is_w(leaves.back())) {
    part.w_first = is_w(leaves.front());
  }
}

/// False if the type is made of several parts.
bool read_whole(const Json& type, Part& part) {
  const std::vector<Leaf> leaves = dense_leaves(type);
  if (leaves.empty()) {
    return false;
  }

  const Words words = type_words(type);
  const std::size_t count = leaves.size();
  const bool is_flat =
      std::ranges::all_of(leaves, [](const Leaf& leaf) { return leaf.depth <= 1; });
  const bool is_3d = has_any(words, "3 33") && !has_any(words, "4 34 43");
  const Json* item = type.find("item");
  const bool is_grid = text_at(type, "kind") == "array" && type_words(*item).empty() &&
                       item_count(type) * item_count(type) == count;
  part.real = leaves[0].size == sizeof(float) ? check::Type::f32 : check::Type::f64;
  part.count = count;

  if (count == 1) {
    part.sort = Sort::scalar;
  } else if (has_any(words, "mat matrix* matx x") || is_grid) {
    part.is_padded = count == 12 && is_3d;
    part.count = part.is_padded ? 9 : count;
    part.sort = part.count == 9 || count == 16 ? Sort::matrix
                : count <= 3                   ? Sort::vector
                                               : Sort::numbers;
  } else if (count == 4 && has_any(words, "quat* qua versor* plane*")) {
    part.sort = sort_of_array(count, has_any(words, "plane*") ? words : Words{"quat"});
    set_quaternion_order(leaves, part);
  } else if (is_flat && (has_coordinate_names(leaves) || has_any(words, "vec* point*"))) {
    part.count = count == 4 && is_3d ? 3 : count;
    part.sort = sort_of_array(part.count, part.words);
  } else {
    return false;
  }
  return true;
}

bool read_integer(const Json& type, Part& part) {
  const std::string& kind = text_at(type, "kind");
  part.sort = kind == "bool" ? Sort::flag : Sort::integer;
  part.spelling = text_at(type, "spelling");
  if (const std::span<const Json> values = format::items_at(type, "values"); !values.empty()) {
    // Only as far as the values follow each other.
    part.low = part.high = static_cast<int>(std::clamp(std::stoll(values[0].text), -128LL, 127LL));
    for (const Json& value : values.subspan(1)) {
      part.high += value.text == std::to_string(part.high + 1) ? 1 : 0;
    }
  } else if (kind == "integer" && has_any(part.words, "count* num* iter* steps segments order")) {
    part.low = 1;
    part.high = 4;
  }
  return kind == "bool" || kind == "integer" || kind == "enum";
}

Part inner_part(const Part& outer, const Json& type, const std::string& name,
                const std::string& step, std::size_t offset, bool is_public) {
  Part part = outer;
  if (!name.empty()) {
    part.outer_words = outer.outer_words + outer.words + type_words(type);
    part.words = words_of(name);
    part.name = outer.name.empty() ? name : outer.name + "_" + name;
  }
  if (is_public && !outer.offset) {
    part.path += step;
  } else {
    part.offset = outer.offset.value_or(0) + offset;
  }
  return part;
}

bool add_parts(const Json& type, const Part& place, std::vector<Part>& parts) {
  Part whole = place;
  if (read_whole(type, whole) || read_integer(type, whole)) {
    whole.outer_words = whole.outer_words + type_words(type);
    parts.push_back(whole);
    return whole.is_real() || !whole.offset;
  }

  const std::string& kind = text_at(type, "kind");
  if (kind == "other" || kind == "simd" || item_count(type) > ops::max_fields) {
    return false;
  }
  const bool is_box = item_count(type) == 2 && has_any(place.words, "box aabb bounds");
  for (std::size_t i = 0; i < item_count(type); ++i) {
    const Json& item = format::member(type, "item");
    const std::string number = std::to_string(i);
    Part part = inner_part(place, type, is_box ? (i == 0 ? "min" : "max") : number,
                           "[" + number + "]", i * count_at(item, "size"), true);
    part.words = is_box ? part.words : place.words;
    if (!add_parts(item, part, parts)) {
      return false;
    }
  }
  for (const Json& member : members_of(type)) {
    const std::string& name = text_at(member, "name");
    if (!add_parts(format::member(member, "type"),
                   inner_part(place, type, name, name.empty() ? "" : "." + name,
                              count_at(member, "offset"), format::is_set(member, "public")),
                   parts)) {
      return false;
    }
  }
  return item_count(type) > 0 || !members_of(type).empty();
}

}  // namespace

Sort sort_of_array(std::size_t count, const Words& words) {
  if (count == 4 && has_any(words, "q quat* plane*")) {
    return has_any(words, "plane*") ? Sort::plane : Sort::quaternion;
  }
  return count == 1                  ? Sort::scalar
         : count <= 4                ? Sort::vector
         : count == 9 || count == 16 ? Sort::matrix
                                     : Sort::numbers;
}

std::vector<Part> parts_of(const Json& type, const std::string& name) {
  Part place;
  place.name = name;
  place.words = words_of(name);

  // Two private members, such as a center and a radius, are seldom tied to each other.
  std::vector<Part> parts;
  const auto is_private = [](const Part& part) { return part.offset.has_value(); };
  return add_parts(type, place, parts) && std::ranges::count_if(parts, is_private) <= 2
             ? parts
             : std::vector<Part>();
}

}  // namespace plumbline::scan
