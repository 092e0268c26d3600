// A finding with its examples, as a part of a serialized result.
#include "format/cases.hpp"
#include "format/result_parts.hpp"
#include "format/serialize.hpp"
#include "format/serialize_values.hpp"

namespace plumbline::format {
namespace {

using namespace check;

Json write_call(const Target& target, const Record& in, const Record& out) {
  return write_case(target, in).add("out", write_record(out, target.op->outputs, target.type));
}

RelatedCall read_call(const Json& object, const Catalog& catalog) {
  StoredCase stored = read_case(object, catalog);
  return {std::move(stored.content), stored.expected.value_or(Record())};
}

Json write(const Fault& fault) {
  Json object = Json::object();
  object.add("check", Json::of(fault.check))
      .add("class", code(fault.fault_class))
      .add("symptom", Json::of(fault.symptom))
      .add("field", fault.field ? Json::count(*fault.field) : Json())
      .add("allowed", exactly(fault.allowed));
  return object.add("related", array_of(fault.related, [](const RelatedCall& call) {
                      return write_call(call.asked.target, call.asked.in, call.got);
                    }));
}

Fault read_fault(const Json& object, const Operation& op, const Catalog& catalog) {
  Fault fault{interned(text_at(object, "check")), code_at(object, "class", FaultClass::hang),
              text_at(object, "symptom")};
  if (object.find("field") != nullptr) {
    fault.field = code_at(object, "field", op.outputs.size() - 1);
  }
  fault.allowed = exact_at(object, "allowed");
  for (const Json& call : items_at(object, "related")) {
    fault.related.push_back(read_call(call, catalog));
  }
  return fault;
}

constexpr std::array expected_parts{&Expected::remainder, &Expected::radius, &Expected::ulps,
                                    &Expected::ulp};

Json write(const Target& target, const Truth& truth) {
  Json parts = Json::array();
  for (const Expected& number : truth.out.numbers) {
    for (const auto part : expected_parts) {
      parts.items.push_back(exactly(number.*part));
    }
  }
  return Json::object()
      .add("class", Json::of(truth.input.id))
      .add("phrase", Json::of(truth.input.phrase))
      .add("usual", Json::flag(truth.input.usual))
      .add("demand", code(truth.demand))
      .add("out", write_record(truth.nearest(), target.op->outputs, target.type))
      .add("parts", std::move(parts));
}

Truth read_truth(const Json& object, const Target& target) {
  const Record shape = read_output(member(object, "out"), *target.op, target.type);
  const std::vector<std::string> parts = texts_at(object, "parts");
  if (parts.size() != shape.numbers.size() * expected_parts.size()) {
    throw InputError("parts: they do not fit the right answer");
  }

  Truth truth{{interned(text_at(object, "class")), interned(text_at(object, "phrase")),
               is_set(object, "usual")},
              {{}, shape.slots},
              code_at(object, "demand", Demand::unknown)};
  auto text = parts.begin();
  for (const Number nearest : shape.numbers) {
    Expected& number = truth.out.numbers.emplace_back(nearest);
    for (const auto part : expected_parts) {
      number.*part = std::strtold((text++)->c_str(), nullptr);
    }
  }
  return truth;
}

Json write(const Target& target, const Example& example) {
  const Trial& trial = example.trial;
  return write_call(target, trial.in, trial.reply.out)
      .add("truth", target.op->defined_as ? write(target, trial.truth) : Json())
      .add("status", code(trial.reply.status))
      .add("message", Json::of(trial.reply.message))
      .add("error", write_error(trial.verdict.error))
      .add("fault", trial.verdict.fault ? write(*trial.verdict.fault) : Json())
      .add("origin", Json::of(example.origin))
      .add("order", Json::count(example.order))
      .add("complexity", Json::count(example.complexity))
      .add("clearance", example.clearance ? exactly(*example.clearance) : Json());
}

Example read_example(const Json& object, const Target& target, const Catalog& catalog) {
  RelatedCall call = read_call(object, catalog);
  if (call.asked.target != target) {
    throw InputError("a finding of " + name_of(target) + " has a case of another function");
  }

  Truth truth = target.op->defined_as ? read_truth(member(object, "truth"), target)
                                      : target.truth(call.asked.in);
  return {{std::move(call.asked.in),
           {code_at(object, "status", Reply::Status::hung), std::move(call.got),
            text_at(object, "message")},
           std::move(truth),
           {Outcome::failed, read_error(member(object, "error")),
            read_fault(member(object, "fault"), *target.op, catalog)}},
          text_at(object, "origin"),
          count_at(object, "order"),
          count_at(object, "complexity"),
          object.find("clearance") != nullptr ? std::optional(exact_at(object, "clearance"))
                                              : std::nullopt};
}

std::optional<Cause> read_cause(const Json* object) {
  if (object == nullptr) {
    return std::nullopt;
  }
  Cause cause{optional_text(*object, "kind"), {}, optional_text(*object, "cure")};
  for (const Json& line : items_at(*object, "lines")) {
    cause.lines.push_back({optional_text(line, "file"), code_at(line, "line", UINT32_MAX),
                           optional_text(line, "text"), optional_text(line, "detail")});
  }
  return cause;
}

}  // namespace

Json serialize_finding(const Finding& finding) {
  return write_target(finding.target)
      .add("subject", Json::of(finding.subject))
      .add("count", Json::count(finding.count))
      .add("everyday", Json::count(finding.everyday))
      .add("smallest", write(finding.target, finding.smallest))
      .add("worst", write(finding.target, finding.worst))
      .add("replay", array_of(finding.replay, Json::of))
      .add("standing", code(finding.standing))
      .add("convention", Json::of(finding.convention))
      .add("cause", finding.cause ? write_cause(*finding.cause) : Json());
}

Finding deserialize_finding(const Json& object, const Catalog& catalog) {
  const Target target = read_target(object, catalog);
  return {text_at(object, "subject"),
          target,
          count_at(object, "count"),
          read_example(member(object, "smallest"), target, catalog),
          read_example(member(object, "worst"), target, catalog),
          texts_at(object, "replay"),
          code_at(object, "standing", Standing::worse),
          interned(text_at(object, "convention")),
          {},
          read_cause(object.find("cause")),
          object.find("everyday") != nullptr ? count_at(object, "everyday") : 0};
}

}  // namespace plumbline::format
