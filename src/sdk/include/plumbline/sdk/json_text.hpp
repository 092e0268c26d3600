// Private: splits and joins the text of JSON values. The SDK has no dependencies, and so no parser.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::sdk {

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

/// Adds to the items of a JSON array.
inline void add_item(std::string& items, std::string_view item) {
  items.append(items.empty() ? "" : ",").append(item);
}

/// One of the two fields of ops/rings.hpp, from an array of rings.
inline std::string flat_rings(std::string_view rings, bool sizes) {
  std::string items;
  for (const std::string_view ring : parts_of(rings)) {
    const std::vector<std::string_view> corners = parts_of(ring);
    if (sizes) {
      add_item(items, std::to_string(corners.size()));
      continue;
    }
    for (const std::string_view corner : corners) {
      add_item(items, corner);
    }
  }
  return '[' + items + ']';
}

/// The members of an object, in the order of its fields.
class ObjectText {
 public:
  void add(std::string_view name, const std::string& value) {
    members_.append(members_.empty() ? "\"" : ",\"").append(name).append("\":");
    last_value_ = members_.size();
    members_ += value;
  }

  /// Cuts the last member, a list of corners, into rings.
  void cut_into_rings(std::string_view sizes) {
    const std::string corners = members_.substr(last_value_);
    const std::vector<std::string_view> all = parts_of(corners);
    auto next = all.begin();

    std::string rings;
    for (const std::string_view size : parts_of(sizes)) {
      std::string ring;
      for (long left = std::strtol(size.data(), nullptr, 10); left > 0 && next != all.end();
           --left) {
        add_item(ring, *next++);
      }
      add_item(rings, '[' + ring + ']');
    }
    members_.replace(last_value_, std::string::npos, '[' + rings + ']');
  }

  [[nodiscard]] std::string text() const { return '{' + members_ + '}'; }

 private:
  std::string members_;
  std::size_t last_value_ = 0;
};

}  // namespace plumbline::sdk
