#include "report/html/page/mustache.hpp"

#include <span>
#include <stdexcept>

namespace plumbline::report::html {
namespace {

using format::Json;

/// Removes what comes before `end`, and `end` itself, and returns the first.
std::string_view take_until(std::string_view& rest, std::string_view end) {
  const std::size_t at = rest.find(end);
  if (at == std::string_view::npos) {
    throw std::logic_error("a template lacks " + std::string(end));
  }
  const std::string_view taken = rest.substr(0, at);
  rest.remove_prefix(at + end.size());
  return taken;
}

/// The values for which a section is written.
std::span<const Json> repeats_of(const Json& value) {
  if (value.kind == Json::Kind::array) {
    return value.items;
  }
  const bool is_off = value.kind == Json::Kind::boolean
                          ? value.text != "true"
                          : value.kind != Json::Kind::object && value.text.empty();
  return {&value, is_off ? 0U : 1U};
}

struct Filler {
  Escape text;
  std::vector<const Json*> sections;
  std::string page{};

  [[nodiscard]] const Json& value_of(std::string_view name) const {
    static const Json missing;
    for (auto section = sections.rbegin(); section != sections.rend(); ++section) {
      if (const Json* value = name == "." ? *section : (*section)->find(name)) {
        return *value;
      }
    }
    return missing;
  }

  [[nodiscard]] bool is_within_tag() const {
    const std::size_t bracket = page.find_last_of("<>");
    return bracket != std::string::npos && page[bracket] == '<';
  }

  void fill(std::string_view rest) {
    while (rest.find("{{") != std::string_view::npos) {
      page += take_until(rest, "{{");
      const std::string_view tag = take_until(rest, rest.starts_with('{') ? "}}}" : "}}");
      const std::string name(tag.substr(1));
      if (tag.starts_with('#') || tag.starts_with('^')) {
        fill_section(take_until(rest, "{{/" + name + "}}"), value_of(name), tag.starts_with('^'));
      } else if (tag.starts_with('>')) {
        fill(value_of(name).text);
      } else {
        page += tag.starts_with('{') ? value_of(name).text : text(value_of(tag), is_within_tag());
      }
    }
    page += rest;
  }

  void fill_section(std::string_view body, const Json& value, bool inverted) {
    const std::span<const Json> repeats = repeats_of(value);
    if (inverted) {
      return fill(repeats.empty() ? body : "");
    }
    for (const Json& item : repeats) {
      sections.push_back(&item);
      fill(body);
      sections.pop_back();
    }
  }
};

}  // namespace

std::string fill_template(std::string_view page, const Json& data, Escape text) {
  Filler filler{text, {&data}};
  filler.fill(page);
  return std::move(filler.page);
}

}  // namespace plumbline::report::html
