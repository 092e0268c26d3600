#include "equiv/report/grid_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "equiv/report/world_units.hpp"
#include "format/members.hpp"
#include "format/records.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using format::Json;
using Notes = std::vector<std::string>;

constexpr std::array<std::string_view, category_count> category_names{
    "checked",          "wrong",      "declined",       "compared", "differ", "only_integer_wrong",
    "only_float_wrong", "both_wrong", "conversion_only"};

Record first_with(Category category, const FunctionSummary& summary, const Coverage& set) {
  return input_at(*summary.target.op, set.values, set.counted[category].first);
}

std::uint64_t inputs_in(const FunctionSummary& summary, const Coverage& set) {
  return *size_of(set.values.size(), *summary.target.op);
}

std::uint64_t total(const FunctionSummary& summary, Category category) {
  std::uint64_t sum = 0;
  for (const Coverage& set : summary.sets) {
    sum += set.counted[category].count;
  }
  return sum;
}

std::string values_text(const Coverage& set, const Scale& scale) {
  const std::vector<Number>& values = set.values;
  if (set.name == SetName::extremes || set.name == SetName::integer_extremes) {
    std::string text;
    for (const Number value : values) {
      text += (text.empty() ? "" : ", ") + world_text(value, scale);
    }
    return text;
  }

  const std::string spacing = world_text(values[1] - values[0], scale);
  return fmt::format("{} to {}{}", world_text(values.front(), scale),
                     world_text(values.back(), scale),
                     spacing == "1" ? "" : " in steps of " + spacing);
}

void note_set(const FunctionSummary& summary, const Coverage& set, Notes& notes) {
  const std::uint64_t checked = set.counted[Category::checked].count;
  std::string text =
      fmt::format("  {}, {}: {} {} inputs", set_name(set.name), values_text(set, summary.scale),
                  checked == inputs_in(summary, set) ? "all" : fmt::format("only {} of", checked),
                  inputs_in(summary, set));
  for (const Category category : {Category::declined, Category::wrong}) {
    if (const std::uint64_t count = set.counted[category].count; count != 0) {
      text += fmt::format(", {} {}", count, category_names[static_cast<std::size_t>(category)]);
    }
  }
  notes.push_back(text);

  if (set.counted[Category::wrong].count != 0) {
    notes.push_back("    the first: " +
                    input_text(summary, first_with(Category::wrong, summary, set).numbers));
  }
}

void note_example(const FunctionSummary& summary, Category category, std::string_view label,
                  Notes& notes) {
  for (const Coverage& set : summary.sets) {
    if (set.counted[category].count != 0) {
      return notes.push_back(fmt::format(
          "    {}: {}", label, input_text(summary, first_with(category, summary, set).numbers)));
    }
  }
}

void note_comparison(const FunctionSummary& summary, Notes& notes) {
  const std::string whole(name_of(summary.target.type));
  const std::string real(name_of(*summary.against));
  notes.push_back(fmt::format(
      "  Against {1}, on {2} inputs that both hold exactly and both answered: {3} differ. Only {0} "
      "is wrong on {4}, only {1} on {5}, and both on {6}.",
      whole, real, total(summary, Category::compared), total(summary, Category::differ),
      total(summary, Category::only_integer_wrong), total(summary, Category::only_float_wrong),
      total(summary, Category::both_wrong)));
  note_example(summary, Category::only_integer_wrong, "only " + whole + " is wrong", notes);
  note_example(summary, Category::only_float_wrong, "only " + real + " is wrong", notes);

  if (std::any_of(summary.sets.begin(), summary.sets.end(),
                  [](const Coverage& set) { return needs_converting(set.name); })) {
    notes.push_back(
        fmt::format("  Conversion: in the last two sets, {} decisions differ only because the "
                    "input was rounded to {}. Those are no fault of either version.",
                    total(summary, Category::conversion_only), real));
    note_example(summary, Category::conversion_only, "such as", notes);
  } else {
    notes.push_back(fmt::format("  Conversion: {} holds every {} exactly.", real, whole));
  }
}

Json set_json(const FunctionSummary& summary, const Coverage& set) {
  Json object = Json::object();
  object.add("name", Json::of(set_name(set.name)))
      .add("values", format::array_of(set.values, integer_json))
      .add("inputs", Json::count(inputs_in(summary, set)));
  for (const Category category : {Category::checked, Category::wrong, Category::declined}) {
    object.add(category_names[static_cast<std::size_t>(category)],
               Json::count(set.counted[category].count));
  }
  if (set.counted[Category::wrong].count != 0) {
    object.add("first_wrong", format::write_record(first_with(Category::wrong, summary, set),
                                                   summary.target.op->inputs, Type::i64));
  }
  return object;
}

Json against_json(const FunctionSummary& summary) {
  Json object = Json::object();
  object.add("type", Json::of(name_of(*summary.against)));
  for (auto i = static_cast<std::size_t>(Category::compared); i < category_count; ++i) {
    object.add(category_names[i], Json::count(total(summary, static_cast<Category>(i))));
  }
  return object;
}

}  // namespace

void note_sets(const FunctionSummary& summary, Notes& notes) {
  notes.push_back(fmt::format("{}, on combinations of {} coordinates from each set:",
                              summary.title(), coordinates_of(*summary.target.op)));
  for (const Coverage& set : summary.sets) {
    note_set(summary, set, notes);
  }
  if (summary.against) {
    note_comparison(summary, notes);
  }
}

void add_sets_to_row(const FunctionSummary& summary, Json& row) {
  if (!summary.sets.empty()) {
    row.add("sets", format::array_of(summary.sets,
                                     [&](const auto& set) { return set_json(summary, set); }));
  }
  if (summary.against) {
    row.add("against", against_json(summary));
  }
}

}  // namespace plumbline::equiv
