#include "engine/summary/row_notes.hpp"

#include <array>
#include <set>

#include "check/draw/generate.hpp"
#include "check/judge/preconditions.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// The JavaScript module adds this key to a miss that the function gave as `undefined`.
constexpr std::string_view undefined_key = R"("undefined")";

/// Null if there are none.
const Remarks* remarks_on(const Row& row, Topic topic) {
  const auto found = row.remarks.find(topic);
  return found == row.remarks.end() || found->second.first.empty() ? nullptr : &found->second;
}

std::string remarks_text(const Remarks& remarks) {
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

/// Empty if the replies had none.
std::string stray_key_of(const Row& row) {
  if (const Remarks* strays = remarks_on(row, Topic::stray_key)) {
    for (const auto& entry : strays->first) {
      if (entry.second != undefined_key) {
        return entry.second;
      }
    }
  }
  return {};
}

bool was_always_undefined(const Row& row) {
  const Remarks* strays = remarks_on(row, Topic::stray_key);
  return strays != nullptr && strays->count >= row.counts.judged() && stray_key_of(row).empty();
}

/// Whether the kind is an answer by itself, as a ray's hit or miss is. It is not if usual input has
/// only one kind, or if that can be `ok`, which says no more than that numbers follow.
bool kind_decides(const Target& target) {
  constexpr std::uint64_t draws_of_a_regime = 4;
  const Operation& op = *target.op;
  if (op.defined_as) {
    // Its oracle is not there when shards are merged.
    return true;
  }
  const Generator generator(op, target.type, default_stable_world);
  const std::size_t regimes = generator.regimes().size();

  std::set<Number> kinds;
  for (std::uint64_t i = 0; i < regimes * draws_of_a_regime; ++i) {
    const Truth truth = op.truth(target.type, generator.draw(i % regimes, 0, i));
    if (is_usual_input(op, truth) && truth.out.slots[0].present) {
      kinds.insert(truth.out.numbers[0].nearest);
    }
  }
  return kinds.size() > 1 && !kinds.contains(static_cast<int>(Kind::ok));
}

bool gave_only_a_status(const Row& row) {
  constexpr std::uint32_t kind = 1;
  return row.target.op->has_kind() && row.fields_given == kind && row.fields_due > kind &&
         !kind_decides(row.target);
}

void note_outputs_left_out(const Row& row, std::vector<std::string>& notes) {
  // A function that has no word for a kind is still judged by its numbers.
  const std::uint32_t kind = row.target.op->has_kind() ? 1 : 0;
  const std::string left_out =
      outputs_text(*row.target.op, row.fields_due & ~row.fields_given & ~kind);
  if (left_out.empty()) {
    return;
  }
  notes.push_back(function_of(row) + " never gave a value for " + left_out +
                  ", so that was not tested.");
  if (const std::string key = stray_key_of(row); !key.empty()) {
    notes.back() += " It gave " + key + ", which is no output.";
  }
}

void note_excused_regimes(const Row& row, bool is_shader, std::vector<std::string>& notes) {
  for (const RegimeCounts& regime : row.regimes) {
    const std::uint64_t excused = regime.counts[Outcome::excused];
    if (excused != 0 && excused == regime.counts.judged()) {
      notes.push_back(function_of(row) + " was wrong on every case of the regime " +
                      std::string(regime.name) + " (" + cases_text(excused) +
                      "), and each was excused as rounding" +
                      (is_shader ? " or as a built-in's error." : "."));
    }
  }
}

/// Each branch is "FILE:LINE:COLUMN  SOURCE". The JSON result has them all.
void note_unreached(const Row& row, std::vector<std::string>& notes) {
  constexpr std::size_t most_named = 4;
  const std::vector<std::string> branches = row.unreached.value_or(std::vector<std::string>());
  std::vector<std::string_view> places;
  for (const std::string_view branch : branches) {
    if (places.size() < most_named) {
      places.push_back(branches.size() == 1 ? branch : branch.substr(0, branch.find("  ")));
    }
  }
  if (!places.empty()) {
    notes.push_back("The cases of " + function_of(row) + " went only one way at " +
                    check::join(places, ", ") + (branches.size() > most_named ? ", and more" : ""));
  }
}

/// A wrong sign can make a function NaN on half of all input, in exact arithmetic too. Such cases
/// are skipped as outside its domain, so more than a tenth of them get a note.
void note_cases_left_open(const Row& row, std::vector<std::string>& notes) {
  const std::uint64_t many = row.counts.cases() / 10;
  if (const auto found = row.skips.find(Skip::no_value);
      found != row.skips.end() && found->second > many) {
    notes.push_back(function_of(row) + " has no value in " + cases_text(found->second) + " of " +
                    std::to_string(row.counts.cases()) +
                    ", in exact arithmetic too, and those were not judged. If that is meant, "
                    "`assume` can say so.");
  }
  if (const std::uint64_t undecided = row.counts[Outcome::undecided];
      undecided > many && row.unreached) {
    notes.push_back(function_of(row) + " is undecided in " + cases_text(undecided) +
                    ", which are within rounding of a branch or of where some code has no value.");
  }
}

}  // namespace

std::string function_of(const Row& row) { return row.subject + " " + name_of(row.target); }

std::string cases_text(std::uint64_t count) {
  return std::to_string(count) + (count == 1 ? " case" : " cases");
}

void note_gaps(const SubjectInfo& subject, const Row& row, std::vector<std::string>& notes) {
  if (row.declined != 0) {
    notes.push_back(function_of(row) + " declined " + cases_text(row.declined) + ": " +
                    quote(row.decline_reason) + ".");
  }
  note_outputs_left_out(row, notes);
  note_excused_regimes(row, subject.device.has_value(), notes);
  note_unreached(row, notes);
  note_cases_left_open(row, notes);
}

void note_row(const SubjectInfo& subject, const Row& row, std::vector<std::string>& notes) {
  if (std::string complaint = unusable_replies(row); !complaint.empty()) {
    notes.push_back(complaint + ".");
  }
  if (was_always_undefined(row)) {
    notes.push_back(function_of(row) +
                    " returned undefined for every case, and each was taken as a miss. Is a "
                    "`return` missing?");
  }
  note_gaps(subject, row, notes);

  if (const Remarks* broken = remarks_on(row, Topic::broken_precondition)) {
    const bool sent = row.contract.kind == ContractKind::stable;
    notes.push_back(
        function_of(row) + ": a precondition is broken in " + cases_text(broken->count) +
        (sent ? ", where only a NaN, a crash or a hang is a finding: " : ", not judged: ") +
        remarks_text(*broken));
  }
  if (const Remarks* alone = remarks_on(row, Topic::no_neighbours)) {
    notes.push_back(function_of(row) + " was not tested for leaks in " + cases_text(alone->count) +
                    ", since the file has no replies for the neighbouring triangles. "
                    "`plumbline generate --offline` writes cases that have them.");
  }
  if (const Remarks* excused = remarks_on(row, Topic::excused_expected)) {
    notes.push_back(
        function_of(row) + " did not give the expected answer in " + cases_text(excused->count) +
        ", and was excused; --strict-expected fails such cases: " + remarks_text(*excused));
  }
}

std::string skips_text(const std::map<Skip, std::uint64_t>& skips) {
  constexpr std::array<std::string_view, skip_count> reasons{
      " that it declined",
      " of degenerate input",
      " with a broken precondition",
      " whose result overflows",
      " where it gave no output that could be compared",
      " where its reply was unusable",
      " with no exact answer to compare with",
      " where the code gives NaN or infinity in exact arithmetic too"};
  std::string text;
  for (const auto& [reason, count] : skips) {
    text += (text.empty() ? "" : ", ") + cases_text(count) +
            std::string(reasons[static_cast<std::size_t>(reason)]);
  }
  return text;
}

std::string unusable_replies(const Row& row) {
  const std::string outputs = "its outputs are " + outputs_text(*row.target.op, ~0U);
  if (const Remarks* unusable = remarks_on(row, Topic::unusable_reply)) {
    return function_of(row) + " gave an unusable reply to " + cases_text(unusable->count) +
           ", such as " + unusable->first.begin()->second + "; " + outputs;
  }
  if (gave_only_a_status(row)) {
    return function_of(row) + " gave a kind but never a number, so nothing was checked; " + outputs;
  }
  if (row.unreached && row.counts.judged() == 0) {
    return function_of(row) + " got no verdict on any case: " + skips_text(row.skips);
  }
  const bool silent = row.counts.judged() == 0 && row.skips.contains(Skip::no_output);
  return silent ? function_of(row) + " gave no output that could be compared; " + outputs : "";
}

}  // namespace plumbline::engine
