// Reads a finding of the result, and puts its evidence into labelled lines.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "format/members.hpp"
#include "format/numbers.hpp"
#include "report/content/cause.hpp"
#include "report/content/harm.hpp"
#include "report/content/readers.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;
using namespace format;

/// A longer input is cut short here, and is whole in the replay and in the JSON result.
constexpr std::size_t longest_record = 600;

/// How many of a relation's calls are shown. They are the last, since those are where it fails.
constexpr std::size_t most_related_calls = 2;

/// Leaves a float only the digits that it needs. A shorter number may be an index.
void abbreviate(Json& value) {
  std::for_each(value.items.begin(), value.items.end(), abbreviate);
  if (value.kind == Json::Kind::number && value.text.size() > 7) {
    const Number x = read_number(value, Type::f64);
    value = round_to(Type::f32, x) == x ? write_short_number(x, Type::f32) : value;
  }
}

/// Such as: p1 [0,0]  p2 [1,0.1]
std::string record_text(const Json* record, const std::string& type) {
  Json object = record != nullptr ? *record : Json();
  if (type == "f32") {
    abbreviate(object);
  }

  std::string text;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    const Json& value = object.items[i];
    std::string numbers = value.dump();
    std::erase(numbers, '"');
    text += fmt::format("{}{} {}", i == 0 ? "" : "  ", object.keys[i],
                        value.kind == Json::Kind::string ? value.text : numbers);
  }
  return cut_short(text, longest_record);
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

/// A user's integer function whose true result no reply could hold. Its error has no size.
bool overflows_its_result(const Json& finding) {
  return optional_text(finding, "check") == "overflow" &&
         optional_text(finding, "demand") == "any_answer";
}

std::string right_text(const Json& finding, const std::string& type) {
  if (overflows_its_result(finding)) {
    return "a number beyond the range of its type";
  }
  std::string known = record_text(finding.find("exact"), type);
  const std::string demand = optional_text(finding, "demand");
  if (demand == "not_finite") {
    return "NaN or infinity in some output";
  }
  if (demand == "any_answer") {
    return known + (known.empty() ? "" : ", with ") + "any numbers that keep the operation's rules";
  }
  return demand == "example" ? "for example, " + known : known;
}

/// The row of the finding's function. Null for a fault of a model.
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
  if (overflows_its_result(object)) {
    return {};
  }
  constexpr double few_ulps = 1000;
  const double ulps = optional_number(object, "ulps");
  const bool in_ulps = row != nullptr && optional_text(*row, "contract") == "exact" && ulps > 0 &&
                       ulps < few_ulps && !harm_text(object).empty();
  return (in_ulps ? size_text(ulps) + " ulps, which is " : "") + error_text(object);
}

std::string seen_line(const Json& object, const ReportFinding& finding) {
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

Lines details_of(const Json& object, const Json* row, const ReportFinding& finding) {
  const std::string& type = text_at(object, "type");
  Lines lines;

  // A fault of a model is in its data and not in a reply, so its case would show nothing wrong.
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

Lines loss_details(const ReportFinding& finding) {
  const std::string cases = finding.check == "answers" ? plural(finding.count, "case") + "; " : "";
  return {{"seen", fmt::format("{}class {}, id {}", cases, finding.fault_class, finding.id)},
          {"accept", "with --update-baseline, if this is meant"}};
}

/// An origin in a file of cases is FILE:LINE, then perhaps a note.
void locate_case(const std::string& origin, ReportFinding& finding) {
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
std::string problem_in(const Json& object, const ReportFinding& finding) {
  if (object.find("problem") != nullptr) {
    return text_at(object, "problem");
  }
  if (finding.of_model || finding.of_expected_answer) {
    return finding.id;
  }
  const std::string function = optional_text(object, "function");
  return id_of(std::array<std::string_view, 5>{finding.subject, finding.op, function, finding.check,
                                               finding.fault_class});
}

}  // namespace

ReportFinding report_finding(const Json& object, const Json& result) {
  ReportFinding finding;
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

  finding.exposure = exposure_text(object);
  finding.everyday = is_everyday(object);
  const Json* row = row_of(object, result);

  // The fuzzer keeps returning to cases that fail, so their share says nothing.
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
    finding.of_expected_answer = true;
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
    finding.details = details_of(object, row, finding);
    finding.cause_lines = cause_in(object).value_or(Cause()).lines;
  }
  return finding;
}

}  // namespace plumbline::report
