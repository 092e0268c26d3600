#include <fmt/core.h>

#include <algorithm>

#include "format/cases.hpp"
#include "report/gtest.hpp"
#include "report/report.hpp"
#include "report/subjects.hpp"
#include "report/table.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// A longer input is cut short here, and is whole in the replay and in the JSON result.
constexpr std::size_t longest_record = 600;

/// With more findings than this, their tests would bury them. A replay has one, and shows its test.
constexpr std::size_t few_findings = 3;

/// A relation fails on its latest calls.
constexpr std::size_t most_related_calls = 2;

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Such as: p1 [0,0]  p2 [1,0.1]
std::string record_text(const Record& record, std::span<const Field> fields, Type type) {
  const format::Json object = format::write_record(record, fields, type, format::Digits::brief);

  std::string text;
  for (std::size_t i = 0; i < object.keys.size(); ++i) {
    text += (i == 0 ? "" : "  ") + object.keys[i] + " " + object.items[i].dump();
  }
  std::erase(text, '"');
  return text.size() > longest_record ? text.substr(0, longest_record) + " ..." : text;
}

std::string right_text(const Target& target, const Truth& truth) {
  std::string known = record_text(truth.nearest(), target.op->outputs, target.type);
  if (truth.demand == Demand::not_finite) {
    return "NaN or infinity in some output";
  }
  if (truth.demand == Demand::any_answer) {
    return known + (known.empty() ? "" : ", with ") + "any numbers that meet the invariants";
  }
  return known;
}

std::string error_text(const Error& error) {
  return fmt::format("{} ({} ulps)", size_text(error.absolute), size_text(error.ulps));
}

std::string finding_text(const Finding& finding, bool with_test) {
  const Target& target = finding.target;
  const Trial& trial = finding.smallest.trial;
  std::string text = printable(fmt::format("{} {}: {}", finding.subject, name_of(target),
                                           finding.fault().symptom)) +
                     "\n";
  if (!finding.convention.empty()) {
    return text + "\n";
  }

  if (finding.replay.empty()) {
    text = printable(fmt::format("The oracle disagrees with \"out\" at {}: it {}",
                                 finding.smallest.origin, finding.fault().symptom)) +
           "\n";
  }

  const auto line = [&](std::string_view label, std::string_view content) {
    text += content.empty() ? "" : fmt::format("  {:7} {}\n", label, printable(content));
  };

  line("input", record_text(trial.in, target.op->inputs, target.type));
  line("got", trial.reply.status == Reply::Status::answered
                  ? record_text(trial.reply.out, target.op->outputs, target.type)
                  : trial.reply.message);
  line("right", right_text(target, trial.truth));
  for (const RelatedCall& call :
       std::span(finding.fault().related)
           .last(std::min(finding.fault().related.size(), most_related_calls))) {
    const Operation& op = *call.asked.target.op;
    line("but", fmt::format("{} of {} gives {}", op.name,
                            record_text(call.asked.in, op.inputs, target.type),
                            record_text(call.got, op.outputs, target.type)));
  }
  if (trial.verdict.error.absolute > 0) {
    line("error", error_text(trial.verdict.error) + "; at worst " +
                      error_text(finding.worst.trial.verdict.error));
  }
  line("seen",
       fmt::format("{}, such as {}; class {}, id {}", plural(finding.count, "time"),
                   finding.worst.origin, name_of(finding.fault().fault_class), finding.id()));
  line("was", finding.standing == Standing::worse
                  ? "in the baseline, but is now larger or more frequent"
                  : "");
  line("replay", replay_command(finding));
  return text + (with_test && !finding.replay.empty() ? "\n" + gtest_case(finding) : "") + "\n";
}

std::string verdict_text(const Result& result) {
  const Counts total = result.total();
  if (total.judged() == 0) {
    return "Nothing was checked.\n";
  }
  if (result.findings.empty()) {
    return fmt::format("No findings in {}.\n", plural(total.judged(), "checked case"));
  }
  if (const std::size_t known = result.findings.size() - result.failing(); known != 0) {
    return fmt::format("{} new or worse, and {} in the baseline, in {}.\n",
                       plural(result.failing(), "finding"), known,
                       plural(total.judged(), "checked case"));
  }
  return fmt::format("{}: {} of {} failed.\n", plural(result.findings.size(), "finding"),
                     total[Outcome::failed], plural(total.judged(), "checked case"));
}

}  // namespace

std::string terminal_report(const Result& result, bool verbose) {
  std::string text;
  for (const Finding& finding : result.findings) {
    text += finding.standing == Standing::known && !verbose
                ? ""
                : finding_text(finding, verbose || result.findings.size() <= few_findings);
  }

  text += table(result.rows, verbose) + "\n" + builds_text(result);
  for (const Fixed& fixed : result.fixed) {
    text += printable(fmt::format("Fixed since the baseline: {} {} ({})", fixed.subject,
                                  fixed.symptom, fixed.id)) +
            "\n";
  }
  for (const std::string& note : result.notes) {
    text += printable(note) + "\n";
  }
  return text + verdict_text(result);
}

}  // namespace plumbline::report
