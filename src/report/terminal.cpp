#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "format/cases.hpp"
#include "report/report.hpp"
#include "report/subjects.hpp"
#include "report/text.hpp"

namespace plumbline::report {
namespace {

using namespace check;

/// A longer input is cut short here, and is whole in the replay and in the JSON result.
constexpr std::size_t longest_record = 600;

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_text(Number size) {
  return fmt::format("{:.3g}", static_cast<double>(std::min<Number>(size, DBL_MAX)));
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
  const std::string known = record_text(truth.nearest(), target.op->outputs, target.type);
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

std::string finding_text(const Finding& finding) {
  const Target& target = finding.target;
  const Trial& trial = finding.smallest.trial;
  std::string text = printable(fmt::format("{} {}: {}", finding.subject, name_of(target),
                                           finding.fault().symptom)) +
                     "\n";
  const auto line = [&](std::string_view label, std::string_view content) {
    text += content.empty() ? "" : fmt::format("  {:7} {}\n", label, printable(content));
  };

  line("input", record_text(trial.in, target.op->inputs, target.type));
  line("got", trial.reply.status == Reply::Status::answered
                  ? record_text(trial.reply.out, target.op->outputs, target.type)
                  : trial.reply.message);
  line("right", right_text(target, trial.truth));
  if (trial.verdict.error.absolute > 0) {
    line("error", error_text(trial.verdict.error) + "; at worst " +
                      error_text(finding.worst.trial.verdict.error));
  }
  line("seen",
       fmt::format("{}, such as {}; class {}, id {}", plural(finding.count, "time"),
                   finding.worst.origin, name_of(finding.fault().fault_class), finding.id()));
  line("replay", replay_command(finding));
  return text + "\n";
}

std::string table(const std::vector<Row>& rows) {
  std::size_t width = 0;
  for (const Row& row : rows) {
    width = std::max(width, printable(name_of(row.target)).size());
  }

  std::string text;
  const auto line = [&](const auto&... cells) {
    text += fmt::format(fmt::runtime("  {:" + std::to_string(width) +
                                     "} {:>9} {:>9} {:>8} {:>8} {:>8} {:>9} {:>10}\n"),
                        cells...);
  };

  const std::string* subject = nullptr;
  for (const Row& row : rows) {
    if (subject == nullptr || *subject != row.subject) {
      subject = &row.subject;
      text += (text.empty() ? "" : "\n") + printable(*subject) + "\n";
      line("operation", "cases", "passed", "excused", "failed", "skipped", "undecided",
           "worst ulps");
    }

    const Counts& n = row.counts;
    const bool numeric =
        row.target.op->outputs.size() > 1 || !is_decision(row.target.op->outputs.front());
    line(printable(name_of(row.target)), n.cases(), n[Outcome::passed], n[Outcome::excused],
         n[Outcome::failed], n[Outcome::skipped], n[Outcome::undecided],
         numeric ? size_text(row.worst.ulps) : "-");
  }
  return text;
}

std::string verdict_text(const Result& result) {
  const Counts total = result.total();
  if (total.judged() == 0) {
    return "Nothing was checked.\n";
  }
  if (result.findings.empty()) {
    return fmt::format("No findings in {}.\n", plural(total.judged(), "checked case"));
  }
  return fmt::format("{}: {} of {} failed.\n", plural(result.findings.size(), "finding"),
                     total[Outcome::failed], plural(total.judged(), "checked case"));
}

}  // namespace

std::string terminal_report(const Result& result) {
  std::string text;
  for (const Finding& finding : result.findings) {
    text += finding_text(finding);
  }

  text += table(result.rows) + "\n" + builds_text(result);
  for (const std::string& note : result.notes) {
    text += printable(note) + "\n";
  }
  return text + verdict_text(result);
}

}  // namespace plumbline::report
