#include "engine/coverage.hpp"

#include <algorithm>

namespace plumbline::engine {
namespace {

using namespace check;

std::string function_of(const Row& row) { return row.subject + " " + name_of(row.target); }

std::string cases_text(std::uint64_t count) {
  return std::to_string(count) + (count == 1 ? " case" : " cases");
}

/// Null if there are none.
const Remarks* remarks_on(const Row& row, Topic topic) {
  const auto found = row.remarks.find(topic);
  return found == row.remarks.end() || found->second.first.empty() ? nullptr : &found->second;
}

std::string all_of(const Remarks& remarks) {
  std::vector<std::string_view> texts;
  texts.reserve(remarks.first.size());
  for (const auto& entry : remarks.first) {
    texts.emplace_back(entry.second);
  }
  return check::join(texts, "; ") + (remarks.count > texts.size() ? "; and more." : ".");
}

/// The outputs whose bit is set.
std::string outputs_text(const Operation& op, std::uint32_t fields) {
  std::vector<std::string_view> names;
  for (std::size_t field = 0; field < op.outputs.size(); ++field) {
    if ((fields >> field & 1U) != 0) {
      names.push_back(op.outputs[field].name);
    }
  }
  return check::join(names, ", ");
}

void note_outputs_left_out(const Row& row, std::vector<std::string>& notes) {
  const std::string left_out = outputs_text(*row.target.op, row.fields_due & ~row.fields_given);
  if (left_out.empty()) {
    return;
  }
  notes.push_back(function_of(row) + " never gave " + left_out + ", so that was not tested.");
  if (const Remarks* strays = remarks_on(row, Topic::stray_key)) {
    notes.back() += " It gave " + strays->first.begin()->second + ", which is no output.";
  }
}

void note_excused_regimes(const Row& row, std::vector<std::string>& notes) {
  for (const RegimeCounts& regime : row.regimes) {
    const std::uint64_t excused = regime.counts[Outcome::excused];
    if (excused != 0 && excused == regime.counts.judged()) {
      notes.push_back(function_of(row) + " was wrong on every case of the regime " +
                      std::string(regime.name) + " (" + cases_text(excused) +
                      "), and each was excused as rounding.");
    }
  }
}

void note_row(const Row& row, std::vector<std::string>& notes) {
  if (std::string complaint = unusable_replies(row); !complaint.empty()) {
    notes.push_back(complaint + ".");
  }
  if (row.declined != 0) {
    notes.push_back(function_of(row) + " declined " + std::to_string(row.declined) +
                    " cases: " + quote(row.decline_reason) + ".");
  }
  note_outputs_left_out(row, notes);
  note_excused_regimes(row, notes);

  if (const Remarks* broken = remarks_on(row, Topic::broken_precondition)) {
    const bool sent = row.contract.standard == Standard::stable;
    notes.push_back(
        function_of(row) + ": a precondition is broken in " + cases_text(broken->count) +
        (sent ? ", where only a NaN, a crash or a hang is a finding: " : ", not judged: ") +
        all_of(*broken));
  }
  if (const Remarks* excused = remarks_on(row, Topic::excused_expected)) {
    notes.push_back(function_of(row) + " did not give the expected answer in " +
                    cases_text(excused->count) +
                    ", and was excused; --strict-expected fails such cases: " + all_of(*excused));
  }
}

std::string skips_text(const std::map<Skip, std::uint64_t>& skips) {
  constexpr std::array<std::string_view, skip_count> reasons{
      " that it declined",
      " of degenerate input",
      " that break a precondition",
      " whose result overflows",
      " where it gave no output that could be compared",
      " where its reply was unusable"};
  std::string text;
  for (const auto& [reason, count] : skips) {
    text += (text.empty() ? "" : ", ") + cases_text(count) +
            std::string(reasons[static_cast<std::size_t>(reason)]);
  }
  return text;
}

}  // namespace

std::string unusable_replies(const Row& row) {
  const std::string outputs = "its outputs are " + outputs_text(*row.target.op, ~0U);
  if (const Remarks* unusable = remarks_on(row, Topic::unusable_reply)) {
    return function_of(row) + " gave an unusable reply to " + cases_text(unusable->count) +
           ", such as " + unusable->first.begin()->second + "; " + outputs;
  }
  const bool silent = row.counts.judged() == 0 && row.skips.contains(Skip::no_output);
  return silent ? function_of(row) + " gave no output that could be compared; " + outputs : "";
}

std::vector<std::string> gaps_of(const SubjectInfo& subject, const std::vector<Row>& rows) {
  std::vector<std::string> notes;
  std::map<Skip, std::uint64_t> skips;
  const Contract* stable = nullptr;
  for (const Row& row : rows) {
    if (row.subject == subject.name) {
      note_row(row, notes);
      stable = row.contract.standard == Standard::stable ? &row.contract : stable;
      for (const auto& [reason, count] : row.skips) {
        skips[reason] += count;
      }
    }
  }

  if (!skips.empty()) {
    notes.push_back("Skipped for " + subject.name + ": " + skips_text(skips) + ".");
  }
  if (stable != nullptr) {
    notes.push_back(
        subject.name + " was not tested on input outside its world, or on a NaN. " +
        "--contract exact tests those." +
        (stable->degenerate ? "" : " --degenerate tests input such as a zero direction."));
  }
  return notes;
}

}  // namespace plumbline::engine
