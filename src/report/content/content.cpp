#include "report/content/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "report/content/readers.hpp"
#include "report/report.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

/// The result as it would be read back from a file. Writing it replaces bytes that are not UTF-8.
Json as_stored(const Json& result) {
  std::istringstream text(result.dump());
  return JsonStream(text, SIZE_MAX).next().value_or(Json());
}

}  // namespace

std::string evidence_text(const Lines& details) {
  std::string text;
  for (const auto& [label, content] : details) {
    text += fmt::format("  {:7} {}\n", label, printable(content));
  }
  return text;
}

std::size_t Report::failing() const {
  return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(),
                                                [](const ReportFinding& f) { return f.fails(); }));
}

std::size_t Report::failing_problems() const {
  return static_cast<std::size_t>(std::ranges::count(problems, true, &ReportProblem::fails));
}

std::string Report::verdict() const {
  Counts total;
  for (const ReportRow& row : rows) {
    total += row.counts;
  }

  const auto faults =
      static_cast<std::size_t>(std::ranges::count(findings, true, &ReportFinding::of_model));
  if (result.find("rig") != nullptr && total.judged() == 0) {
    return fmt::format("The model has {}. No skinning code was checked.", plural(faults, "fault"));
  }
  if (faults != 0) {
    return fmt::format("{} in the model, and {} in the code that skins it.",
                       plural(faults, "fault"), plural(findings.size() - faults, "finding"));
  }

  const std::string cases = plural(total.judged(), "checked case");
  if (total.judged() == 0) {
    return findings.empty() ? "Nothing was checked." : plural(findings.size(), "finding") + ".";
  }
  if (findings.empty()) {
    return spoiled_cases == 0
               ? fmt::format("No findings in {}.", cases)
               : fmt::format("No findings in {}, but the device's built-ins spoil {} of them.",
                             cases, spoiled_cases);
  }
  if (const std::size_t known = findings.size() - failing(); known != 0) {
    return fmt::format("{} new or worse, and {} in the baseline, in {}.",
                       plural(failing(), "finding"), known, cases);
  }
  if (std::ranges::all_of(findings, &ReportFinding::of_expected_answer)) {
    return fmt::format("{} in the answers that you gave, and no other in {}.",
                       plural(findings.size(), "finding"), cases);
  }
  if (total[Outcome::failed] == 0 && std::ranges::all_of(findings, &ReportFinding::is_loss)) {
    return fmt::format("{} of something missing, and no other in {}.",
                       plural(findings.size(), "finding"), cases);
  }
  return fmt::format("{} in {}: {} of {} failed.", plural(problems.size(), "problem"),
                     plural(findings.size(), "finding"), total[Outcome::failed], cases);
}

Report report_of(const Json& result) {
  if (result.find("format") == nullptr || result.find("results") == nullptr) {
    throw InputError("not a result; --json writes one");
  }
  if (count_at(result, "format") != format_version) {
    throw InputError("result format " + member(result, "format").description() +
                     " is not known to this version of plumbline");
  }

  Json stored = as_stored(result);
  Report report;
  report.not_tested = texts_at(stored, "not_tested");
  report.notes = notes_of(stored);
  report.error = optional_text(stored, "error");
  for (const Json& row : items_at(stored, "results")) {
    report.rows.push_back(report_row(row));
    add_once(report.subjects, report.rows.back().subject);
    add_once(report.operations, report.rows.back().op);
  }
  for (const Json& finding : items_at(stored, "findings")) {
    report.findings.push_back(report_finding(finding, stored));
  }
  for (const Json& remark : items_at(stored, "built_ins")) {
    report.built_ins.push_back(built_in_remark(remark));
    report.spoiled_cases += count_at(remark, "count");
  }
  report.problems = problems_of(report);
  report.result = std::move(stored);
  return report;
}

}  // namespace plumbline::report
