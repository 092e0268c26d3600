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
  if (fault.check == convention_check || fault.check == drifted_check ||
      fault.check.starts_with(built_in_check)) {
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
  return op.defined_as || stands_alone(op, fault.check) ? fault.check
                                                        : name_of(FaultClass::inaccurate);
}

std::string problem_in(const std::string& subject, const Target& target, std::string_view fault) {
  return id_of(
      std::array<std::string_view, 5>{"problem", subject, target.op->name, target.function, fault});
}

bool is_located(const Finding& finding) {
  return finding.cause && !finding.cause->kind.empty() && !finding.cause->lines.empty();
}

std::size_t shared_tail(const std::filesystem::path& a, const std::filesystem::path& b) {
  const std::vector<std::filesystem::path> x(a.begin(), a.end()), y(b.begin(), b.end());
  return static_cast<std::size_t>(std::mismatch(x.rbegin(), x.rend(), y.rbegin(), y.rend()).first -
                                  x.rbegin());
}

/// The id has only the folders that tell its file from the others that are blamed, so that it is
/// the same on another machine.
std::string problem_at(const Result& result, const Finding& finding) {
  const Cause::Line& line = finding.cause->lines.front();
  const auto path = std::filesystem::path(line.file).lexically_normal();
  std::size_t kept = 1;
  for (const Finding& other : result.findings) {
    if (is_located(other) && other.subject == finding.subject &&
        other.cause->lines.front().line == line.line) {
      const auto rival = std::filesystem::path(other.cause->lines.front().file).lexically_normal();
      kept = std::max(kept, rival == path ? 1 : shared_tail(path, rival) + 1);
    }
  }

  std::string place = fmt::format(":{}", line.line);
  auto part = path.end();
  for (std::size_t i = 0; i < kept && part != path.begin(); ++i) {
    place.insert(0, (--part)->string() + (i == 0 ? "" : "/"));
  }
  return id_of(std::array<std::string_view, 3>{"problem", finding.subject, place});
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

/// "gives 1 corners instead of 3" becomes "gives 1 instead of 3 corners".
std::string with_plural_last(std::string symptom, std::string_view output) {
  const std::string start = fmt::format("gives 1 {} instead of ", output);
  if (symptom.starts_with(start)) {
    symptom.insert(symptom.find(' ', start.size()), fmt::format(" {}", output));
    symptom.replace(0, start.size(), "gives 1 instead of ");
  }
  return symptom;
}

/// The judge's words, made to fit the case that is shown.
std::string full_symptom(const Finding& finding, const Harm& harm) {
  const Fault& fault = finding.fault();
  const Truth& truth = finding.smallest.trial.truth;
  const Deviation& deviation = harm.deviation;
  const std::string_view phrase = phrase_for(finding, harm.exposure);
  const std::string_view output = fault.field ? finding.target.op->outputs[*fault.field].name : "";
  if (fault.fault_class == FaultClass::inaccurate && fault.field && deviation.is_visible() &&
      deviation.size > 0) {
    const bool of_one = deviation.unit == Unit::none && truth.out.slots[*fault.field].count > 1;
    return fmt::format("is off by {} in {}{} for {}", amount_text(deviation.size, deviation.unit),
                       of_one ? "a component of " : "", output, phrase);
  }

  std::string symptom = fault.symptom;
  if (const std::string_view usual = truth.input.phrase; symptom.ends_with(usual)) {
    symptom.replace(symptom.size() - usual.size(), usual.size(), phrase);
  }
  return with_plural_last(std::move(symptom), output);
}

/// That the input is valid goes without saying.
std::string symptom_of(const Finding& finding, const Harm& harm) {
  std::string symptom = full_symptom(finding, harm);
  if (const std::string idle = fmt::format(" for {}", valid_input.phrase);
      symptom.ends_with(idle)) {
    symptom.resize(symptom.size() - idle.size());
  }
  if (const std::string_view check = finding.fault().check; check.starts_with(built_in_check)) {
    symptom += fmt::format(", because of the device's {}", check.substr(built_in_check.size()));
  }
  return symptom;
}

constexpr std::string_view formula_kin = "formula";

/// A wrong formula gives both wrong numbers and wrong decisions.
std::string_view kin_of(const Finding& finding) {
  const std::string_view family = family_of(finding);
  return family == name_of(FaultClass::inaccurate) || family == name_of(FaultClass::wrong_decision)
             ? formula_kin
             : family;
}

/// A finding, with what is known of it before the problems are formed.
struct Sign {
  const Finding* finding;
  Harm harm;
  const Remedy* remedy;
  std::string_view kin;

  /// Whether it is one of a kin that together fail on much plain input.
  bool widespread = false;

  /// Whether it is visible on everyday input, and no remedy accounts for that.
  [[nodiscard]] bool is_plain() const {
    return harm.score > 1 && !finding->replay.empty() &&
           (remedy == nullptr || (kin == formula_kin && !is_for_its_input(*remedy, *finding)));
  }

  [[nodiscard]] bool is_akin(const Sign& other) const {
    const Target& target = other.finding->target;
    return kin == other.kin && finding->subject == other.finding->subject &&
           finding->target.op == target.op && finding->target.function == target.function;
  }
};

/// One wrong formula is spread over many findings, each of which may be rare.
std::vector<Sign> signs_of(const Result& result) {
  std::vector<Sign> own;
  own.reserve(result.findings.size());
  for (const Finding& finding : result.findings) {
    own.push_back({&finding, harm_of(finding, cases_judged(result, finding)),
                   special_remedy(finding), kin_of(finding)});
  }

  std::vector<Sign> signs = own;
  for (Sign& sign : signs) {
    Harm together = sign.harm;
    together.rate = 0;
    for (const Sign& other : own) {
      const bool adds = other.is_plain() && other.is_akin(sign) &&
                        other.finding->target.type == sign.finding->target.type;
      together.rate += adds ? other.harm.rate : 0;
    }
    if (sign.is_plain() && together.is_widespread()) {
      sign = {sign.finding, together, nullptr, sign.kin, true};
    }
  }
  return signs;
}

Diagnosis diagnosis_of(const Result& result, const Sign& sign) {
  const Finding& finding = *sign.finding;
  const std::string_view fault = sign.widespread          ? sign.kin
                                 : sign.remedy != nullptr ? sign.remedy->faults.front()
                                                          : family_of(finding);

  // Each wrong answer in the user's file has a line of its own.
  std::string problem = finding.replay.empty() ? finding.id()
                        : is_located(finding)  ? problem_at(result, finding)
                                               : problem_in(finding.subject, finding.target, fault);
  const bool is_shader = std::ranges::any_of(result.subjects, [&](const SubjectInfo& subject) {
    return subject.name == finding.subject && subject.device;
  });
  return {sign.harm, std::move(problem), symptom_of(finding, sign.harm),
          fix_of(finding, sign.harm, sign.remedy, is_shader)};
}

/// A formula that is wrong for any input is wrong for the special ones too, and their remedies
/// would mislead.
bool explains(const Sign& general, const Sign& other) {
  const Finding& finding = *other.finding;
  if (!general.widespread || !general.is_akin(other) || finding.replay.empty() ||
      is_located(finding)) {
    return false;
  }
  return other.widespread ||
         (family_of(*general.finding) == family_of(finding) &&
          (general.finding->fault().check == finding.fault().check || other.remedy == nullptr));
}

}  // namespace

std::vector<Diagnosis> diagnoses_of(const Result& result) {
  const std::vector<Sign> signs = signs_of(result);
  std::vector<Diagnosis> all;
  all.reserve(signs.size());
  for (const Sign& sign : signs) {
    all.push_back(diagnosis_of(result, sign));
  }

  // The widespread ones go first, so that the rest join a problem that is settled.
  for (const bool widespread : {true, false}) {
    for (std::size_t i = 0; i < signs.size(); ++i) {
      const auto general =
          std::ranges::find_if(signs, [&](const Sign& sign) { return explains(sign, signs[i]); });
      if (signs[i].widespread == widespread && general != signs.end()) {
        const Diagnosis& cause = all[static_cast<std::size_t>(general - signs.begin())];
        all[i].problem = cause.problem;
        all[i].fix = cause.fix;
      }
    }
  }
  return all;
}

std::string problem_of(const Loss& loss) {
  return problem_in(loss.subject, loss.target, loss.check);
}

}  // namespace plumbline::report
