// Decides whether each finding is new, known or worse than in the baseline.
#include <algorithm>
#include <cfloat>

#include "engine/baseline/baseline.hpp"
#include "engine/baseline/missing.hpp"
#include "engine/baseline/regressions.hpp"
#include "format/numbers.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

/// A run's worst error is compared with the baseline's only if that saw at least this many errors.
constexpr double enough_failures = 10;

/// A baseline comes from eight runs. The chance that they all miss a finding which a ninth sees k
/// times is 9^-k. So a finding with no entry is put down to chance if it is seen twice at most. If
/// it shares an entry's symptom or class of input, it is one of that fault's many variants, and may
/// be seen 4 times, or in under 0.1% of the cases. A crash, a hang or a first NaN is always new.
constexpr std::uint64_t chance_count = 2;
constexpr std::uint64_t variant_count = 4;

/// A fault on a quarter of its class of input is not missed by chance, however few the cases.
bool is_sparse(const Finding& finding, const Row& row) {
  const auto of_class = row.input_classes.find(finding.smallest.trial.truth.input.id);
  return of_class != row.input_classes.end() && finding.count * 4 < of_class->second;
}

Finding* find_by_id(Result& result, const std::string& id) {
  const auto found = std::ranges::find(result.findings, id, &Finding::id);
  return found == result.findings.end() ? nullptr : &*found;
}

/// Raises `known` to an entry's error. If no replay gives that in ulps, it may be of any size.
void include_error(Error& known, const std::string& id, double error,
                   std::span<const Replay> replays) {
  const auto replay = std::ranges::find(replays, id, &Replay::id);
  const double ulps =
      replay != replays.end() && replay->known_ulps > 0 ? replay->known_ulps : DBL_MAX;
  known = {std::max<Number>(known.ulps, ulps), std::max<Number>(known.absolute, error)};
}

bool shows_convention(const Replay& replay) {
  return std::ranges::any_of(replay.findings,
                             [](const Finding& f) { return f.fault().check == convention_check; });
}

/// Whether the finding is of a convention that the baseline lists only by its symptoms.
bool is_listed_by_symptom(const Finding& finding, std::span<const Replay> replays) {
  return finding.fault().check == convention_check &&
         std::ranges::any_of(replays, [id = finding.id()](const Replay& replay) {
           return replay.id != id && std::ranges::any_of(replay.findings, [&](const Finding& f) {
                    return f.id() == id;
                  });
         });
}

/// Adds the regression as a finding. If the run has that finding already, it is made to show the
/// regressed case, since its smallest case may be one that always failed.
void add_regression(Result& result, const Row& row, Finding regression, bool listed) {
  regression.regression =
      "better in the baseline on " + std::to_string(regression.count) +
      (regression.count == 1 ? " case, which is this one" : " cases, such as this one");
  regression.standing = listed ? Standing::worse : Standing::fresh;

  // A convention stands for all of its function's findings.
  Finding folded = regression;
  folded.convention = row.convention;
  Finding* found = find_by_id(result, folded.id());
  if (found == nullptr) {
    result.findings.push_back(std::move(regression));
  } else if (found->standing != Standing::fresh && !row.convention.empty()) {
    found->standing = Standing::worse;
  } else if (found->standing != Standing::fresh) {
    found->standing = regression.standing;
    found->regression = regression.regression;
    found->smallest = regression.smallest;
    found->cause = regression.cause;
    if (regression.worst.trial.verdict.error.absolute > found->worst.trial.verdict.error.absolute) {
      found->worst = regression.worst;
    }
  }
}

}  // namespace

const Row* Baseline::judged_row(const Result& result, const std::string& subject,
                                const Target& target) {
  const auto row = std::ranges::find_if(
      result.rows, [&](const Row& r) { return r.subject == subject && r.target == target; });
  return row == result.rows.end() || row->counts.judged() == 0 ? nullptr : &*row;
}

const Baseline::Entry* Baseline::entry_of(const std::string& id) const {
  const auto found = std::ranges::find(entries_, id, &Entry::id);
  return found == entries_.end() ? nullptr : &*found;
}

std::vector<const Baseline::Entry*> Baseline::entries_of(const Row& row) const {
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_) {
    if (entry.subject == row.subject && entry.smallest.target == row.target) {
      found.push_back(&entry);
    }
  }
  return found;
}

Standing Baseline::standing_of(const Finding& finding, const Row& row, bool whole_run) const {
  if (const Entry* same = entry_of(finding.id())) {
    const bool commoner =
        is_more_frequent(finding.count, same->rate * static_cast<double>(row.counts.cases()));
    return whole_run && commoner ? Standing::worse : Standing::known;
  }

  // A function that is known to be faulty has rare findings that come and go with the seed.
  const Fault& fault = finding.fault();
  const auto explains = [&](const Entry* e) {
    const bool same_symptom =
        e->check == fault.check && e->fault_class == name_of(fault.fault_class);
    if (fault.fault_class == FaultClass::non_finite && !same_symptom) {
      return false;
    }
    const bool variant = same_symptom || e->input_class == finding.smallest.trial.truth.input.id;
    if (!is_sparse(finding, row)) {
      return variant && finding.count <= chance_count;
    }
    return finding.count <= chance_count ||
           (variant &&
            (finding.count <= variant_count || finding.count * 1000 < row.counts.cases()));
  };

  const bool answered = finding.smallest.trial.reply.status == Reply::Status::answered;
  return whole_run && answered && std::ranges::any_of(entries_of(row), explains) ? Standing::known
                                                                                 : Standing::fresh;
}

/// Adds what the stored cases show and the run missed, and the entries that are fixed.
void Baseline::add_replays(Result& result, std::span<const Replay> replays) const {
  for (const Entry& entry : entries_) {
    const auto replay = std::ranges::find(replays, entry.id, &Replay::id);
    if (replay == replays.end()) {
      continue;
    }

    for (const Finding& finding : replay->findings) {
      if (find_by_id(result, finding.id()) == nullptr) {
        result.findings.push_back(finding);
      }
    }
    if (find_by_id(result, entry.id) == nullptr && !shows_convention(*replay)) {
      const format::Json* symptom = entry.stored.find("symptom");
      result.fixed.push_back({entry.id, entry.subject,
                              symptom != nullptr ? symptom->text : name_of(entry.smallest.target)});
    }
  }
}

/// Fails a known finding whose worst error is `worst_error_growth` times the function's largest
/// known one. A longer run than the baseline's finds larger errors, so it is allowed more.
void Baseline::mark_far_larger_errors(Result& result, const Row& row,
                                      std::span<const Replay> replays) const {
  // The size of an error depends on the world, which only a record states.
  const CaseRecord* record = records_.of(row);
  const Contract usual{row.contract.kind, true, {}, row.contract.tolerance};
  if (!is_same_contract(record != nullptr ? record->terms : judging_terms(usual),
                        judging_terms(row.contract))) {
    return;
  }

  const auto cases = static_cast<double>(
      record != nullptr ? record->marks.size()
                        : std::min(default_count(*row.target.op, usual), row.counts.cases()));
  Error known;
  double failures = 0;
  for (const Entry* entry : entries_of(row)) {
    if (entry->error > 0) {
      include_error(known, entry->id, entry->error, replays);
      failures += entry->rate * cases;
    }
  }
  if (failures < enough_failures || known.ulps > mild_ulps) {
    return;
  }

  const Number growth = worst_error_growth * std::max<Number>(1, row.counts.cases() / cases);
  for (Finding& finding : result.findings) {
    const Error& worst = finding.worst.trial.verdict.error;
    if (finding.subject == row.subject && finding.target == row.target &&
        finding.standing == Standing::known && finding.convention.empty() &&
        worst.absolute > growth * known.absolute && worst.ulps > growth * known.ulps) {
      finding.standing = entry_of(finding.id()) != nullptr ? Standing::worse : Standing::fresh;
      finding.regression = "never off by more than " + format::write_as_float(known.absolute).text +
                           " in the baseline";
      finding.smallest = finding.worst;
      finding.cause.reset();
    }
  }
}

void Baseline::add_regressions(Result& result, const Row& row,
                               std::span<const Replay> replays) const {
  const CaseChanges* changes = changes_since(records_.of(row), result, row);
  if (changes == nullptr) {
    return;
  }

  Error known_inaccuracy;
  for (const Entry* entry : entries_of(row)) {
    if (entry->fault_class == name_of(FaultClass::inaccurate)) {
      include_error(known_inaccuracy, entry->id, entry->error, replays);
    }
  }
  for (Finding& found : real_regressions(*changes, known_inaccuracy)) {
    const bool listed = entry_of(found.id()) != nullptr;
    add_regression(result, row, std::move(found), listed);
  }
}

void Baseline::add_losses(Result& result, std::span<const Replay> replays, bool whole_run) const {
  std::vector<SubjectFunction> listed;
  listed.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    listed.emplace_back(entry.subject, entry.smallest.target);
  }
  std::vector<std::string> silent;
  for (const Replay& replay : replays) {
    if (replay.answers_nothing) {
      silent.push_back(replay.id);
    }
  }
  result.losses = losses_of(result, records_, listed, silent, whole_run);
}

void Baseline::compare(Result& result, std::span<const Replay> replays, bool whole_run) const {
  add_replays(result, replays);
  for (Finding& finding : result.findings) {
    if (const Row* row = judged_row(result, finding.subject, finding.target)) {
      const bool worse = std::ranges::any_of(
          replays, [id = finding.id()](const Replay& r) { return r.grown && r.id == id; });
      finding.standing = worse ? Standing::worse : standing_of(finding, *row, whole_run);
      finding.standing =
          is_listed_by_symptom(finding, replays) ? Standing::known : finding.standing;
    }
  }

  for (const Row& row : result.rows) {
    if (whole_run) {
      mark_far_larger_errors(result, row, replays);
    }
    add_regressions(result, row, replays);
  }
  std::erase_if(result.fixed, [&](const Fixed& f) { return find_by_id(result, f.id) != nullptr; });
  if (!result.chosen.empty()) {
    add_losses(result, replays, whole_run);
  }
  unreadable_.report(result);

  for (const Finding& finding : result.findings) {
    if (finding.standing == Standing::known && entry_of(finding.id()) == nullptr &&
        !is_listed_by_symptom(finding, replays)) {
      result.notes.push_back("Not in the baseline, but too rare to call new: " + finding.subject +
                             " " + name_of(finding.target) + " " + finding.fault().symptom + ".");
    }
  }
}

void Baseline::add_notes(Result& result) const {
  if (!result.chosen.empty()) {
    note_unused_records(records_, result);
  }

  const auto is_of_older_rules = [&](const Finding& finding) {
    const Row* row = judged_row(result, finding.subject, finding.target);
    if (row == nullptr || finding.standing == Standing::known) {
      return false;
    }
    const CaseRecord* record = records_.find(row->subject, row->target, true);
    record = record != nullptr ? record : records_.find(row->subject, row->target, false);
    return record != nullptr
               ? has_older_rules(record->terms)
               : (records_.all().empty() && unreadable_.empty()) || !entries_of(*row).empty();
  };
  if (std::ranges::any_of(result.findings, is_of_older_rules)) {
    result.notes.emplace_back(
        "The baseline seems to be from an earlier version of plumbline, whose rules have since "
        "become stricter. So these findings may not be regressions. If your code has not changed, "
        "--update-baseline accepts them.");
  }
}

}  // namespace plumbline::engine
