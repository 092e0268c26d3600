#include "report/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/cause.hpp"
#include "report/harm.hpp"
#include "report/problems.hpp"
#include "report/report.hpp"
#include "report/shaders.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

/// A longer input is cut short here, and is whole in the replay and in the JSON result.
constexpr std::size_t longest_record = 600;

/// A relation fails on its latest calls.
constexpr std::size_t most_related_calls = 2;

/// Leaves a float only the digits that it needs. A shorter number may be an index.
void abbreviate(Json& value) {
  std::for_each(value.items.begin(), value.items.end(), abbreviate);
  if (value.kind == Json::Kind::number && value.text.size() > 7) {
    const Number x = read_number(value, Type::f64);
    value = round_to(Type::f32, x) == x ? write_short_number(x, Type::f32) : value;
  }
}

Lines members_of(const Json* record, const std::string& type) {
  Json object = record != nullptr ? *record : Json();
  if (type == "f32") {
    abbreviate(object);
  }

  Lines members;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    const Json& value = object.items[i];
    std::string text = value.dump();
    std::erase(text, '"');
    members.emplace_back(
        object.keys[i],
        cut_short(value.kind == Json::Kind::string ? value.text : text, longest_record));
  }
  return members;
}

/// Such as: p1 [0,0]  p2 [1,0.1]
std::string record_text(const Json* record, const std::string& type) {
  std::string text;
  for (const auto& [key, value] : members_of(record, type)) {
    text.append(text.empty() ? "" : "  ").append(key).append(" ").append(value);
  }
  return cut_short(text, longest_record);
}

std::string name_in(const Json& object) {
  const std::string function = optional_text(object, "function");
  return text_at(object, "op") + (function.empty() ? "" : "/" + function) + " " +
         text_at(object, "type");
}

Counts counts_in(const Json& object) {
  Counts counts;
  for (std::size_t i = 0; i < outcome_count; ++i) {
    counts.by_outcome[i] = count_at(object, outcome_names()[i]);
  }
  return counts;
}

std::string terms_of(const Json& row) {
  std::string terms = "contract " + optional_text(row, "contract");
  if (const Json* world = row.find("world"); world != nullptr && world->items.size() == 2) {
    terms += ", world " + size_text(read_number(world->items[0], Type::f64)) + ":" +
             size_text(read_number(world->items[1], Type::f64));
  } else if (world != nullptr) {
    terms += ", world " + world->text;
  }
  const double tolerance = optional_number(row, "tolerance");
  return terms + (tolerance > 0 ? ", tolerance " + size_text(tolerance) : "");
}

Lines extras_of(const Json& row) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"subject", "op", "function", "declared_at", "type", "contract", "world", "tolerance",
       "predicate", "cases", "passed", "excused", "failed", "skipped", "undecided", "worst_ulps",
       "worst_error", "reason"});

  Lines extras;
  for (std::size_t i = 0; i < row.keys.size(); ++i) {
    const Json& value = row.items[i];
    if (!value.text.empty() && std::find(usual.begin(), usual.end(), row.keys[i]) == usual.end()) {
      extras.emplace_back(row.keys[i], value.text);
    }
  }
  return extras;
}

/// Past a million, the count of ulps tells no more than that the answer is wrong.
std::string ulps_text(double ulps, bool stable) {
  return (ulps > 1e6 ? ">1e6" : size_text(ulps)) + (stable ? "x rounding" : " ulps");
}

RowView row_view(const Json& object) {
  RowView row;
  row.subject = text_at(object, "subject");
  row.op = optional_text(object, "op");
  row.name = name_in(object);
  row.terms = terms_of(object);
  row.stable = optional_text(object, "contract") == "stable";
  row.counts = counts_in(object);
  row.extras = extras_of(object);
  row.learned = texts_at(object, "learned");
  if (const Json* regimes = object.find("regimes")) {
    for (const std::string& name : regimes->keys) {
      row.regimes.emplace_back(name, counts_in(member(*regimes, name)));
    }
  }

  // Over the whole range of a type, half an ulp of a huge number says nothing in world units.
  const bool numeric = !is_set(object, "predicate");
  const bool in_world_units =
      row.terms.find("world full") == std::string::npos || row.counts[Outcome::failed] != 0;
  row.worst_ulps = numeric ? ulps_text(optional_number(object, "worst_ulps"), row.stable) : "-";
  row.worst_error =
      numeric && in_world_units ? error_size_text(optional_number(object, "worst_error")) : "-";
  return row;
}

std::string got_text(const Json& finding, const std::string& type) {
  const Json* got = finding.find("got");
  for (const char* loss : {"crash", "hang"}) {
    if (got != nullptr && got->find(loss) != nullptr) {
      return text_at(*got, loss);
    }
  }
  return record_text(got, type);
}

std::string right_text(const Json& finding, const std::string& type) {
  std::string known = record_text(finding.find("exact"), type);
  const std::string demand = optional_text(finding, "demand");
  if (demand == "not_finite") {
    return "NaN or infinity in some output";
  }
  if (demand == "any_answer") {
    return known + (known.empty() ? "" : ", with ") + "any numbers that meet the invariants";
  }
  return demand == "example" ? "for example, " + known : known;
}

/// Null if it has none, as a fault of a model does not.
const Json* row_of(const Json& finding, const Json& result) {
  for (const Json& row : items_at(result, "results")) {
    const auto agrees = [&](const char* key) {
      return optional_text(row, key) == optional_text(finding, key);
    };
    if (agrees("op") && agrees("type") && agrees("function") && agrees("subject")) {
      return &row;
    }
  }
  return nullptr;
}

/// Only under `exact` are the ulps those of the answer, and they matter only while they are few.
std::string error_line(const Json& object, const Json* row) {
  constexpr double few_ulps = 1000;
  const double ulps = optional_number(object, "ulps");
  const bool in_ulps = row != nullptr && optional_text(*row, "contract") == "exact" && ulps > 0 &&
                       ulps < few_ulps && !harm_text(object).empty();
  return (in_ulps ? size_text(ulps) + " ulps, which is " : "") + error_text(object);
}

std::string seen_line(const Json& object, const FindingView& finding) {
  const std::string origin = optional_text(object, "origin");
  if (finding.of_model) {
    const std::string noun = optional_text(object, "counts");
    return fmt::format(
        "in {}, for example at {}; class {}, id {}",
        noun.empty() ? plural(finding.count, "place") : fmt::format("{} {}", finding.count, noun),
        origin, finding.fault_class, finding.id);
  }
  return fmt::format("{}{}{}{}{}; class {}, id {}", rate_text(finding.count, finding.judged),
                     finding.exposure.empty() ? "" : ", ", finding.exposure,
                     origin.empty() ? "" : "; origin ", origin, finding.fault_class, finding.id);
}

Lines details_of(const Json& object, const Json* row, const FindingView& finding) {
  const std::string& type = text_at(object, "type");
  Lines lines;

  // A fault of a model is shown by its place, since the case has the answer that the model asks
  // for.
  if (object.find("where") == nullptr) {
    lines = {{"input", record_text(member(object, "case").find("in"), type)},
             {"got", got_text(object, type)},
             {"right", right_text(object, type)}};
  } else {
    const std::string summary = optional_text(object, "summary");
    lines = {{"got", summary.empty() ? got_text(object, type) : summary}};
  }

  const auto related = items_at(object, "related");
  for (const Json& call : related.last(std::min(related.size(), most_related_calls))) {
    lines.emplace_back("but", fmt::format("{} of {} gives {}", text_at(call, "op"),
                                          record_text(call.find("in"), type),
                                          record_text(call.find("got"), type)));
  }
  lines.emplace_back("error", error_line(object, row));
  const Lines cause = cause_details(object);
  lines.insert(lines.end(), cause.begin(), cause.end());
  lines.emplace_back("seen", seen_line(object, finding));
  if (object.find("regression") != nullptr) {
    lines.emplace_back("was", text_at(object, "regression"));
  } else if (finding.standing == Standing::worse) {
    lines.emplace_back("was", "in the baseline, but is now larger or more frequent");
  }
  lines.emplace_back("fix", finding.fix);
  lines.emplace_back("replay", optional_text(object, "replay"));
  std::erase_if(lines, [](const auto& line) { return line.second.empty(); });
  return lines;
}

Lines loss_details(const FindingView& finding) {
  const std::string cases = finding.check == "answers" ? plural(finding.count, "case") + "; " : "";
  return {{"seen", fmt::format("{}class {}, id {}", cases, finding.fault_class, finding.id)},
          {"accept", "with --update-baseline, if this is meant"}};
}

/// An origin in a file of cases is FILE:LINE, then perhaps a note.
void locate_case(const std::string& origin, FindingView& finding) {
  for (std::size_t colon = origin.find(':'); colon != std::string::npos;
       colon = origin.find(':', colon + 1)) {
    char* end = nullptr;
    const std::uint64_t line = std::strtoull(origin.c_str() + colon + 1, &end, 10);
    if (line != 0 && (*end == '\0' || *end == ' ')) {
      finding.file = origin.substr(0, colon);
      finding.line = line;
      return;
    }
  }
}

std::string source_in(const Json& result, const std::string& subject_name) {
  for (const Json& subject : items_at(result, "subjects")) {
    if (text_at(subject, "name") == subject_name) {
      return optional_text(subject, "source");
    }
  }
  return {};
}

/// An older result names no problems. A function's findings with one check and class are then one.
std::string problem_in(const Json& object, const FindingView& finding) {
  if (object.find("problem") != nullptr) {
    return text_at(object, "problem");
  }
  if (finding.of_model || finding.of_expectation) {
    return finding.id;
  }
  const std::string function = optional_text(object, "function");
  return id_of(std::array<std::string_view, 5>{finding.subject, finding.op, function, finding.check,
                                               finding.fault_class});
}

/// An older result counts `kind` among the untested outputs, though the numbers show it. Empty if
/// the note names no other.
std::string without_kind(std::string note) {
  constexpr std::string_view gave = " never gave ";
  constexpr std::string_view kind = "kind, ";
  const std::size_t at = note.find(std::string(gave).append(kind));
  if (at == std::string::npos) {
    return note;
  }
  note.erase(at + gave.size(), kind.size());
  return note.substr(at + gave.size()).starts_with("so that ") ? "" : note;
}

std::vector<std::string> notes_of(const Json& result) {
  std::vector<std::string> notes;
  for (const Json& subject : items_at(result, "subjects")) {
    const auto state = [&](std::string_view key) { return is_set(subject, key) ? "on" : "off"; };
    if (subject.find("version") != nullptr) {
      notes.push_back(text_at(subject, "name") + " is version " + text_at(subject, "version") +
                      ".");
    }
    if (subject.find("device") != nullptr) {
      notes.push_back(device_note(subject));
    }
    if (subject.find("compiler") != nullptr) {
      notes.push_back(
          fmt::format("{} was built by {}: fast-math {}, fused multiply-add {}, flush-to-zero {}.",
                      text_at(subject, "name"), text_at(subject, "compiler"), state("fast_math"),
                      state("fused_multiply_add"), state("flush_to_zero")));
    }
  }
  for (const Json& fixed : items_at(result, "fixed")) {
    notes.push_back(fmt::format("Fixed since the baseline: {} {} ({})", text_at(fixed, "subject"),
                                text_at(fixed, "symptom"), text_at(fixed, "id")));
  }

  const std::vector<std::string> not_tested = texts_at(result, "not_tested");
  for (std::string& note : texts_at(result, "notes")) {
    if (std::ranges::find(not_tested, note) == not_tested.end()) {
      notes.push_back(without_kind(std::move(note)));
    }
  }
  std::erase(notes, "");
  return notes;
}

/// Writing replaces what is not UTF-8.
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

std::size_t View::failing() const {
  return static_cast<std::size_t>(std::count_if(findings.begin(), findings.end(),
                                                [](const FindingView& f) { return f.fails(); }));
}

std::size_t View::failing_problems() const {
  return static_cast<std::size_t>(std::ranges::count(problems, true, &ProblemView::fails));
}

std::string View::verdict() const {
  Counts total;
  for (const RowView& row : rows) {
    total += row.counts;
  }

  const auto faults =
      static_cast<std::size_t>(std::ranges::count(findings, true, &FindingView::of_model));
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
  if (std::ranges::all_of(findings, &FindingView::of_expectation)) {
    return fmt::format("{} in the answers that you gave, and no other in {}.",
                       plural(findings.size(), "finding"), cases);
  }
  if (total[Outcome::failed] == 0 && std::ranges::all_of(findings, &FindingView::is_loss)) {
    return fmt::format("{} of something missing, and no other in {}.",
                       plural(findings.size(), "finding"), cases);
  }
  return fmt::format("{} in {}: {} of {} failed.", plural(problems.size(), "problem"),
                     plural(findings.size(), "finding"), total[Outcome::failed], cases);
}

FindingView finding_view(const Json& object, const Json& result) {
  FindingView finding;
  finding.id = text_at(object, "id");
  finding.subject = text_at(object, "subject");
  finding.op = text_at(object, "op");
  finding.name = name_in(object);
  finding.check = text_at(object, "check");
  finding.fault_class = text_at(object, "class");
  finding.symptom = optional_text(object, "symptom");
  finding.count = count_at(object, "count");
  finding.test = optional_text(object, "test");
  finding.fix = optional_text(object, "fix");
  finding.harm = harm_text(object);
  finding.exposure = exposure_text(object);
  finding.everyday = is_everyday(object);
  const Json* row = row_of(object, result);
  // A search dwells on failures, so its share of them says nothing.
  const bool has_a_rate = row != nullptr && row->find("executions") == nullptr;
  finding.judged = has_a_rate ? counts_in(*row).judged() : 0;
  if (object.find("standing") != nullptr) {
    finding.standing =
        static_cast<Standing>(look_up(text_at(object, "standing"), standing_names(), "standing"));
  }

  if (object.find("where") != nullptr) {
    finding.of_model = true;
    finding.name = optional_text(object, "stage");
    finding.headline = fmt::format("{}, {}: {}", finding.subject, finding.name, finding.symptom);
    finding.file = optional_text(member(result, "rig"), "file");
  } else if (object.find("replay") == nullptr && !finding.is_loss()) {
    finding.of_expectation = true;
    finding.headline = fmt::format("The oracle disagrees with \"out\" at {}: it {}",
                                   optional_text(object, "origin"), finding.symptom);
    locate_case(optional_text(object, "origin"), finding);
  } else {
    finding.headline = fmt::format("{} {}: {}", finding.subject, finding.name, finding.symptom);
    finding.file = source_in(result, finding.subject);
  }

  finding.problem = problem_in(object, finding);
  if (finding.check == check::convention_check) {
    finding.test.clear();
    finding.details = finding.fix.empty() ? Lines() : Lines{{"fix", finding.fix}};
  } else if (finding.is_loss()) {
    finding.details = loss_details(finding);
  } else {
    const std::string& type = text_at(object, "type");
    const Json* asked = object.find("case");
    finding.details = details_of(object, row, finding);
    finding.blamed = cause_in(object).value_or(Cause()).lines;
    finding.input = members_of(asked != nullptr ? asked->find("in") : nullptr, type);
    finding.got = members_of(object.find("got"), type);
    finding.right = members_of(object.find("exact"), type);
  }
  return finding;
}

View view_of(const Json& result) {
  if (result.find("format") == nullptr || result.find("results") == nullptr) {
    throw InputError("not a result; --json writes one");
  }
  if (count_at(result, "format") != format_version) {
    throw InputError("result format " + member(result, "format").description() +
                     " is not known to this version of plumbline");
  }

  Json stored = as_stored(result);
  View view;
  view.not_tested = texts_at(stored, "not_tested");
  view.notes = notes_of(stored);
  view.error = optional_text(stored, "error");
  for (const Json& row : items_at(stored, "results")) {
    view.rows.push_back(row_view(row));
  }
  for (const Json& finding : items_at(stored, "findings")) {
    view.findings.push_back(finding_view(finding, stored));
  }
  for (const Json& remark : items_at(stored, "built_ins")) {
    view.built_ins.push_back(built_in_remark(remark));
    view.spoiled_cases += count_at(remark, "count");
  }
  view.problems = problems_of(view);
  view.result = std::move(stored);
  return view;
}

}  // namespace plumbline::report
