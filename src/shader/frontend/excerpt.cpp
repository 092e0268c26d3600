#include "shader/frontend/excerpt.hpp"

#include "shader/frontend/lists.hpp"

namespace plumbline::shader {
namespace {

/// Empty for an item that is always kept.
std::optional<std::set<std::string>> names_of(const Item& item, Language language) {
  if (item.name_at) {
    return std::set{item.tokens[*item.name_at].text};
  }
  return is_interface(item, language) ? std::optional(names_in_interface(item)) : std::nullopt;
}

/// By names alone, so it may keep more than is needed.
std::vector<bool> reached_from(const Item& bound, std::span<const Item> items, Language language) {
  std::multimap<std::string, std::size_t> declared;
  std::vector<std::size_t> pending;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto names = names_of(items[i], language);
    if (!names || &items[i] == &bound) {
      pending.push_back(i);
    }
    for (const std::string& name : names.value_or(std::set<std::string>())) {
      declared.emplace(name, i);
    }
  }

  std::vector<bool> reached(items.size());
  while (!pending.empty()) {
    const Item& item = items[pending.back()];
    reached[pending.back()] = true;
    pending.pop_back();
    for (std::size_t at = 0; at < item.tokens.size(); ++at) {
      const auto [first, end] = declared.equal_range(item.tokens[at].text);
      if (at != item.name_at) {
        std::for_each(first, end, [&](const auto& entry) { pending.push_back(entry.second); });
        declared.erase(first, end);
      }
    }
  }
  return reached;
}

/// Makes plb_pass() a part of each loop's condition. Left alone, an endless loop would hang one
/// driver, lose the device on another, and on lavapipe end silently with a wrong result.
void limit_loops(Tokens& tokens) {
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (!is_one_of(tokens[at], {"for", "while"}) || tokens[at + 1] != "(") {
      continue;
    }

    std::vector<std::size_t> bounds{at + 1, closing(tokens, at + 1)};
    if (tokens[at] == "for") {
      const std::size_t end = bounds.back();
      bounds.clear();
      for (std::size_t inner = at + 2; inner < end; ++inner) {
        bounds.insert(bounds.end(), tokens[inner] == ";" ? 1 : 0, inner);
      }
    }
    if (bounds.size() == 2 && bounds[1] < tokens.size()) {
      tokens[bounds[0]].text += bounds[0] + 1 == bounds[1] ? "plb_pass(" : "plb_pass() && (";
      tokens[bounds[1]].text.insert(0, ")");
    }
  }
}

/// The harness has a main of its own, and declares the vertex stage's variables.
void rename_reserved(Tokens& tokens) {
  for (Token& token : tokens) {
    if (is_one_of(token, {"main", "gl_Position", "gl_PointSize", "gl_VertexIndex", "gl_VertexID",
                          "gl_InstanceIndex", "gl_InstanceID"})) {
      token.text.insert(0, "plb_");
    }
  }
}

}  // namespace

Excerpt excerpt_for(const Item& bound, std::span<const Item> items, const Source& source) {
  const Language language = source.language();
  const Declarations declarations(source, items);
  const std::vector<bool> reached = reached_from(bound, items, language);

  Excerpt excerpt;
  Buffers buffers;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!reached[i] || items[i].tokens.front().text.starts_with("#pragma")) {
      continue;
    }

    Item item = items[i];
    if (is_interface(item, language)) {
      item.tokens = as_plain_globals(item, source, declarations, buffers);
    }
    rename_reserved(item.tokens);
    if (item.name_at) {
      rewrite_lists(item, buffers, declarations, language, excerpt.item_types);
    }
    limit_loops(item.tokens);
    std::ranges::move(item.tokens, std::back_inserter(excerpt.tokens));
  }
  return excerpt;
}

}  // namespace plumbline::shader
