#include "shader/frontend/tokens.hpp"

#include <cctype>

namespace plumbline::shader {
namespace {

bool is_in_word(unsigned char c) { return std::isalnum(c) != 0 || c == '_'; }

std::size_t token_length(std::string_view rest) {
  if (rest.front() == '#') {
    return std::min(rest.find('\n'), rest.size());
  }
  if (rest.front() == '"') {
    return std::min(rest.find('"', 1), rest.size() - 1) + 1;
  }
  const auto length = std::ranges::find_if_not(rest, is_in_word) - rest.begin();
  return std::max<std::size_t>(1, static_cast<std::size_t>(length));
}

bool opens(const Token& token) { return is_one_of(token, {"(", "[", "{"}); }

/// Empty if the item that starts the tokens does not end.
std::optional<Item> first_item(std::span<const Token> tokens) {
  const auto up_to = [&](std::size_t last) { return Tokens(tokens.data(), &tokens[last] + 1); };
  if (tokens.front().text.starts_with('#')) {
    return Item{up_to(0)};
  }

  std::optional<std::size_t> name_at;
  bool may_be_function = true;
  bool ends_at_brace = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token == ";") {
      return Item{up_to(at), name_at};
    }
    ends_at_brace = ends_at_brace || is_one_of(token, {"cbuffer", "tbuffer", "namespace"});
    may_be_function = may_be_function && !is_one_of(token, {"=", ":", "struct"}) && !ends_at_brace;
    if (token == "(" && at >= 2 && may_be_function && tokens[at - 1] != "layout") {
      name_at = at - 1;
    }

    at = opens(token) ? closing(tokens, at) : at;
    if (token == "{" && at < tokens.size() && (name_at || ends_at_brace)) {
      return Item{up_to(at), name_at};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_word(std::string_view text) {
  return !text.empty() && is_in_word(text.front()) && !(text.front() >= '0' && text.front() <= '9');
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  std::uint32_t line = 1;
  for (bool follows_space = true; !text.empty();) {
    const bool is_space = std::isspace(static_cast<unsigned char>(text.front())) != 0;
    const std::size_t length = is_space ? 1 : token_length(text);
    if (!is_space) {
      tokens.push_back({std::string(text.substr(0, length)), line, follows_space});
    }
    line += text.front() == '\n' ? 1 : 0;
    follows_space = is_space;
    text.remove_prefix(length);
  }
  return tokens;
}

std::size_t closing(std::span<const Token> tokens, std::size_t open) {
  const std::string& left = tokens[open].text;
  const std::string_view right = left == "(" ? ")" : left == "[" ? "]" : "}";
  std::size_t depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    depth += tokens[at] == left ? 1 : 0;
    if (tokens[at] == right && --depth == 0) {
      return at;
    }
  }
  return tokens.size();
}

std::vector<Tokens> split(std::span<const Token> tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  std::size_t start = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == separator) {
      parts.emplace_back(tokens.data() + start, tokens.data() + at);
      start = at + 1;
    }
    at = opens(tokens[at]) ? closing(tokens, at) : at;
  }
  if (start < tokens.size()) {
    parts.emplace_back(tokens.data() + start, tokens.data() + tokens.size());
  }
  return parts;
}

std::optional<std::vector<Item>> items_of(const Tokens& tokens) {
  std::vector<Item> items;
  for (std::span rest(tokens); !rest.empty();) {
    std::optional<Item> item = first_item(rest);
    if (!item) {
      return std::nullopt;
    }
    rest = rest.subspan(item->tokens.size());
    if (item->tokens.front() != ";") {
      items.push_back(std::move(*item));
    }
  }
  return items;
}

std::string text_of(std::span<const Token> tokens) {
  std::string text;
  std::uint32_t line = 1;
  for (const Token& token : tokens) {
    for (; line < token.line; ++line) {
      text += '\n';
    }
    text.append(token.follows_space ? " " : "").append(token.text);
  }
  return text + "\n";
}

}  // namespace plumbline::shader
