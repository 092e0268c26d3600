// Writes a run's result as JSON. Every other form of report is rendered from this.

#include <algorithm>
#include <cfloat>
#include <filesystem>

#include "format/cases.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "format/result_parts.hpp"
#include "report/html/pictures/pictures.hpp"
#include "report/report.hpp"
#include "report/result/gtest.hpp"
#include "report/result/problems.hpp"
#include "report/result/replay.hpp"
#include "report/result/symptom.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using format::array_of;
using format::Json;

/// Always a JSON number, even for an error beyond a double's range.
Json size_json(Number size) {
  return format::write_number(std::min<Number>(size, DBL_MAX), Type::f64);
}

Json deviation_json(const Deviation& deviation) {
  return Json::object()
      .add("size", size_json(deviation.size))
      .add("unit", Json::of(unit_names()[static_cast<std::size_t>(deviation.unit)]))
      .add("share", size_json(deviation.share));
}

Json harm_json(const Finding& finding, const Harm& harm) {
  Json object = deviation_json(harm.deviation);
  object.add("input", Json::of(exposure_names()[static_cast<std::size_t>(harm.exposure)]));
  if (finding.smallest.clearance) {
    object.add("clearance", size_json(*finding.smallest.clearance));
  }
  return object.add("score", size_json(harm.score));
}

/// The subject's source file. It is guessed from the command's words alone, so that it is the same
/// on every machine.
std::string source_of(const SubjectInfo& subject) {
  const std::vector<std::string>& words = subject.arguments;
  const auto mark = std::find(words.begin(), words.end(), "--");
  const auto first = mark == words.end() ? words.end() - (words.empty() ? 0 : 1) : mark + 1;

  // A script comes after its interpreter and that one's options.
  const auto file = std::find_if(first, words.end(), [](const std::string& word) {
    const std::string extension = std::filesystem::path(word).extension().string();
    return !word.starts_with('-') &&
           extension.find_first_not_of(".0123456789") != std::string::npos;
  });
  if (file != words.end()) {
    return *file;
  }
  return mark != words.end() && first != words.end() ? *first : "";
}

void add_target(Json& object, const std::string& subject, const Target& target) {
  object.add("subject", Json::of(subject)).add("op", Json::of(target.op->name));
  if (!target.function.empty()) {
    object.add("function", Json::of(target.function));
  }
  object.add("type", Json::of(name_of(target.type)));
}

void add_counts(Json& object, const Counts& counts) {
  object.add("cases", Json::count(counts.cases()));
  for (std::size_t i = 0; i < outcome_count; ++i) {
    object.add(outcome_names()[i], Json::count(counts.by_outcome[i]));
  }
}

/// What a reader needs to understand the row's errors.
void add_scale(Json& object, const Row& row) {
  const World world = row.contract.world();
  object.add("world", world.is_full() ? Json::of("full")
                                      : array_of(std::array{world.min, world.max}, size_json));
  if (row.contract.tolerance > 0) {
    object.add("tolerance", size_json(row.contract.tolerance));
  }
  const std::vector<Field>& outputs = row.target.op->outputs;
  if (outputs.size() == 1 && is_decision(outputs.front()) && !row.target.op->by_certificate) {
    object.add("predicate", Json::flag(true));
  }
}

Json row_json(const Row& row) {
  Json regimes = Json::object();
  for (const RegimeCounts& regime : row.regimes) {
    if (regime.counts.cases() != 0) {
      add_counts(regimes.add(regime.name, Json::object()).items.back(), regime.counts);
    }
  }

  Json relations = Json::object();
  for (std::size_t i = 0; i < row.relations_applied.size(); ++i) {
    relations.add(row.target.op->relations[i].name, Json::count(row.relations_applied[i]));
  }

  Json object = Json::object();
  add_target(object, row.subject, row.target);
  object.add("contract", Json::of(contract_names()[static_cast<std::size_t>(row.contract.kind)]));
  format::add_conventions(object, row.target);
  add_scale(object, row);
  add_counts(object, row.counts);
  if (!row.skips.empty()) {
    object.add("skipped_for", format::write_skips(row));
  }
  object.add("worst_ulps", size_json(row.worst.ulps))
      .add("worst_error", size_json(row.worst.absolute));
  if (row.search) {
    object.add("executions", Json::count(row.search->executions))
        .add("edges", Json::count(row.search->edges))
        .add("corpus", Json::count(row.search->corpus));
  }
  if (!row.learned.empty()) {
    object.add("learned", array_of(row.learned, Json::of));
  }
  if (row.unreached) {
    object.add("unreached_branches", array_of(*row.unreached, Json::of));
  }
  return object.add("regimes", std::move(regimes)).add("relations_applied", std::move(relations));
}

void add_example(Json& object, const Target& target, const Example& example) {
  const Trial& trial = example.trial;
  const Json reply = format::write_reply(target, trial.reply);

  object.add("case", format::write_case(target, trial.in))
      .add("got", trial.reply.status == Reply::Status::answered ? reply.items.front() : reply)
      .add("exact", format::write_record(trial.truth.nearest(), target.op->outputs, target.type))
      .add("ulps", size_json(trial.verdict.error.ulps))
      .add("error", size_json(trial.verdict.error.absolute))
      .add("origin", Json::of(example.origin));
  if (trial.truth.demand == Demand::not_finite || trial.truth.demand == Demand::any_answer) {
    object.add("demand",
               Json::of(trial.truth.demand == Demand::not_finite ? "not_finite" : "any_answer"));
  } else if (target.op->by_certificate) {
    object.add("demand", Json::of("example"));
  }
}

Json related_json(const RelatedCall& call) {
  const Target& target = call.asked.target;
  return format::write_case(target, call.asked.in)
      .add("got", format::write_record(call.got, target.op->outputs, target.type));
}

Json roles_json(std::span<const Field> fields) {
  Json object = Json::object();
  for (const Field& field : fields) {
    object.add(field.name, Json::of(role_word(field)));
  }
  return object;
}

/// Shrinking may have made the error larger than any that the search saw.
Json worst_json(const Finding& finding) {
  const auto error_of = [](const Example& example) { return example.trial.verdict.error.absolute; };
  const Example& worst =
      error_of(finding.smallest) > error_of(finding.worst) ? finding.smallest : finding.worst;
  Json object = Json::object();
  add_example(object, finding.target, worst);
  return object.add("harm", deviation_json(deviation_of(finding.target, worst.trial)));
}

Json finding_json(const Finding& finding, const Assessment& assessment) {
  Json object = Json::object();
  object.add("id", Json::of(finding.id())).add("problem", Json::of(assessment.problem));
  add_target(object, finding.subject, finding.target);
  object.add("check", Json::of(finding.fault().check))
      .add("class", Json::of(name_of(finding.fault().fault_class)))
      .add("input_class", Json::of(finding.smallest.trial.truth.input.id))
      .add("count", Json::count(finding.count))
      .add("symptom", Json::of(symptom_of(finding, assessment.harm)))
      .add("harm", harm_json(finding, assessment.harm))
      .add("fix", Json::of(assessment.fix));
  if (const std::optional<std::size_t> field = finding.fault().field) {
    object.add("field", Json::of(finding.target.op->outputs[*field].name));
  }

  object.add("standing", Json::of(standing_names()[static_cast<std::size_t>(finding.standing)]));
  if (!finding.regression.empty()) {
    object.add("regression", Json::of(finding.regression));
  }

  if (finding.cause && finding.cause->kind.empty()) {
    for (const Cause::Line& why : finding.cause->lines) {
      slot(object, "no_cause") = Json::of(why.detail);
    }
  } else if (finding.cause) {
    object.add("cause", format::write_cause(*finding.cause));
  }

  add_example(object, finding.target, finding.smallest);
  object.add("worst", worst_json(finding));
  if (!finding.fault().related.empty()) {
    object.add("related", array_of(finding.fault().related, related_json));
  }
  if (const Operation& op = *finding.target.op; !html::has_own_picture(op.name)) {
    object.add("roles",
               Json::object().add("in", roles_json(op.inputs)).add("out", roles_json(op.outputs)));
  }
  if (!finding.replay.empty()) {
    object.add("replay", Json::of(replay_command(finding)));
    if (const std::string test = gtest_case(finding); !test.empty()) {
      object.add("test", Json::of(test));
    }
  }
  return object;
}

Json built_in_json(const BuiltInRemark& remark) {
  const Finding& cases = remark.cases;
  const Fault& fault = cases.fault();
  Json object = Json::object();
  add_target(object, cases.subject, cases.target);
  object.add("name", Json::of(remark.largest.name))
      .add("measured", Json::object()
                           .add("call", Json::of(remark.largest.call))
                           .add("error", size_json(remark.largest.absolute))
                           .add("ulps", size_json(remark.largest.ulps)))
      .add("count", Json::count(cases.count))
      .add("check", Json::of(fault.check))
      .add("class", Json::of(name_of(fault.fault_class)))
      .add("symptom", Json::of(fault.symptom))
      .add("harm", deviation_json(effect_of(cases.target, cases.smallest.trial)))
      .add("worst_error", size_json(cases.worst.trial.verdict.error.absolute));
  if (fault.field) {
    object.add("field", Json::of(cases.target.op->outputs[*fault.field].name));
  }
  add_example(object, cases.target, cases.smallest);
  return object.add("replay", Json::of(replay_command(cases)));
}

Json loss_json(const Loss& loss) {
  Json object = Json::object();
  object.add("id", Json::of(loss.id())).add("problem", Json::of(problem_of(loss)));
  add_target(object, loss.subject, loss.target);
  return object.add("check", Json::of(loss.check))
      .add("class", Json::of(missing_class))
      .add("count", Json::count(loss.count))
      .add("symptom", Json::of(loss.symptom))
      .add("fix", Json::of("Restore what the function did. If the change is meant, accept it with "
                           "--update-baseline."))
      .add("standing", Json::of(standing_names()[static_cast<std::size_t>(Standing::fresh)]));
}

/// The losses come last, so that a finding has the same place here as in the result.
Json findings_json(const Result& result) {
  const std::vector<Assessment> assessments = assess_findings(result);
  Json findings = Json::array();
  std::transform(result.findings.begin(), result.findings.end(), assessments.begin(),
                 std::back_inserter(findings.items), finding_json);
  std::transform(result.losses.begin(), result.losses.end(), std::back_inserter(findings.items),
                 loss_json);
  return findings;
}

Json fixed_json(const Fixed& fixed) {
  return Json::object()
      .add("id", Json::of(fixed.id))
      .add("subject", Json::of(fixed.subject))
      .add("symptom", Json::of(fixed.symptom));
}

Json notes_json(const Result& result) {
  std::vector<std::string> notes = result.notes;
  notes.insert(notes.end(), result.troubles.begin(), result.troubles.end());
  if (result.interrupted) {
    notes.emplace_back("The run was interrupted, so this result is partial.");
  }
  return array_of(notes, Json::of);
}

}  // namespace

Json subject_json(const SubjectInfo& subject) {
  Json object = Json::object();
  object.add("name", Json::of(subject.name)).add("assumes_unit", Json::flag(subject.assumes_unit));
  if (const std::string source = source_of(subject); !source.empty()) {
    object.add("source", Json::of(source));
  }
  if (!subject.version.empty()) {
    object.add("version", Json::of(subject.version));
  }
  format::add_build(object, subject.build);
  format::add_device(object, subject.device);
  return object;
}

Json result_json(const Result& result) {
  Json object = Json::object();
  object.add("format", Json::count(format_version))
      .add("seed", Json::count(result.seed))
      .add("subjects", array_of(result.subjects, subject_json))
      .add("results", array_of(result.rows, row_json))
      .add("findings", findings_json(result))
      .add("fixed", array_of(result.fixed, fixed_json))
      .add("notes", notes_json(result));
  if (!result.built_ins.empty()) {
    object.add("built_ins", array_of(result.built_ins, built_in_json));
  }
  return object;
}

}  // namespace plumbline::report
