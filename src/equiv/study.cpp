#include "equiv/study.hpp"

#include <algorithm>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using namespace format;

Json write_integer(Number x) { return write_number(x, Type::i64); }

std::vector<Number> integers_at(const Json& object, std::string_view key) {
  std::vector<Number> numbers;
  for (const Json& item : items_at(object, key)) {
    numbers.push_back(read_number(item, Type::i64));
  }
  return numbers;
}

Json write_coverage(const Coverage& set) {
  const auto write_marked = [](const Marked& marked) {
    return Json::object()
        .add("count", Json::count(marked.count))
        .add("first", Json::count(marked.first));
  };
  return Json::object()
      .add("name", Json::of(set_names()[static_cast<std::size_t>(set.name)]))
      .add("values", array_of(set.values, write_integer))
      .add("marks", array_of(set.marks.by_mark, write_marked));
}

Coverage read_coverage(const Json& object, const Operation& op) {
  Coverage set{static_cast<SetName>(look_up(text_at(object, "name"), set_names(), "set")),
               integers_at(object, "values")};
  const auto marks = items_at(object, "marks");
  if (marks.size() != mark_count || set.values.size() < 2 || !size_of(set.values.size(), op)) {
    throw InputError("a set of inputs is damaged");
  }
  for (std::size_t i = 0; i < mark_count; ++i) {
    set.marks.by_mark[i] = {count_at(marks[i], "count"), count_at(marks[i], "first")};
  }
  return set;
}

Json write_range(const SafeRange& range) {
  return Json::object()
      .add("limit", range.limit ? write_integer(*range.limit) : Json())
      .add("witness", array_of(range.witness, write_integer))
      .add("answered", Json::count(static_cast<std::uint64_t>(range.answered)))
      .add("finished", Json::flag(range.finished))
      .add("scattered", Json::flag(range.scattered));
}

SafeRange read_range(const Json& object, const Operation& op) {
  const Json* limit = object.find("limit");
  SafeRange range{limit == nullptr ? std::nullopt : std::optional(read_number(*limit, Type::i64)),
                  integers_at(object, "witness"), static_cast<Number>(count_at(object, "answered")),
                  is_set(object, "finished"), is_set(object, "scattered")};
  if (!range.witness.empty() &&
      range.witness.size() != input_of(op, range.witness).numbers.size()) {
    throw InputError("a witness is damaged");
  }
  return range;
}

Json write_study(const Study& study) {
  return Json::object()
      .add("subject", Json::of(study.subject))
      .add("op", Json::of(study.target.op->name))
      .add("function", Json::of(study.target.function))
      .add("type", Json::of(name_of(study.target.type)))
      .add("fraction_bits", Json::count(study.scale.fraction_bits))
      .add("step", write_integer(study.scale.step))
      .add("against", study.against ? Json::of(name_of(*study.against)) : Json())
      .add("sets", array_of(study.sets, write_coverage))
      .add("range", study.range ? write_range(*study.range) : Json())
      .add("proof", study.proof ? Json::of(study.proof->dump()) : Json());
}

Study read_study(const Json& object, const Catalog& catalog) {
  const auto type_at = [&](std::string_view key) {
    return static_cast<Type>(look_up(text_at(object, key), type_names(), "type"));
  };
  const Operation& op = catalog.find(text_at(object, "op"));
  const std::uint64_t fraction_bits = count_at(object, "fraction_bits");
  if (!takes(op) || fraction_bits > most_fraction_bits) {
    throw InputError("a function's entry is damaged");
  }

  Study study{text_at(object, "subject"),
              {&op, type_at("type"), text_at(object, "function")},
              {static_cast<int>(fraction_bits), read_number(member(object, "step"), Type::i64)}};
  if (object.find("against") != nullptr) {
    study.against = type_at("against");
  }
  for (const Json& set : items_at(object, "sets")) {
    study.sets.push_back(read_coverage(set, op));
  }
  if (const Json* range = object.find("range")) {
    study.range = read_range(*range, op);
  }
  if (const Json* proof = object.find("proof")) {
    study.proof = first_object(proof->text);
  }
  return study;
}

void add(Study& sum, const Study& study) {
  if (sum.sets.size() != study.sets.size()) {
    throw InputError("the shards covered different sets");
  }
  for (std::size_t i = 0; i < sum.sets.size(); ++i) {
    sum.sets[i].marks.add(study.sets[i].marks);
  }
  if (study.range) {
    sum.range = study.range;
  }
  if (study.proof) {
    sum.proof = study.proof;
  }
}

}  // namespace

void Marked::add(const Marked& more) {
  if (more.count != 0) {
    first = count == 0 ? more.first : std::min(first, more.first);
    count += more.count;
  }
}

void Marks::add(const Marks& more) {
  for (std::size_t i = 0; i < mark_count; ++i) {
    by_mark[i].add(more.by_mark[i]);
  }
}

Json write_studies(const std::vector<Study>& studies) { return array_of(studies, write_study); }

void add_studies(std::vector<Study>& sum, const Json& shard, const Catalog& catalog) {
  for (const Json& item : shard.items) {
    Study study = read_study(item, catalog);
    const auto same = std::find_if(sum.begin(), sum.end(), [&](const Study& other) {
      return other.subject == study.subject && other.target == study.target;
    });
    if (same == sum.end()) {
      sum.push_back(std::move(study));
    } else {
      add(*same, study);
    }
  }
}

}  // namespace plumbline::equiv
