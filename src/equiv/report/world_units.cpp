#include "equiv/report/world_units.hpp"

#include <charconv>
#include <cmath>

#include "format/numbers.hpp"
#include "format/records.hpp"

namespace plumbline::equiv {

using format::Json;

std::string world_text(Number integer, const Scale& scale) {
  std::array<char, 128> digits{};
  const Number x = std::ldexp(integer, -scale.fraction_bits) + 0.0L;
  std::to_chars(digits.begin(), digits.end() - 1, x, std::chars_format::fixed,
                scale.fraction_bits + 1);

  std::string text = digits.data();
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string size_text(Number integer, const Scale& scale) {
  return world_text(integer, scale) +
         (scale.fraction_bits == 0 ? "" : " (the integer " + world_text(integer, {}) + ")");
}

Json world_json(Json record, const Scale& scale) {
  if (record.kind == Json::Kind::number || record.kind == Json::Kind::string) {
    return {Json::Kind::number, world_text(format::read_number(record, check::Type::i64), scale)};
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

std::string input_text(const FunctionSummary& summary, std::span<const Number> integers) {
  using check::Type;
  const check::Operation& op = *summary.target.op;
  const check::Record in = input_of(op, {integers.begin(), integers.end()});
  return input_text(format::write_record(in, op.inputs, Type::i64), Type::i64, summary.scale);
}

}  // namespace plumbline::equiv
