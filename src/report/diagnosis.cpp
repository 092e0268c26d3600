#include "report/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "report/fixes.hpp"
#include "report/harm.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// Faults that one slip in the code tends to give together.
std::string_view family_of(const Finding& finding) {
  const Operation& op = *finding.target.op;
  const Fault& fault = finding.fault();
  if (fault.check == convention_check || fault.check == drifted_check) {
    return fault.check;
  }
  if (looks_like_overflow(finding)) {
    return "overflow";
  }
  if (fault.fault_class == FaultClass::boundary) {
    return name_of(FaultClass::wrong_decision);
  }
  if (fault.fault_class != FaultClass::invariant) {
    return name_of(fault.fault_class);
  }

  const auto relation = std::ranges::find(op.relations, fault.check, &Relation::name);
  if (relation != op.relations.end()) {
    return relation->seam ? fault.check : "relation";
  }
  return op.defined_as ? fault.check : name_of(FaultClass::inaccurate);
}

std::string problem_in(const std::string& subject, const Target& target, std::string_view fault) {
  return id_of(
      std::array<std::string_view, 5>{"problem", subject, target.op->name, target.function, fault});
}

/// The folder is left out, so that the id is the same on another machine.
std::string problem_at(const std::string& subject, const Cause::Line& line) {
  const std::string place =
      fmt::format("{}:{}", std::filesystem::path(line.file).filename().string(), line.line);
  return id_of(std::array<std::string_view, 3>{"problem", subject, place});
}

bool is_located(const Finding& finding) {
  return finding.cause && !finding.cause->kind.empty() && !finding.cause->lines.empty();
}

std::string_view phrase_for(const Finding& finding, Exposure exposure) {
  const Operation& op = *finding.target.op;
  const Trial& trial = finding.smallest.trial;
  if (op.phrase && all_finite(trial.in.numbers)) {
    if (const std::string_view own = op.phrase(trial.in, trial.truth.input); !own.empty()) {
      return own;
    }
  }
  if (trial.truth.input.id != ordinary.id) {
    return trial.truth.input.phrase;
  }

  switch (exposure) {
    case Exposure::special:
      return "input in a special position";
    case Exposure::near_degenerate:
      return "nearly degenerate input";
    case Exposure::extreme_size:
      return "input of extreme size";
    default:
      return ordinary.phrase;
  }
}

/// The judge's words, made to fit the case that is shown.
std::string symptom_of(const Finding& finding, const Harm& harm) {
  const Fault& fault = finding.fault();
  const std::string_view phrase = phrase_for(finding, harm.exposure);
  if (fault.fault_class == FaultClass::inaccurate && fault.field && harm.deviation.is_visible() &&
      harm.deviation.size > 0) {
    return fmt::format("is off by {} in {} for {}",
                       amount_text(harm.deviation.size, harm.deviation.unit),
                       finding.target.op->outputs[*fault.field].name, phrase);
  }

  std::string symptom = fault.symptom;
  if (const std::string_view usual = finding.smallest.trial.truth.input.phrase;
      symptom.ends_with(usual)) {
    symptom.replace(symptom.size() - usual.size(), usual.size(), phrase);
  }
  return symptom;
}

Diagnosis diagnosis_of(const Result& result, const Finding& finding) {
  const Harm harm = harm_of(finding, cases_judged(result, finding));
  const Remedy* remedy = special_remedy(finding);

  // Each wrong answer in the user's file has a line of its own.
  std::string problem =
      finding.replay.empty() ? finding.id()
      : is_located(finding)
          ? problem_at(finding.subject, finding.cause->lines.front())
          : problem_in(finding.subject, finding.target,
                       remedy != nullptr ? remedy->faults.front() : family_of(finding));
  return {harm, std::move(problem), symptom_of(finding, harm), fix_of(finding, harm, remedy)};
}

/// A formula that is wrong for any input is wrong for the special ones too, and their remedies
/// would mislead.
bool explains(const Finding& general, const Harm& harm, const Finding& other) {
  return harm.is_widespread() && general.subject == other.subject &&
         general.target.op == other.target.op && general.target.function == other.target.function &&
         !general.replay.empty() && !other.replay.empty() && !is_located(other) &&
         special_remedy(general) == nullptr && family_of(general) == family_of(other) &&
         (general.fault().check == other.fault().check || special_remedy(other) == nullptr);
}

}  // namespace

std::vector<Diagnosis> diagnoses_of(const Result& result) {
  const std::vector<Finding>& findings = result.findings;
  std::vector<Diagnosis> all;
  all.reserve(findings.size());
  for (const Finding& finding : findings) {
    all.push_back(diagnosis_of(result, finding));
  }

  for (std::size_t i = 0; i < findings.size(); ++i) {
    for (std::size_t general = 0; general < i; ++general) {
      if (explains(findings[general], all[general].harm, findings[i])) {
        all[i].problem = all[general].problem;
        all[i].fix = all[general].fix;
        break;
      }
    }
  }
  return all;
}

std::string problem_of(const Loss& loss) {
  return problem_in(loss.subject, loss.target, loss.check);
}

}  // namespace plumbline::report
