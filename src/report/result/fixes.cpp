#include "report/result/fixes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "format/members.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// For a fault that is not in the arithmetic, and so has the same fix in any operation.
std::string_view fix_outside_formula(const Finding& finding) {
  const Fault& fault = finding.fault();
  if (finding.replay.empty()) {
    return "Correct \"out\" in the file. If it follows another convention, list that in the case's "
           "\"conventions\".";
  }
  if (fault.check == convention_check) {
    return "The function itself may be right. Convert or declare the convention in its binding, "
           "and run again.";
  }
  if (fault.fault_class == FaultClass::crash) {
    return "Replay the case under a debugger, or for C++ with --sanitize. Look for an assertion, "
           "an integer overflow, an index that comes from a NaN, or an acos, sqrt or division that "
           "throws.";
  }
  if (fault.fault_class == FaultClass::hang) {
    return "Give every loop a limit on its passes. A NaN, or a step too small to change a float, "
           "never meets a test for convergence.";
  }
  if (fault.check == drifted_check) {
    return "Normalise the input before the call, or clamp the argument of each acos, asin and "
           "sqrt to its domain.";
  }
  return {};
}

constexpr std::string_view lost_digits_fix =
    "Rewrite the step that loses the digits: subtract nearby points before multiplying, use atan2 "
    "for acos, and expm1 or log1p near 0. Failing that, compute it in double.";

/// Empty where the symptom gives better advice than the cause.
std::string_view fix_by_cause(const Finding& finding) {
  const std::string kind = finding.cause ? finding.cause->kind : "";
  if (kind == "threshold") {
    return "Replace the fixed threshold with a test against zero, or scale it with the size of the "
           "input.";
  }
  if (finding.fault().fault_class == FaultClass::non_finite) {
    return {};
  }
  if (kind == "formula") {
    return "More precision will not help. Correct the formula, or add a branch for this kind of "
           "input.";
  }
  return kind == "rounding" ? lost_digits_fix : "";
}

std::string_view fix_by_symptom(FaultClass fault_class, const Harm& harm) {
  if (fault_class == FaultClass::non_finite) {
    return harm.exposure == Exposure::extreme_size
               ? "Scale by the largest component before squaring, so that nothing overflows or "
                 "underflows, and test each divisor for zero."
               : "Clamp the argument of each acos, asin and sqrt to its domain, and give a zero "
                 "divisor a branch of its own.";
  }
  if (harm.is_widespread()) {
    return "It is wrong on plain input, so compare the formula with its definition: signs, the "
           "order of operands, and what must have unit length. Look for a fixed epsilon too.";
  }

  switch (fault_class) {
    case FaultClass::boundary:
      return "Rounding cannot explain this. Add the missing special case, or check < against <=.";
    case FaultClass::wrong_decision:
      return "Decide by the sign of one determinant of differences, in double if need be, and not "
             "by a rounded result or a fixed epsilon.";
    case FaultClass::invariant:
      return "Look for a fixed epsilon or a fallback that this input takes, and make that path "
             "keep the rule too.";
    default:
      return "Look for a fixed epsilon, or a step that loses digits, such as a difference of "
             "products or an acos near 1. Failing that, compute it in double.";
  }
}

bool fits(const Finding& finding, std::string_view parts) {
  const Fault& fault = finding.fault();
  for (std::size_t end = 0; end != std::string_view::npos; parts.remove_prefix(end + 1)) {
    end = parts.find('/');
    const std::string_view part = parts.substr(0, end);
    if (part != fault.check && part != name_of(fault.fault_class) &&
        part != finding.smallest.trial.truth.input.id) {
      return false;
    }
  }
  return true;
}

/// What the input says about the cause, to go before an operation's general remedy.
std::string_view hint_for(const Harm& harm) {
  if (harm.is_widespread()) {
    return "It is wrong on plain input, so check the formula, and look for a fixed epsilon. ";
  }
  return harm.exposure == Exposure::extreme_size
             ? "Look for a fixed epsilon, or a product that leaves the type's range. "
             : "";
}

/// A bound on the values in the operation's usual formula, or 0 if its degree n is not known. Like
/// a determinant, the formula has at most n! terms, each a product of n differences of coordinates.
Number largest_product(const Operation& op, const Record& in) {
  Number largest = 0;
  for (const Number x : in.numbers) {
    largest = std::max(largest, std::fabs(x));
  }

  Number bound = op.degree == 0 ? 0 : 1;
  for (int factor = 1; factor <= op.degree; ++factor) {
    bound *= factor * 2 * largest;
  }
  return bound;
}

/// A user's function of integers that has no reference is compared with its own code on unbounded
/// integers. So only an overflow can make it wrong.
bool is_its_own_oracle(const Operation& op) {
  if (!op.defined_as) {
    return false;
  }
  const format::Json definition = format::first_object(op.defined_as->whole);
  return !format::is_set(format::object_at(definition, "code"), "reference");
}

/// The function pl_OP is in src/shader/include/plumbline/FILE.glsl.
struct ShippedShader {
  std::string_view op, file;
};

constexpr auto shipped_shaders = std::to_array<ShippedShader>({
    {"quat_from_axis_angle", "quaternions"},
    {"quat_slerp", "quaternions"},
    {"quat_between", "quaternions"},
    {"ray_triangle_3d", "rays"},
    {"ray_box_3d", "rays"},
    {"ray_sphere_3d", "rays"},
    {"skin_vertex", "skinning"},
});

/// For a finding of a shader that is no fault of its arithmetic. Empty for any other.
std::string shader_fix(const Fault& fault) {
  if (fault.check.starts_with(built_in_check)) {
    return fmt::format(
        "The formula passes with an accurate {0}. Avoid the device's {0}, or compute it yourself, "
        "as <plumbline/trigonometry.glsl> does for sin, cos, acos and atan.",
        fault.check.substr(built_in_check.size()));
  }
  return fault.fault_class == FaultClass::crash
             ? "Look for an index beyond the end of an array, or a kind that is no PLUMBLINE_ "
               "constant. If there is none, try another --device."
             : "";
}

/// A sentence that names our own GLSL for this operation, or empty if there is none.
std::string shader_to_copy(const Operation& op) {
  const auto shipped = std::ranges::find(shipped_shaders, op.name, &ShippedShader::op);
  return shipped == shipped_shaders.end()
             ? ""
             : fmt::format(" Or copy pl_{} from the tool's src/shader/include/plumbline/{}.glsl.",
                           op.name, shipped->file);
}

}  // namespace

bool looks_like_overflow(const Finding& finding) {
  const Target& target = finding.target;
  return is_integer(target.type) && fix_outside_formula(finding).empty() &&
         (is_its_own_oracle(*target.op) ||
          largest_product(*target.op, finding.smallest.trial.in) > largest_of(target.type));
}

bool is_for_its_input(const Remedy& remedy, const Finding& finding) {
  const std::string_view input = finding.smallest.trial.truth.input.id;
  return std::ranges::any_of(remedy.faults, [&](std::string_view parts) {
    return parts.substr(parts.rfind('/') + 1) == input && fits(finding, parts);
  });
}

const Remedy* special_remedy(const Finding& finding) {
  if (finding.fault().check.starts_with(built_in_check) || looks_like_overflow(finding) ||
      !fix_outside_formula(finding).empty()) {
    return nullptr;
  }

  const std::vector<Remedy>& remedies = finding.target.op->remedies;
  const auto found = std::ranges::find_if(remedies, [&](const Remedy& remedy) {
    return std::ranges::any_of(remedy.faults, [&](auto parts) { return fits(finding, parts); });
  });
  return found == remedies.end() ? nullptr : &*found;
}

bool stands_alone(const Operation& op, std::string_view check) {
  const auto invariant = std::ranges::find(op.invariants, check, &Invariant::name);
  return invariant != op.invariants.end() && invariant->strength == Strength::universal &&
         std::ranges::any_of(op.remedies, [&](const Remedy& remedy) {
           return remedy.faults.size() == 1 && remedy.faults.front() == check;
         });
}

std::string fix_of(const Finding& finding, const Harm& harm, const Remedy* special,
                   bool is_shader) {
  if (std::string fix = is_shader ? shader_fix(finding.fault()) : ""; !fix.empty()) {
    return finding.fault().fault_class == FaultClass::crash
               ? fix
               : fix + shader_to_copy(*finding.target.op);
  }
  if (const std::string_view fix = fix_outside_formula(finding); !fix.empty()) {
    return std::string(fix);
  }

  const Operation& op = *finding.target.op;
  if (op.remedies.empty()) {
    const std::string_view by_cause = fix_by_cause(finding);
    return std::string(by_cause.empty() ? fix_by_symptom(finding.fault().fault_class, harm)
                                        : by_cause);
  }
  std::string advice =
      looks_like_overflow(finding)
          ? "A product may overflow, or lose its low bits. Multiply in a type of twice the width, "
            "or keep to the range that plumbline equiv --prove or --find-range gives."
      : special != nullptr ? fmt::format("The usual remedy: {}", special->advice)
                           : fmt::format("{}{}", hint_for(harm), op.remedies.back().advice);

  // The library has no function that is judged by certificate, and most of its rays give no normal.
  if (op.defined_as || op.by_certificate || stands_alone(op, finding.fault().check)) {
    return advice;
  }
  return is_shader ? advice + shader_to_copy(op)
                   : fmt::format("{} Or call plumbline::{}.", advice, op.name);
}

}  // namespace plumbline::report
