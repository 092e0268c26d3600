#include "shader/frontend/signature.hpp"

#include <fmt/format.h>

#include <charconv>

#include "check/model/names.hpp"

namespace plumbline::shader {
namespace {

/// Each case has a copy of such an array.
constexpr std::uint32_t largest_array = 1024;

bool is_qualifier(const Token& token) {
  return is_one_of(token, {"const", "in", "out", "inout", "precise", "highp", "mediump", "lowp",
                           "uniform", "row_major", "column_major"});
}

/// Of an integer literal, or 0.
std::uint32_t value_of(const Token& token) {
  std::uint32_t value = 0;
  std::from_chars(token.text.data(), token.text.data() + token.text.size(), value);
  return value;
}

}  // namespace

std::optional<BufferDeclaration> buffer_at(std::span<const Token> tokens, std::size_t at) {
  const std::span rest = tokens.subspan(at);
  if (rest.size() >= 5 &&
      is_one_of(rest[0], {"StructuredBuffer", "RWStructuredBuffer", "Buffer"}) && rest[1] == "<" &&
      rest[3] == ">") {
    return BufferDeclaration{at, at + 2, at + 4, at + 4};
  }
  if (rest.size() >= 4 && is_word(rest[0].text) && is_word(rest[1].text) && rest[2] == "[" &&
      rest[3] == "]" && (rest.size() == 4 || rest[4] != "=")) {
    return BufferDeclaration{at, at, at + 1, at + 3};
  }
  return std::nullopt;
}

std::optional<ValueType> Declarations::type_named(const std::string& name) const {
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const Tokens& tokens = items_[i].tokens;
    if (tokens.size() == 4 && tokens[0] == "typedef" && tokens[2] == name) {
      return Declarations(source_, items_.first(i)).type_named(tokens[1].text);
    }
  }
  return type_called(name, source_.language());
}

ValueType Declarations::type_of(const Token& token) const {
  const std::optional<ValueType> type = type_named(token.text);
  if (!type) {
    source_.refuse(token.line, check::quote(token.text) +
                                   " cannot be bound; use a scalar, a vector or a square matrix");
  }
  return *type;
}

/// Of what stands between an array's brackets.
std::uint32_t Declarations::size_in(std::span<const Token> tokens, std::uint32_t line) const {
  while (tokens.size() > 2 && tokens.front() == "(" && tokens.back() == ")") {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }

  std::uint32_t size = tokens.size() == 1 ? value_of(tokens[0]) : 0;
  for (const Item& item : items_) {
    const std::span end = std::span(item.tokens).last(std::min<std::size_t>(4, item.tokens.size()));
    if (tokens.size() == 1 && end.size() == 4 && end[0] == tokens[0].text && end[1] == "=") {
      size = value_of(end[2]);
    }
  }
  if (size == 0 || size > largest_array) {
    source_.refuse(line, fmt::format("the size of a bound array must be a number from 1 to {}, or "
                                     "a macro or a constant for one",
                                     largest_array));
  }
  return size;
}

Variable Declarations::variable_in(Tokens tokens, std::uint32_t line) const {
  Variable variable;
  variable.is_in = std::ranges::none_of(tokens, [](const Token& t) { return t == "out"; });
  variable.is_out = std::ranges::any_of(tokens, [](const Token& t) {
    return is_one_of(t, {"out", "inout"});
  });
  std::erase_if(tokens, is_qualifier);
  tokens.erase(std::ranges::find(tokens, ":", &Token::text), tokens.end());

  if (const auto buffer = buffer_at(tokens, 0)) {
    variable.name = tokens[buffer->name].text;
    variable.type = type_of(tokens[buffer->element]);
    variable.is_buffer = true;
    return variable;
  }

  const auto open = std::ranges::find(tokens, "[", &Token::text);
  if (const auto close = std::ranges::find(tokens, "]", &Token::text);
      open < close && close != tokens.end()) {
    variable.array_size = size_in({open + 1, close}, line);
    tokens.erase(open, close + 1);
  }
  if (tokens.size() != 2) {
    source_.refuse(line, "expected a type and a name for each parameter of a bound function");
  }
  variable.type = type_of(tokens[0]);
  variable.name = tokens[1].text;
  return variable;
}

/// Empty if the type is no struct.
std::vector<Variable> Declarations::members_of(const Token& type) const {
  std::vector<Variable> members;
  for (const Item& item : items_) {
    const std::span tokens(item.tokens);
    if (tokens.size() < 5 || tokens[0] != "struct" || tokens[1] != type.text || tokens[2] != "{") {
      continue;
    }
    for (const Tokens& declaration : split(tokens.subspan(3, closing(tokens, 2) - 3), ";")) {
      std::vector<Tokens> names = split(declaration, ",");
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (i != 0) {
          names[i].insert(names[i].begin(), {spelling_of(members.back().type, source_.language())});
        }
        members.push_back(variable_in(names[i], tokens[0].line));
      }
    }
  }
  return members;
}

Signature Declarations::signature_of(const Item& function) const {
  const std::span tokens(function.tokens);
  const std::size_t name = *function.name_at;
  Signature signature{tokens[name].text, tokens[name].line};

  const std::span list = tokens.subspan(name + 2, closing(tokens, name + 1) - name - 2);
  for (const Tokens& parameter : split(list, ",")) {
    if (parameter.size() != 1 || parameter[0] != "void") {
      signature.parameters.push_back(variable_in(parameter, signature.line));
    }
  }

  const Token& result = tokens[name - 1];
  if (result == "]") {
    source_.refuse(result.line, "a bound function cannot return an array; use an out parameter");
  }
  signature.result_type = result.text;
  signature.results = members_of(result);
  if (signature.results.empty() && result != "void") {
    signature.results.push_back({"", type_of(result)});
  }
  return signature;
}

}  // namespace plumbline::shader
