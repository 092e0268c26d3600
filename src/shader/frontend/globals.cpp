#include "shader/frontend/globals.hpp"

#include <fmt/format.h>

#include "check/model/names.hpp"
#include "shader/frontend/lists.hpp"

namespace plumbline::shader {
namespace {

/// A buffer of structs cannot stand for a list. It becomes an array, which a binding can fill.
constexpr int items_of_other_buffer = 256;

bool is_storage(const Token& token) {
  return is_one_of(token, {"uniform", "buffer", "in", "out", "attribute", "varying", "invariant"});
}

bool is_only_for_interfaces(const Token& token) {
  return is_storage(token) ||
         is_one_of(token, {"flat", "smooth", "noperspective", "centroid", "readonly", "writeonly",
                           "restrict", "coherent", "volatile", "extern"});
}

/// Without layouts, registers, semantics, attributes and the qualifiers of an interface.
Tokens undecorated(std::span<const Token> tokens) {
  Tokens kept;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const auto is_next = [&](std::string_view text) {
      return at + 1 < tokens.size() && tokens[at + 1] == text;
    };
    if (tokens[at] == ":" || tokens[at] == "layout") {
      at += tokens[at] == ":" ? 1 : 0;
      at = is_next("(") ? closing(tokens, at + 1) : at;
    } else if (tokens[at] == "[" && is_next("[")) {
      at = closing(tokens, at);
    } else if (!is_only_for_interfaces(tokens[at])) {
      kept.push_back(tokens[at]);
    }
  }
  return kept;
}

/// Such as usampler2D and TextureCube, but not a struct called TextureTransform.
bool is_opaque_type(const Token& token) {
  const std::string name = check::lower_case(token.text);
  for (const std::string_view stem : {"sampler", "texture", "image"}) {
    if (const std::size_t at = name.find(stem); at <= 2) {
      const std::string_view rest = std::string_view(name).substr(at + stem.size());
      return rest.empty() ||
             std::ranges::any_of(std::array{"1d", "2d", "3d", "cube", "buffer", "shadow", "state",
                                            "comparisonstate"},
                                 [&](const char* sort) { return rest.starts_with(sort); });
    }
  }
  return name.ends_with("byteaddressbuffer");
}

/// One declaration of variables, with no semicolon.
Tokens plain_variable(Tokens tokens, const Declarations& declarations, Buffers& buffers) {
  if (tokens.size() > 4 && tokens[0] == "ConstantBuffer") {
    tokens[0].text = tokens[1].text = tokens[3].text = "";
    tokens[4].follows_space = true;
  }
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (const auto buffer = buffer_at(tokens, at)) {
      const Token& element = tokens[buffer->element];
      const std::string& name = tokens[buffer->name].text;
      if (const auto type = declarations.type_named(element.text)) {
        buffers[name] = *type;
        return {{fmt::format("{} {}", list_type, name), element.line}};
      }
      return {{fmt::format("{} {}[{}]", element.text, name, items_of_other_buffer), element.line}};
    }
  }
  return tokens;
}

}  // namespace

bool is_interface(const Item& item, Language language) {
  const Tokens& tokens = item.tokens;
  if (item.name_at || tokens.front().text.starts_with('#')) {
    return false;
  }
  const auto head = std::span(tokens.begin(), std::ranges::find(tokens, "{", &Token::text));
  if (language == Language::glsl) {
    return std::ranges::any_of(head, is_storage);
  }
  return std::ranges::none_of(head, [](const Token& token) {
    return is_one_of(token, {"static", "struct", "class", "typedef", "groupshared", "namespace"});
  });
}

std::set<std::string> names_in_interface(const Item& item) {
  const Tokens tokens = undecorated(item.tokens);
  std::set<std::string> names;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at] == "}" && is_word(tokens[at + 1].text)) {
      return {tokens[at + 1].text};
    }
    if (is_word(tokens[at].text) && !tokens[at].text.starts_with("gl_") &&
        is_one_of(tokens[at + 1], {";", ",", "[", "="})) {
      names.insert(tokens[at].text);
    }
  }
  return names;
}

Tokens as_plain_globals(const Item& item, const Source& source, const Declarations& declarations,
                        Buffers& buffers) {
  const Tokens all = undecorated(item.tokens);
  std::span members(all);
  std::span<const Token> instance;
  const auto open = static_cast<std::size_t>(std::ranges::find_if(all,
                                                                  [](const Token& t) {
                                                                    return is_one_of(t, {"{", "="});
                                                                  }) -
                                             all.begin());
  if (open < all.size() && all[open] == "{") {
    const std::size_t close = closing(all, open);
    instance = close + 2 < all.size() ? members.subspan(close) : instance;
    members = members.subspan(open + 1, close - open - 1);
  }

  Tokens plain;
  if (!instance.empty()) {
    plain.push_back({fmt::format("struct plb_block_{} {{", instance[1].text), all.front().line});
  }
  for (Tokens& member : split(members, ";")) {
    for (std::size_t at = 0; at + 1 < member.size(); ++at) {
      if (is_opaque_type(member[at]) && (is_word(member[at + 1].text) || member[at + 1] == "<")) {
        source.refuse(member[at].line,
                      "a bound function uses this texture or sampler, which cannot be filled. "
                      "Define macros that stand for its type and for the calls that read it");
      }
    }
    plain.push_back({source.language() == Language::hlsl ? "static " : ""});
    std::ranges::move(plain_variable(std::move(member), declarations, buffers),
                      std::back_inserter(plain));
    plain.push_back({";"});
  }
  plain.insert(plain.end(), instance.begin(), instance.end());
  return plain;
}

}  // namespace plumbline::shader
