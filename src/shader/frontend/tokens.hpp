// Preprocessed GLSL or HLSL, cut into tokens and into the items of its top level. glslang does the
// parsing. This is only enough to read a function's head, and to rewrite a few forms.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace plumbline::shader {

/// A word, a number, a string, one character of punctuation, or a whole directive.
struct Token {
  std::string text;
  std::uint32_t line = 0;

  /// False for the second character of an operator such as +=.
  bool follows_space = true;

  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;

/// A directive, a declaration, or a function with or without its body.
struct Item {
  Tokens tokens;

  /// For a function, the place of its name.
  std::optional<std::size_t> name_at{};

  [[nodiscard]] bool has_body() const { return name_at && tokens.back() == "}"; }
};

/// Whether it starts as an identifier does.
bool is_word(std::string_view text);

inline bool is_one_of(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::ranges::find(texts, token.text) != texts.end();
}

Tokens tokens_of(std::string_view text);

/// The place of the bracket that closes the one at `open`, or the size if there is none.
std::size_t closing(std::span<const Token> tokens, std::size_t open);

/// The parts between the separators that are in no bracket. An empty last one is left out.
std::vector<Tokens> split(std::span<const Token> tokens, std::string_view separator);

/// Empty if a bracket or the last declaration is left open.
std::optional<std::vector<Item>> items_of(const Tokens& tokens);

/// With each token on its line, so that glslang's messages keep their numbers.
std::string text_of(std::span<const Token> tokens);

}  // namespace plumbline::shader
