#include "report/result/symptom.hpp"

#include <fmt/format.h>

#include "report/content/harm.hpp"

namespace plumbline::report {
namespace {

using namespace check;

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

std::string full_symptom(const Finding& finding, const Harm& harm) {
  const Fault& fault = finding.fault();
  const Truth& truth = finding.smallest.trial.truth;
  const Deviation& deviation = harm.deviation;
  const std::string_view phrase = phrase_for(finding, harm.exposure);

  if (fault.fault_class == FaultClass::inaccurate && fault.field && deviation.is_visible() &&
      deviation.size > 0) {
    const bool of_one = deviation.unit == Unit::none && truth.out.slots[*fault.field].count > 1;
    return fmt::format("is off by {} in {}its output {} for {}",
                       amount_text(deviation.size, deviation.unit), of_one ? "a component of " : "",
                       finding.target.op->outputs[*fault.field].name, phrase);
  }

  std::string symptom = fault.symptom;
  if (const std::string_view usual = truth.input.phrase; symptom.ends_with(usual)) {
    symptom.replace(symptom.size() - usual.size(), usual.size(), phrase);
  }
  return symptom;
}

}  // namespace

std::string symptom_of(const Finding& finding, const Harm& harm) {
  std::string symptom = full_symptom(finding, harm);

  // That the input is valid goes without saying.
  if (const std::string idle = fmt::format(" for {}", valid_input.phrase);
      symptom.ends_with(idle)) {
    symptom.resize(symptom.size() - idle.size());
  }
  if (const std::string_view check = finding.fault().check; check.starts_with(built_in_check)) {
    symptom += fmt::format(", because of the device's {}", check.substr(built_in_check.size()));
  }
  return symptom;
}

}  // namespace plumbline::report
