// JSON whose numbers keep their text. A library's own tree would round them to double first, and a
// float must be rounded only once.
#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::format {

inline constexpr std::size_t max_value_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_nesting = 32;

struct Json {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  static Json of(std::string_view text) { return {Kind::string, std::string(text)}; }
  static Json count(std::uint64_t n) { return {Kind::number, std::to_string(n)}; }
  static Json flag(bool on) { return {Kind::boolean, on ? "true" : "false"}; }
  static Json array() { return {Kind::array}; }
  static Json object() { return {Kind::object}; }

  Json& add(std::string_view key, Json value);

  /// Null if there is no such key, or if its value is null.
  [[nodiscard]] const Json* find(std::string_view key) const;

  /// For a message: "a string", "an array of 3", and so on.
  [[nodiscard]] std::string description() const;

  /// On one line. With `open_levels`, that many outer levels have a line for each member.
  [[nodiscard]] std::string dump(int open_levels = 0) const;

  Kind kind = Kind::null;
  std::string text{};
  std::vector<Json> items{};
  std::vector<std::string> keys{};
};

/// Reads objects one after another: JSON Lines, or the elements of one JSON array.
class JsonStream {
 public:
  explicit JsonStream(std::istream& input, std::size_t max_bytes = max_value_bytes)
      : input_(*input.rdbuf()), max_bytes_(max_bytes) {}

  /// Empty at the end. Throws InputError. It reads no further than the object's closing brace.
  std::optional<Json> next();

  /// The line on which the latest object starts.
  [[nodiscard]] std::uint64_t line() const { return start_line_; }

 private:
  class Iterator;

  void advance();
  void skip_to_value();

  /// For a message. Each gives a few dozen bytes at most.
  [[nodiscard]] std::string just_read() const;
  std::string rest_of_line();

  std::streambuf& input_;
  std::size_t max_bytes_;
  std::uint64_t line_ = 1;
  std::uint64_t start_line_ = 1;
  std::size_t bytes_ = 0;
  std::array<char, 64> latest_{};
  bool in_array_ = false;
};

/// The first object in the text, or an empty one. Throws InputError.
Json first_object(std::string_view text);

}  // namespace plumbline::format
