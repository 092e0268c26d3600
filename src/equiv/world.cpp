#include "equiv/world.hpp"

#include <charconv>
#include <cmath>

#include "format/numbers.hpp"

namespace plumbline::equiv {

using format::Json;

std::string world(Number integer, const Scale& scale) {
  std::array<char, 128> digits{};
  const Number x = std::ldexp(integer, -scale.fraction_bits) + 0.0L;
  std::to_chars(digits.begin(), digits.end() - 1, x, std::chars_format::fixed,
                scale.fraction_bits + 1);

  std::string text = digits.data();
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string size_text(Number integer, const Scale& scale) {
  return world(integer, scale) +
         (scale.fraction_bits == 0 ? "" : " (the integer " + world(integer, {}) + ")");
}

Json world_json(Json record, const Scale& scale) {
  if (record.kind == Json::Kind::number || record.kind == Json::Kind::string) {
    return {Json::Kind::number, world(format::read_number(record, check::Type::i64), scale)};
  }
  for (Json& item : record.items) {
    item = world_json(std::move(item), scale);
  }
  return record;
}

std::string input_text(const Json& record, check::Type type, const Scale& scale) {
  const Json object = check::is_integer(type) ? world_json(record, scale) : record;
  std::string text;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    text += (i == 0 ? "" : "  ") + object.keys[i] + " " + object.items[i].dump();
  }
  std::erase(text, '"');
  return text;
}

}  // namespace plumbline::equiv
