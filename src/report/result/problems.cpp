#include "report/result/problems.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "report/result/fixes.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// A name for the faults that one mistake in the code tends to give together.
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

/// The id of the problem at the first line of the finding's cause. It uses only as much of the
/// path as tells that file from the other causes' files, so that it is the same on another machine.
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

constexpr std::string_view formula_family = "formula";

/// The family, but with wrong numbers and wrong decisions as one, since a wrong formula gives both.
std::string_view wide_family_of(const Finding& finding) {
  const std::string_view family = family_of(finding);
  return family == name_of(FaultClass::inaccurate) || family == name_of(FaultClass::wrong_decision)
             ? formula_family
             : family;
}

/// A finding, with what is known of it before the problems are formed.
struct RatedFinding {
  const Finding* finding;
  Harm harm;
  const Remedy* remedy;
  std::string_view wide_family;

  /// Whether it and others of its wide family together fail on much everyday input.
  bool widespread = false;

  /// Whether it is visible on everyday input, and no remedy accounts for that.
  [[nodiscard]] bool suggests_wrong_formula() const {
    return harm.score > 1 && !finding->replay.empty() &&
           (remedy == nullptr ||
            (wide_family == formula_family && !is_for_its_input(*remedy, *finding)));
  }

  [[nodiscard]] bool has_function_and_family_of(const RatedFinding& other) const {
    const Target& target = other.finding->target;
    return wide_family == other.wide_family && finding->subject == other.finding->subject &&
           finding->target.op == target.op && finding->target.function == target.function;
  }
};

/// One wrong formula is spread over many findings, each of which may be rare. So their rates are
/// added up before they are called widespread.
std::vector<RatedFinding> rate_findings(const Result& result) {
  std::vector<RatedFinding> alone;
  alone.reserve(result.findings.size());
  for (const Finding& finding : result.findings) {
    alone.push_back({&finding, harm_of(finding, cases_judged(result, finding)),
                     special_remedy(finding), wide_family_of(finding)});
  }

  std::vector<RatedFinding> findings = alone;
  for (RatedFinding& rated : findings) {
    Harm together = rated.harm;
    together.rate = 0;
    for (const RatedFinding& other : alone) {
      const bool adds = other.suggests_wrong_formula() && other.has_function_and_family_of(rated) &&
                        other.finding->target.type == rated.finding->target.type;
      together.rate += adds ? other.harm.rate : 0;
    }
    if (rated.suggests_wrong_formula() && together.is_widespread()) {
      rated = {rated.finding, together, nullptr, rated.wide_family, true};
    }
  }
  return findings;
}

Assessment assessment_of(const Result& result, const RatedFinding& rated) {
  const Finding& finding = *rated.finding;
  const std::string_view fault = rated.widespread          ? rated.wide_family
                                 : rated.remedy != nullptr ? rated.remedy->faults.front()
                                                           : family_of(finding);

  // Each wrong answer in the user's file has a line of its own.
  std::string problem = finding.replay.empty() ? finding.id()
                        : is_located(finding)  ? problem_at(result, finding)
                                               : problem_in(finding.subject, finding.target, fault);
  const bool is_shader = std::ranges::any_of(result.subjects, [&](const SubjectInfo& subject) {
    return subject.name == finding.subject && subject.device;
  });
  return {rated.harm, std::move(problem), fix_of(finding, rated.harm, rated.remedy, is_shader)};
}

/// A formula that is wrong for any input is wrong for the special ones too, and their remedies
/// would mislead.
bool explains(const RatedFinding& general, const RatedFinding& other) {
  const Finding& finding = *other.finding;
  if (!general.widespread || !general.has_function_and_family_of(other) || finding.replay.empty() ||
      is_located(finding)) {
    return false;
  }
  return other.widespread ||
         (family_of(*general.finding) == family_of(finding) &&
          (general.finding->fault().check == finding.fault().check || other.remedy == nullptr));
}

}  // namespace

std::vector<Assessment> assess_findings(const Result& result) {
  const std::vector<RatedFinding> findings = rate_findings(result);
  std::vector<Assessment> all;
  all.reserve(findings.size());
  for (const RatedFinding& rated : findings) {
    all.push_back(assessment_of(result, rated));
  }

  // The widespread ones go first, so that the rest join a problem that is settled.
  for (const bool widespread : {true, false}) {
    for (std::size_t i = 0; i < findings.size(); ++i) {
      const auto general = std::ranges::find_if(
          findings, [&](const RatedFinding& rated) { return explains(rated, findings[i]); });
      if (findings[i].widespread == widespread && general != findings.end()) {
        const Assessment& cause = all[static_cast<std::size_t>(general - findings.begin())];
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
