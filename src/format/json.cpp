#include "format/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <plumbline/ops/fields.hpp>
#include <sstream>

#include "check/model/errors.hpp"
#include "check/model/names.hpp"
#include "format/syntax.hpp"

namespace plumbline::format {
namespace {

using check::InputError;

/// With long double, a number beyond a double's range still reaches us as text.
using Library = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                     std::uint64_t, long double>;

constexpr int end_of_input = std::char_traits<char>::eof();

class Builder : public nlohmann::json_sax<Library> {
 public:
  bool null() override { return add({}); }
  bool boolean(bool value) override { return add(Json::flag(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(Json::count(value)); }
  bool number_float(long double, const std::string& text) override {
    return add({Json::Kind::number, text});
  }
  bool string(std::string& text) override { return add({Json::Kind::string, std::move(text)}); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(Json::object()); }
  bool start_array(std::size_t) override { return open(Json::array()); }
  bool end_array() override { return close(); }

  // Only a number with a minus sign comes here, so a zero was written "-0".
  bool number_integer(std::int64_t value) override {
    return add({Json::Kind::number, value == 0 ? "-0" : std::to_string(value)});
  }

  bool key(std::string& name) override {
    open_.back().keys.push_back(std::move(name));
    return true;
  }

  bool end_object() override {
    std::vector<std::string_view> keys(open_.back().keys.begin(), open_.back().keys.end());
    std::sort(keys.begin(), keys.end());
    if (const auto twice = std::adjacent_find(keys.begin(), keys.end()); twice != keys.end()) {
      throw InputError("the key " + check::quote(*twice) + " appears twice; keep one");
    }
    return close();
  }

  bool parse_error(std::size_t, const std::string&,
                   const nlohmann::detail::exception& error) override {
    syntax_error = error.what();
    return false;
  }

  Json result;
  std::string syntax_error;

  /// The keys that lead to the value being read, to start a message.
  [[nodiscard]] std::string path() const {
    std::string text;
    for (const Json& level : open_) {
      if (level.keys.size() > level.items.size()) {
        text += (text.empty() ? "" : ".") + level.keys.back().substr(0, 24);
      }
    }
    return text.empty() ? text : text + ": ";
  }

 private:
  bool add(Json value) {
    if (open_.empty()) {
      result = std::move(value);
    } else if (open_.back().items.size() > ops::max_list) {
      throw InputError(path() + "more than the limit of " + std::to_string(ops::max_list) +
                       " items");
    } else {
      open_.back().items.push_back(std::move(value));
    }
    return true;
  }

  bool open(Json container) {
    if (open_.size() == max_nesting) {
      throw InputError("nested deeper than the limit of " + std::to_string(max_nesting) +
                       " levels");
    }
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  std::vector<Json> open_;
};

void write_string(std::string& out, const std::string& text) {
  out += Library(text).dump(-1, ' ', true, Library::error_handler_t::replace);
}

void write(std::string& out, const Json& value, int open_levels, std::size_t depth) {
  if (value.kind == Json::Kind::string) {
    return write_string(out, value.text);
  }
  if (value.kind != Json::Kind::array && value.kind != Json::Kind::object) {
    out += value.kind == Json::Kind::null ? "null" : value.text;
    return;
  }

  const bool object = value.kind == Json::Kind::object;
  const auto new_line = [&](std::size_t indent) {
    if (open_levels > 0 && !value.items.empty()) {
      out.append("\n").append(2 * indent, ' ');
    }
  };

  out += object ? '{' : '[';
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    out += i == 0 ? "" : ",";
    new_line(depth + 1);
    if (object) {
      write_string(out, value.keys[i]);
      out += open_levels > 0 ? ": " : ":";
    }
    write(out, value.items[i], open_levels - 1, depth + 1);
  }
  new_line(depth);
  out += object ? '}' : ']';
}

}  // namespace

Json& Json::add(std::string_view key, Json value) {
  keys.emplace_back(key);
  items.push_back(std::move(value));
  return *this;
}

const Json* Json::find(std::string_view key) const {
  const auto place =
      static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
  return place < keys.size() && items[place].kind != Kind::null ? &items[place] : nullptr;
}

std::string Json::description() const {
  switch (kind) {
    case Kind::null:
      return "null";
    case Kind::array:
      return "an array of " + std::to_string(items.size());
    case Kind::object:
      return "an object";
    case Kind::string:
      return check::quote(text);
    default:
      return text.substr(0, 60);
  }
}

std::string Json::dump(int open_levels) const {
  std::string out;
  write(out, *this, open_levels, 0);
  return out;
}

class JsonStream::Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  explicit Iterator(JsonStream& stream) : stream_(&stream) {}

  char operator*() const { return static_cast<char>(stream_->input_.sgetc()); }

  /// It is only ever compared with the end.
  bool operator==(const Iterator&) const { return stream_->input_.sgetc() == end_of_input; }

  Iterator& operator++() {
    stream_->advance();
    return *this;
  }

 private:
  JsonStream* stream_;
};

void JsonStream::advance() {
  const auto c = static_cast<char>(input_.sbumpc());
  line_ += c == '\n' ? 1 : 0;
  latest_[bytes_ % latest_.size()] = c;
  if (++bytes_ > max_bytes_) {
    throw InputError("longer than the limit of " + std::to_string(max_bytes_ >> 20) +
                     " MiB for a line");
  }
}

std::string JsonStream::just_read() const {
  std::string text;
  for (std::size_t i = bytes_ - std::min(bytes_, latest_.size()); i < bytes_; ++i) {
    text += latest_[i % latest_.size()];
  }
  return text;
}

std::string JsonStream::rest_of_line() {
  std::string text;
  while (!text.ends_with('\n') && text.size() < 2 * syntax_context &&
         input_.sgetc() != end_of_input) {
    text += static_cast<char>(input_.sbumpc());
  }
  return text;
}

void JsonStream::skip_to_value() {
  // The last three are a byte-order mark, which joined files have in the middle as well.
  constexpr std::string_view between = " \t\r\n,\xEF\xBB\xBF";

  for (int c = input_.sgetc(); c != end_of_input; c = input_.sgetc()) {
    if (c == (in_array_ ? ']' : '[')) {
      in_array_ = !in_array_;
    } else if (between.find(static_cast<char>(c)) == std::string_view::npos) {
      break;
    }
    advance();
    start_line_ = line_;
  }
}

std::optional<Json> JsonStream::next() {
  bytes_ = 0;
  start_line_ = line_;
  skip_to_value();

  if (input_.sgetc() == end_of_input) {
    if (in_array_) {
      throw InputError("the array is not closed; the file may have been cut short");
    }
    return std::nullopt;
  }
  if (input_.sgetc() != '{') {
    throw InputError("expected a JSON object, starting with {, in UTF-8 text; found " +
                     quoted_start(rest_of_line()));
  }

  Builder builder;
  try {
    if (!Library::sax_parse(Iterator(*this), Iterator(*this), &builder,
                            Library::input_format_t::json, false)) {
      const std::string read = just_read();
      throw InputError(
          builder.path() + "not valid JSON: " +
          syntax_complaint(builder.syntax_error, read, read.ends_with('\n') ? "" : rest_of_line()));
    }
  } catch (const InputError& error) {
    throw InputError(error.what() +
                     (line_ == start_line_ ? "" : " (seen on line " + std::to_string(line_) + ")"));
  }
  return std::move(builder.result);
}

Json first_object(std::string_view text) {
  std::istringstream input{std::string(text)};
  return JsonStream(input).next().value_or(Json::object());
}

}  // namespace plumbline::format
