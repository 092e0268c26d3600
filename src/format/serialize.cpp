#include "format/serialize.hpp"

#include "format/result_parts.hpp"
#include "format/serialize_values.hpp"

namespace plumbline::format {
namespace {

using namespace check;

Json write(const Counts& counts) {
  Json object = Json::object();
  for (std::size_t i = 0; i < outcome_count; ++i) {
    object.add(outcome_names()[i], Json::count(counts.by_outcome[i]));
  }
  return object;
}

Counts read_counts(const Json& object) {
  Counts counts;
  for (std::size_t i = 0; i < outcome_count; ++i) {
    counts.by_outcome[i] = count_at(object, outcome_names()[i]);
  }
  return counts;
}

Json write(const Contract& contract) {
  Json object = Json::object();
  object.add("standard", code(contract.kind)).add("tolerance", exactly(contract.tolerance));
  object.add("degenerate", Json::flag(contract.degenerate));
  object.add("strict_expected", Json::flag(contract.strict_expected));
  return object.add("min", exactly(contract.world().min)).add("max", exactly(contract.world().max));
}

Contract read_contract(const Json& object) {
  Contract contract{code_at(object, "standard", ContractKind::stable), true,
                    World{exact_at(object, "min"), exact_at(object, "max")},
                    exact_at(object, "tolerance"), is_set(object, "degenerate")};
  contract.strict_expected = is_set(object, "strict_expected");
  return contract;
}

Json write(const SearchCounts& search) {
  return Json::object()
      .add("executions", Json::count(search.executions))
      .add("edges", Json::count(search.edges))
      .add("corpus", Json::count(search.corpus));
}

Json write(const std::map<Topic, Remarks>& by_topic) {
  Json object = Json::object();
  for (const auto& [topic, remarks] : by_topic) {
    Json first = Json::array();
    for (const auto& [order, text] : remarks.first) {
      first.items.push_back(
          Json::object().add("order", Json::count(order)).add("text", Json::of(text)));
    }
    object.add(
        topic_names()[static_cast<std::size_t>(topic)],
        Json::object().add("count", Json::count(remarks.count)).add("first", std::move(first)));
  }
  return object;
}

/// The first release wrote neither of these.
void read_skips_and_remarks(const Json& object, Row& row) {
  if (const Json* skips = object.find("skips")) {
    for (const std::string& name : skips->keys) {
      row.skips[static_cast<Skip>(look_up(name, skip_names(), "reason"))] = count_at(*skips, name);
    }
  }
  if (const Json* by_topic = object.find("remarks")) {
    for (const std::string& name : by_topic->keys) {
      const Json& stored = member(*by_topic, name);
      Remarks& remarks = row.remarks[static_cast<Topic>(look_up(name, topic_names(), "topic"))];
      remarks.count = count_at(stored, "count");
      for (const Json& remark : items_at(stored, "first")) {
        remarks.first[count_at(remark, "order")] = text_at(remark, "text");
      }
    }
  }
}

Json write_row(const Row& row) {
  Json regimes = Json::object();
  for (const RegimeCounts& regime : row.regimes) {
    regimes.add(regime.name, write(regime.counts));
  }
  Json classes = Json::object();
  for (const auto& [name, count] : row.input_classes) {
    classes.add(name, Json::count(count));
  }
  Json relations = Json::object();
  for (std::size_t i = 0; i < row.relations_applied.size(); ++i) {
    relations.add(row.target.op->relations[i].name, Json::count(row.relations_applied[i]));
  }

  return write_target(row.target)
      .add("subject", Json::of(row.subject))
      .add("contract", write(row.contract))
      .add("counts", write(row.counts))
      .add("worst", write_error(row.worst))
      .add("regimes", std::move(regimes))
      .add("classes", std::move(classes))
      .add("relations", std::move(relations))
      .add("fields_due", Json::count(row.fields_due))
      .add("fields_given", Json::count(row.fields_given))
      .add("declined", Json::count(row.declined))
      .add("decline_reason", Json::of(row.decline_reason))
      .add("convention", Json::of(row.convention))
      .add("skips", write_skips(row))
      .add("remarks", write(row.remarks))
      .add("search", row.search ? write(*row.search) : Json())
      .add("unreached", row.unreached ? array_of(*row.unreached, Json::of) : Json())
      .add("learned", array_of(row.learned, Json::of));
}

Row read_row(const Json& object, const Catalog& catalog) {
  Row row;
  row.subject = text_at(object, "subject");
  row.target = read_target(object, catalog);
  row.contract = read_contract(member(object, "contract"));
  row.counts = read_counts(member(object, "counts"));
  row.worst = read_error(member(object, "worst"));
  row.fields_due = code_at(object, "fields_due", UINT32_MAX);
  row.fields_given = code_at(object, "fields_given", UINT32_MAX);
  row.declined = count_at(object, "declined");
  row.decline_reason = text_at(object, "decline_reason");
  row.convention = interned(text_at(object, "convention"));
  read_skips_and_remarks(object, row);
  if (const Json* search = object.find("search")) {
    row.search = {count_at(*search, "executions"), count_at(*search, "edges"),
                  count_at(*search, "corpus")};
  }

  row.learned = texts_at(object, "learned");
  if (object.find("unreached") != nullptr) {
    row.unreached = texts_at(object, "unreached");
  }

  const Json& regimes = member(object, "regimes");
  for (const std::string& name : regimes.keys) {
    row.regimes.push_back({interned(name), read_counts(member(regimes, name))});
  }
  const Json& classes = member(object, "classes");
  for (const std::string& name : classes.keys) {
    row.input_classes[interned(name)] = count_at(classes, name);
  }
  if (const Json& relations = member(object, "relations"); !relations.keys.empty()) {
    for (const Relation& relation : row.target.op->relations) {
      row.relations_applied.push_back(count_at(relations, relation.name));
    }
  }
  return row;
}

Json write_subject(const SubjectInfo& subject) {
  Json object = Json::object();
  object.add("name", Json::of(subject.name))
      .add("arguments", array_of(subject.arguments, Json::of))
      .add("version", Json::of(subject.version))
      .add("assumes_unit", Json::flag(subject.assumes_unit));
  add_build(object, subject.build);
  add_device(object, subject.device);
  return object;
}

SubjectInfo read_subject(const Json& object) {
  SubjectInfo subject{text_at(object, "name"), texts_at(object, "arguments")};
  subject.version = text_at(object, "version");
  subject.assumes_unit = is_set(object, "assumes_unit");
  if (object.find("compiler") != nullptr) {
    subject.build = Build{text_at(object, "compiler"), is_set(object, "fast_math"),
                          is_set(object, "fused_multiply_add"), is_set(object, "flush_to_zero")};
  }
  if (const Json* device = object.find("device")) {
    subject.device = Device{text_at(*device, "name"), text_at(*device, "driver"),
                            is_set(*device, "gpu"),   is_set(*device, "flushes_subnormals"),
                            is_set(*device, "fuses"), is_set(*device, "reorders")};
  }
  return subject;
}

Json write_remark(const BuiltInRemark& remark) {
  return serialize_finding(remark.cases)
      .add("name", Json::of(remark.largest.name))
      .add("call", Json::of(remark.largest.call))
      .add("absolute", exactly(remark.largest.absolute))
      .add("ulps", exactly(remark.largest.ulps));
}

BuiltInRemark read_remark(const Json& object, const Catalog& catalog) {
  return {deserialize_finding(object, catalog),
          {text_at(object, "name"), text_at(object, "call"), exact_at(object, "absolute"),
           exact_at(object, "ulps")}};
}

constexpr auto change_counts =
    std::to_array<std::pair<std::string_view, std::uint64_t CaseChanges::*>>(
        {{"fingerprint", &CaseChanges::fingerprint},
         {"differing", &CaseChanges::differing},
         {"other_replies", &CaseChanges::other_replies},
         {"newly_unanswered", &CaseChanges::newly_unanswered},
         {"newly_answered", &CaseChanges::newly_answered}});

/// The counts are text, since a tool that reads JSON as doubles would round the fingerprint.
Json write_changes(const CaseChanges& changes) {
  Json object = write_target(changes.target);
  for (const auto& [key, count] : change_counts) {
    object.add(key, Json::of(std::to_string(changes.*count)));
  }
  for (const auto& [key, counts] : named_change_counts) {
    Json& by_name = object.add(key, Json::object()).items.back();
    for (const auto& [name, count] : changes.*counts) {
      by_name.add(name, Json::count(count));
    }
  }
  return object.add("subject", Json::of(changes.subject))
      .add("outputs", Json::count(changes.outputs))
      .add("other_arithmetic", Json::flag(changes.other_arithmetic))
      .add("regressions", array_of(changes.regressions, serialize_finding));
}

CaseChanges read_changes(const Json& object, const Catalog& catalog) {
  CaseChanges changes{text_at(object, "subject"), read_target(object, catalog)};
  for (const auto& [key, count] : change_counts) {
    changes.*count = count_at(object, key);
  }
  changes.outputs = code_at(object, "outputs", UINT32_MAX);
  changes.other_arithmetic = is_set(object, "other_arithmetic");
  for (const auto& [key, counts] : named_change_counts) {
    const Json& by_name = member(object, key);
    for (const std::string& name : by_name.keys) {
      (changes.*counts)[name] = count_at(by_name, name);
    }
  }
  for (const Json& finding : items_at(object, "regressions")) {
    changes.regressions.push_back(deserialize_finding(finding, catalog));
  }
  return changes;
}

}  // namespace

Json serialize_result(const Result& result) {
  return Json::object()
      .add("seed", Json::of(std::to_string(result.seed)))
      .add("subjects", array_of(result.subjects, write_subject))
      .add("rows", array_of(result.rows, write_row))
      .add("findings", array_of(result.findings, serialize_finding))
      .add("built_ins", array_of(result.built_ins, write_remark))
      .add("chosen", array_of(result.chosen, [](const Target& t) { return write_target(t); }))
      .add("changes", array_of(result.changes, write_changes))
      .add("notes", array_of(result.notes, Json::of))
      .add("filters", array_of(result.filters, Json::of))
      .add("troubles", array_of(result.troubles, Json::of))
      .add("interrupted", Json::flag(result.interrupted));
}

Result deserialize_result(const Json& object, const Catalog& catalog) {
  Result result{count_at(object, "seed"), {}, {}, texts_at(object, "notes")};
  result.filters = texts_at(object, "filters");
  result.troubles = texts_at(object, "troubles");
  result.interrupted = is_set(object, "interrupted");
  for (const Json& subject : items_at(object, "subjects")) {
    result.subjects.push_back(read_subject(subject));
  }
  for (const Json& row : items_at(object, "rows")) {
    result.rows.push_back(read_row(row, catalog));
  }
  for (const Json& finding : items_at(object, "findings")) {
    result.findings.push_back(deserialize_finding(finding, catalog));
  }
  for (const Json& remark : items_at(object, "built_ins")) {
    result.built_ins.push_back(read_remark(remark, catalog));
  }
  for (const Json& target : items_at(object, "chosen")) {
    result.chosen.push_back(read_target(target, catalog));
  }
  for (const Json& changes : items_at(object, "changes")) {
    result.changes.push_back(read_changes(changes, catalog));
  }
  return result;
}

}  // namespace plumbline::format
