#include "shader/frontend/lists.hpp"

#include <fmt/format.h>

namespace plumbline::shader {
namespace {

void erase_text(Tokens& tokens, std::size_t first, std::size_t last) {
  for (std::size_t at = first; at <= last; ++at) {
    tokens[at].text.clear();
  }
}

/// The first token of a path such as `skin.bones` that ends at `at`.
Token& start_of_path(Tokens& tokens, std::size_t at) {
  while (at >= 2 && tokens[at - 1] == "." && is_word(tokens[at - 2].text)) {
    at -= 2;
  }
  return tokens[at];
}

bool is_being_declared(const Tokens& tokens, std::size_t at) {
  return is_word(tokens[at - 1].text) && !is_one_of(tokens[at - 1], {"return", "else", "do"});
}

}  // namespace

std::string item_reader(ValueType type, Language language) {
  return "plb_item_" + spelling_of(type, language);
}

void rewrite_lists(Item& function, Buffers global, const Declarations& declarations,
                   Language language, std::set<ValueType>& read) {
  Tokens& tokens = function.tokens;
  const std::size_t body = closing(tokens, *function.name_at + 1);
  Buffers own;
  for (std::size_t at = *function.name_at + 2; at + 1 < tokens.size(); ++at) {
    const auto buffer = at < body ? buffer_at(tokens, at) : std::nullopt;
    const auto element =
        buffer ? declarations.type_named(tokens[buffer->element].text) : std::nullopt;
    if (element) {
      const std::string name = tokens[buffer->name].text;
      own[name] = *element;
      erase_text(tokens, buffer->first, buffer->last);
      tokens[at].text = fmt::format("{} {}", list_type, name);
      continue;
    }

    // A local variable hides a buffer, but not a member of a block.
    const std::string name = tokens[at].text;
    const bool is_member = tokens[at - 1] == ".";
    if (is_being_declared(tokens, at)) {
      global.erase(name);
    }
    const Buffers& scope = own.contains(name) && !is_member ? own : global;
    if (!scope.contains(name)) {
      continue;
    }

    const ValueType type = scope.at(name);
    if (tokens[at + 1] == "[" && closing(tokens, at + 1) < tokens.size()) {
      tokens[closing(tokens, at + 1)].text = "))";
      tokens[at + 1].text = ", int(";
      start_of_path(tokens, at).text.insert(0, item_reader(type, language) + "(");
      read.insert(type);
    } else if (at + 4 < tokens.size() && tokens[at + 1] == "." && tokens[at + 2] == "length") {
      erase_text(tokens, at + 1, at + 4);
      tokens[at + 4].text = fmt::format(".numbers / {})", type.width());
      start_of_path(tokens, at).text.insert(0, "(");
    }
  }
}

}  // namespace plumbline::shader
