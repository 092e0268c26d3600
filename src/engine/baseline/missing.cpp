#include "engine/baseline/missing.hpp"

#include <algorithm>

#include "engine/audit.hpp"
#include "engine/baseline/regressions.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A function that declined some cases may decline all of a run that is shorter than this.
constexpr std::uint64_t enough_cases = 100;

constexpr std::string_view no_answer_symptom = "answers no case, though it did in the baseline";

std::uint64_t unanswered_in(const Row& row) {
  std::uint64_t count = 0;
  for (const auto& [reason, cases] : row.skips) {
    count += is_unanswered(reason) ? cases : 0;
  }
  return count;
}

std::optional<Loss> loss_in(const CaseChanges& changes, const CaseRecord& record) {
  // Other arithmetic may rightly decline more, as at a zero determinant, but not most cases.
  const bool many = !changes.other_arithmetic || 2 * changes.newly_unanswered > record.marks.size();
  if (many &&
      exceeds_noise(changes.newly_unanswered, changes.newly_answered, rounds_as_before(changes))) {
    return Loss{changes.subject, changes.target, "answers",
                "no longer answers cases that it answered in the baseline",
                changes.newly_unanswered};
  }

  const std::vector<Field>& outputs = changes.target.op->outputs;
  std::vector<std::string_view> gone;
  for (std::size_t field = 0; field < outputs.size(); ++field) {
    if (((record.outputs & ~changes.outputs) >> field & 1U) != 0) {
      gone.push_back(outputs[field].name);
    }
  }
  if (gone.empty()) {
    return std::nullopt;
  }
  return Loss{changes.subject, changes.target, "outputs",
              "no longer gives " + check::join(gone, ", ") + ", as it did in the baseline"};
}

/// Whether the function answered so much that a run in which it answers nothing is no chance.
bool used_to_answer(const Row& row, const CaseRecord* record,
                    std::span<const SubjectFunction> with_entries) {
  const bool long_enough = row.counts.cases() >= enough_cases;
  if (record == nullptr || record->marks.empty()) {
    return long_enough && std::count(with_entries.begin(), with_entries.end(),
                                     SubjectFunction(row.subject, row.target)) != 0;
  }
  const std::vector<CaseMark>& marks = record->marks;
  return record->outputs != 0 &&
         (long_enough || std::count(marks.begin(), marks.end(), CaseMark::unanswered) == 0);
}

/// Our math is exempt, since the functions that it runs depend on the processor and on the other
/// subjects.
bool is_unbound(const Result& result, const std::string& subject, const Target& target) {
  const auto is_subject = [&](const SubjectInfo& info) { return info.name == subject; };
  const auto asks = [&](const Target& asked) { return is_for(asked, target); };
  const auto is_row = [&](const Row& r) { return r.subject == subject && r.target == target; };
  return !is_our_math(subject) && std::ranges::any_of(result.subjects, is_subject) &&
         std::ranges::any_of(result.chosen, asks) && std::ranges::none_of(result.rows, is_row);
}

std::vector<Loss> unbound_of(const Result& result, const CaseRecords& records,
                             std::span<const SubjectFunction> with_entries) {
  std::vector<SubjectFunction> functions(with_entries.begin(), with_entries.end());
  for (const CaseRecords::Function& function : records.all()) {
    functions.emplace_back(function.subject, function.target);
  }

  std::vector<Loss> losses;
  for (auto next = functions.begin(); next != functions.end(); ++next) {
    const auto& [subject, target] = *next;
    if (is_unbound(result, subject, target) && std::find(functions.begin(), next, *next) == next) {
      losses.push_back({subject, target, "bound", "is in the baseline, but is no longer bound"});
    }
  }
  return losses;
}

}  // namespace

bool answered_nothing(const Row& row) {
  return row.counts.judged() == 0 && unanswered_in(row) != 0;
}

Loss no_answer_loss(const Row& row) {
  return {row.subject, row.target, "answers", std::string(no_answer_symptom), unanswered_in(row)};
}

bool answers_a_drawn_case(const Judge& judge, const CaseRecord* drawn) {
  const Generator generator(*judge.target().op, judge.target().type, judge.contract().world());
  const std::uint64_t seed = drawn != nullptr ? drawn->seed.value_or(default_seed) : default_seed;
  const std::uint64_t cases = drawn != nullptr ? drawn->marks.size() : 0;

  for (std::uint64_t first = 0; first < std::max(cases, enough_cases); first += enough_cases) {
    std::vector<Record> inputs;
    for (std::uint64_t index = first; index < first + enough_cases; ++index) {
      inputs.push_back(generator.draw(index % generator.regimes().size(), seed, index));
    }
    for (const Trial& trial : judge.try_all(std::move(inputs))) {
      if (trial.verdict.outcome != Outcome::skipped) {
        return true;
      }
    }
  }
  return false;
}

bool is_gone(const Result& result, const std::string& subject, const Target& target) {
  return std::ranges::any_of(result.losses, [&](const Loss& loss) {
    return loss.subject == subject && loss.target == target &&
           (loss.check == "bound" || loss.symptom == no_answer_symptom);
  });
}

std::vector<Loss> losses_of(const Result& result, const CaseRecords& records,
                            std::span<const SubjectFunction> with_entries,
                            std::span<const std::string> silent, bool whole_run) {
  std::vector<Loss> losses = unbound_of(result, records, with_entries);
  for (const Row& row : result.rows) {
    const CaseRecord* record = records.of(row);
    if (const CaseChanges* changes = changes_since(record, result, row)) {
      if (std::optional<Loss> loss = loss_in(*changes, *record)) {
        losses.push_back(std::move(*loss));
      }
    } else if (answered_nothing(row) &&
               (std::count(silent.begin(), silent.end(), no_answer_loss(row).id()) != 0 ||
                (whole_run && used_to_answer(row, record, with_entries)))) {
      losses.push_back(no_answer_loss(row));
    }
  }
  return losses;
}

}  // namespace plumbline::engine
