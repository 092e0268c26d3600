#include "equiv/summary.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using namespace format;

std::vector<Number> integers_at(const Json& object, std::string_view key) {
  std::vector<Number> numbers;
  for (const Json& item : items_at(object, key)) {
    numbers.push_back(read_number(item, Type::i64));
  }
  return numbers;
}

Json write_coverage(const Coverage& set) {
  const auto write_count = [](const Count& count) {
    return Json::object()
        .add("count", Json::count(count.count))
        .add("first", Json::count(count.first));
  };
  return Json::object()
      .add("name", Json::of(set_name(set.name)))
      .add("values", array_of(set.values, integer_json))
      .add("marks", array_of(set.counted.by_category, write_count));
}

Coverage read_coverage(const Json& object, const Operation& op) {
  Coverage set{static_cast<SetName>(look_up(text_at(object, "name"), set_names(), "set")),
               integers_at(object, "values")};
  const auto counted = items_at(object, "marks");
  if (counted.size() != category_count || set.values.size() < 2 ||
      !size_of(set.values.size(), op)) {
    throw InputError("a set of inputs is damaged");
  }
  for (std::size_t i = 0; i < category_count; ++i) {
    set.counted.by_category[i] = {count_at(counted[i], "count"), count_at(counted[i], "first")};
  }
  return set;
}

Json write_range(const SafeRange& range) {
  return Json::object()
      .add("limit", integer_json(range.limit))
      .add("witness", array_of(range.witness, integer_json))
      .add("answered", Json::count(static_cast<std::uint64_t>(range.answered)))
      .add("finished", Json::flag(range.finished))
      .add("scattered", Json::flag(range.scattered));
}

SafeRange read_range(const Json& object, const Operation& op) {
  SafeRange range{integer_at(object, "limit"), integers_at(object, "witness"),
                  static_cast<Number>(count_at(object, "answered")), is_set(object, "finished"),
                  is_set(object, "scattered")};
  if (!range.witness.empty() &&
      range.witness.size() != input_of(op, range.witness).numbers.size()) {
    throw InputError("a witness is damaged");
  }
  return range;
}

Json write_summary(const FunctionSummary& summary) {
  return Json::object()
      .add("subject", Json::of(summary.subject))
      .add("op", Json::of(summary.target.op->name))
      .add("function", Json::of(summary.target.function))
      .add("type", Json::of(name_of(summary.target.type)))
      .add("fraction_bits", Json::count(summary.scale.fraction_bits))
      .add("step", integer_json(summary.scale.step))
      .add("against", summary.against ? Json::of(name_of(*summary.against)) : Json())
      .add("sets", array_of(summary.sets, write_coverage))
      .add("range", summary.range ? write_range(*summary.range) : Json())
      .add("proof", summary.proof ? Json::of(summary.proof->dump()) : Json());
}

FunctionSummary read_summary(const Json& object, const Catalog& catalog) {
  const auto type_at = [&](std::string_view key) {
    return static_cast<Type>(look_up(text_at(object, key), type_names(), "type"));
  };
  const Operation& op = catalog.find(text_at(object, "op"));
  const std::uint64_t fraction_bits = count_at(object, "fraction_bits");
  if (!takes(op) || fraction_bits > most_fraction_bits) {
    throw InputError("a function's entry is damaged");
  }

  FunctionSummary summary{
      text_at(object, "subject"),
      {&op, type_at("type"), text_at(object, "function")},
      {static_cast<int>(fraction_bits), read_number(member(object, "step"), Type::i64)}};
  if (object.find("against") != nullptr) {
    summary.against = type_at("against");
  }
  for (const Json& set : items_at(object, "sets")) {
    summary.sets.push_back(read_coverage(set, op));
  }
  if (const Json* range = object.find("range")) {
    summary.range = read_range(*range, op);
  }
  if (const Json* proof = object.find("proof")) {
    summary.proof = first_object(proof->text);
  }
  return summary;
}

void add(FunctionSummary& sum, const FunctionSummary& summary) {
  if (sum.sets.size() != summary.sets.size()) {
    throw InputError("the shards covered different sets");
  }
  for (std::size_t i = 0; i < sum.sets.size(); ++i) {
    sum.sets[i].counted.add(summary.sets[i].counted);
  }
  if (summary.range) {
    sum.range = summary.range;
  }
  if (summary.proof) {
    sum.proof = summary.proof;
  }
}

}  // namespace

void Count::add(const Count& more) {
  if (more.count != 0) {
    first = count == 0 ? more.first : std::min(first, more.first);
    count += more.count;
  }
}

void CategoryCounts::add(const CategoryCounts& more) {
  for (std::size_t i = 0; i < category_count; ++i) {
    by_category[i].add(more.by_category[i]);
  }
}

std::optional<Number> FunctionSummary::proved_range() const {
  return proof ? integer_at(*proof, "range") : std::nullopt;
}

Json integer_json(std::optional<Number> x) { return x ? write_number(*x, Type::i64) : Json(); }

std::optional<Number> integer_at(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value == nullptr ? std::nullopt : std::optional(read_number(*value, Type::i64));
}

Json write_summaries(const std::vector<FunctionSummary>& summaries) {
  return array_of(summaries, write_summary);
}

void add_summaries(std::vector<FunctionSummary>& sum, const Json& shard, const Catalog& catalog) {
  for (const Json& item : shard.items) {
    FunctionSummary summary = read_summary(item, catalog);
    const auto same =
        std::ranges::find_if(sum, [&](const FunctionSummary& x) { return summary.is_about(x); });
    if (same == sum.end()) {
      sum.push_back(std::move(summary));
    } else {
      add(*same, summary);
    }
  }
}

}  // namespace plumbline::equiv
