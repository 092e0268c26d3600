// Reads a row of the result: the counts and the worst errors of one function in one type.

#include <algorithm>

#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/content/readers.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

std::string contract_text(const Json& row) {
  std::string text = "contract " + optional_text(row, "contract");
  if (const Json* world = row.find("world"); world != nullptr && world->items.size() == 2) {
    text += ", world " + size_text(read_number(world->items[0], Type::f64)) + ":" +
            size_text(read_number(world->items[1], Type::f64));
  } else if (world != nullptr) {
    text += ", world " + world->text;
  }
  const double tolerance = optional_number(row, "tolerance");
  return text + (tolerance > 0 ? ", tolerance " + size_text(tolerance) : "");
}

Lines added_columns_of(const Json& row) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"subject", "op", "function", "declared_at", "type", "contract", "world", "tolerance",
       "predicate", "cases", "passed", "excused", "failed", "skipped", "undecided", "worst_ulps",
       "worst_error", "reason"});

  Lines added_columns;
  for (std::size_t i = 0; i < row.keys.size(); ++i) {
    const Json& value = row.items[i];
    if (!value.text.empty() && std::find(usual.begin(), usual.end(), row.keys[i]) == usual.end()) {
      added_columns.emplace_back(row.keys[i], value.text);
    }
  }
  return added_columns;
}

/// Past a million, the count of ulps tells no more than that the answer is wrong.
std::string ulps_text(double ulps, bool stable) {
  return (ulps > 1e6 ? ">1e6" : size_text(ulps)) + (stable ? "x rounding" : " ulps");
}

}  // namespace

std::string name_in(const Json& object) {
  const std::string function = optional_text(object, "function");
  return text_at(object, "op") + (function.empty() ? "" : "/" + function) + " " +
         text_at(object, "type");
}

Counts counts_in(const Json& object) {
  Counts counts;
  for (std::size_t i = 0; i < outcome_count; ++i) {
    counts.by_outcome[i] = count_at(object, outcome_names()[i]);
  }
  return counts;
}

std::string ReportRow::added(const std::string& label) const {
  const auto found = std::ranges::find(added_columns, label, &Lines::value_type::first);
  return found == added_columns.end() ? "-" : found->second;
}

ReportRow report_row(const Json& object) {
  ReportRow row;
  row.subject = text_at(object, "subject");
  row.op = optional_text(object, "op");
  row.function = optional_text(object, "function");
  row.type = text_at(object, "type");
  row.name = name_in(object);
  row.contract = contract_text(object);
  row.stable = optional_text(object, "contract") == "stable";
  row.counts = counts_in(object);
  row.added_columns = added_columns_of(object);
  row.learned = texts_at(object, "learned");
  if (const Json* regimes = object.find("regimes")) {
    for (const std::string& name : regimes->keys) {
      row.regimes.emplace_back(name, counts_in(member(*regimes, name)));
    }
  }

  // Over the whole range of a type, half an ulp of a huge number says nothing in world units.
  const bool numeric = !is_set(object, "predicate");
  const Json* world = object.find("world");
  const bool in_world_units =
      world == nullptr || world->text != "full" || row.counts[Outcome::failed] != 0;
  row.worst_ulps = numeric ? ulps_text(optional_number(object, "worst_ulps"), row.stable) : "-";
  row.worst_error =
      numeric && in_world_units ? error_size_text(optional_number(object, "worst_error")) : "-";
  return row;
}

}  // namespace plumbline::report
