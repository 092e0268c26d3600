// Describes an operation, for `plumbline ops`.

#include <fmt/format.h>

#include "check/draw/generate.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using Words = std::vector<std::string>;

constexpr std::size_t label_width = 14;

/// Such as planes[3][4], corners[n][3], or s_max? for an input that may be left out.
Words shapes_of(std::span<const Field> fields, bool mark_optional) {
  Words shapes;
  for (const Field& field : fields) {
    if (field.role == Role::ring_sizes) {
      continue;
    }
    std::string& shape = shapes.emplace_back(field.name);
    shape += field.rings ? "[m]" : "";
    for (const ops::Sizes sizes : std::span(field.sizes).first(field.rank)) {
      if (sizes.min == sizes.max) {
        shape += fmt::format("[{}]", sizes.min);
      } else {
        shape += sizes.min == 0 ? "[n]" : fmt::format("[{}..{}]", sizes.min, sizes.max);
      }
    }
    shape += mark_optional && field.optional ? "?" : "";
  }
  return shapes;
}

template <class Range, class Name>
Words words_of(const Range& range, const Name& name) {
  Words words;
  for (const auto& item : range) {
    words.emplace_back(name(item));
  }
  return words;
}

std::vector<std::pair<std::string_view, Words>> lists_of(const Operation& op) {
  const Generator generator(op, Type::f64, {});
  const auto own_name = [](const auto& item) { return item.name; };
  const auto role_of = [](const Field& field) {
    return fmt::format("{}:{}", field.name, role_word(field));
  };
  std::vector<Kind> kinds = op.kinds_with_numbers;
  kinds.insert(kinds.end(), op.kinds_without_numbers.begin(), op.kinds_without_numbers.end());
  return {
      {"types", words_of(op.types, [](Type type) { return name_of(type); })},
      {"in", shapes_of(op.inputs, true)},
      {"out", shapes_of(op.outputs, false)},
      {"roles", op.defined_as ? words_of(op.inputs, role_of) : Words()},
      {"kinds", op.defined_as ? Words() : words_of(kinds, [](Kind kind) { return name_of(kind); })},
      {"conventions", words_of(op.conventions, own_name)},
      {"regimes", words_of(generator.regimes(), std::identity())},
      {"invariants", words_of(op.invariants, own_name)},
      {"relations", words_of(op.relations, own_name)}};
}

std::string guarantee_of(const Operation& op) {
  if (op.by_certificate) {
    return "none: the library does not offer it";
  }
  return op.guarantee == Guarantee::rounded ? "rounded" : "bounded: within " + op.bound;
}

}  // namespace

std::string describe(const Operation& op) {
  std::string text =
      printable(fmt::format("{}{}{}", op.name, op.summary.empty() ? "" : ": ", op.summary)) + "\n";
  if (!op.defined_as) {
    text += fmt::format("  {:{}} {}\n", "guarantee", label_width - 3, guarantee_of(op));
  }
  for (const auto& [label, words] : lists_of(op)) {
    text += words.empty() ? "" : wrapped(label, label_width, words);
  }
  return text;
}

}  // namespace plumbline::report
