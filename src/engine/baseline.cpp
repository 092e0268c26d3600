#include "engine/baseline.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <tuple>

#include "check/model/errors.hpp"
#include "engine/losses.hpp"
#include "engine/regressions.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "os/interrupt.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::Json;
using format::member;

constexpr std::uint64_t format_version = 1;

/// The worst error of a run is compared only with this many known ones. It must have grown by
/// `tail_growth`, and more in a run that is longer than the baseline's.
constexpr double enough_failures = 10;

/// A baseline comes from eight runs. That they all miss a key which the ninth sees k times has a
/// chance of 9^-k: likely enough for any key up to twice, and for one of a fault's many up to 4.
constexpr std::uint64_t chance_count = 2;
constexpr std::uint64_t variant_count = 4;

/// An entry that was found with one of these is replayed with it, or it would seem to be fixed.
constexpr auto entry_options = std::to_array<std::pair<std::string_view, bool Contract::*>>(
    {{"degenerate", &Contract::degenerate},
     {"as_given", &Contract::as_given},
     {"strict_expected", &Contract::strict_expected}});

/// A fault that shows on much of its class of input is not missed by chance, however few the cases.
bool is_sparse(const Finding& finding, const Row& row) {
  const auto of_class = row.input_classes.find(finding.smallest.trial.truth.input.id);
  return of_class != row.input_classes.end() && finding.count * 4 < of_class->second;
}

const Row* row_of(const Result& result, const std::string& subject, const Target& target) {
  const auto row = std::find_if(result.rows.begin(), result.rows.end(), [&](const Row& r) {
    return r.subject == subject && r.target == target;
  });
  return row == result.rows.end() || row->counts.judged() == 0 ? nullptr : &*row;
}

Json rough(Number x) {
  return format::write_short_number(round_to(Type::f32, std::min<Number>(x, FLT_MAX)), Type::f32);
}

Json entry_json(const Finding& finding, const Row& row, const Json* reason) {
  const auto brief_case = [&](const Example& example) {
    return format::write_case(finding.target, example.trial.in, format::Digits::brief);
  };
  Json entry = Json::object();
  entry.add("id", Json::of(finding.id()))
      .add("subject", Json::of(finding.subject))
      .add("symptom", Json::of(name_of(finding.target) + " " + finding.fault().symptom))
      .add("reason", reason != nullptr ? *reason : Json::of(""))
      .add("check", Json::of(finding.fault().check))
      .add("class", Json::of(name_of(finding.fault().fault_class)))
      .add("input_class", Json::of(finding.smallest.trial.truth.input.id))
      .add("rate",
           rough(static_cast<Number>(finding.count) / static_cast<Number>(row.counts.cases())))
      .add("error",
           format::write_number(
               std::min<Number>(finding.worst.trial.verdict.error.absolute, DBL_MAX), Type::f64))
      .add("case", brief_case(finding.smallest))
      .add("worst", brief_case(finding.worst));
  add_fields(entry, *finding.target.op);
  for (const auto& [key, option] : entry_options) {
    if (row.contract.standard == Standard::stable && row.contract.*option) {
      entry.add(key, Json::flag(true));
    }
  }
  return entry;
}

Contract contract_for(const Json& entry, Contract contract) {
  for (const auto& [key, option] : entry_options) {
    const Json* stored = entry.find(key);
    contract.*option = stored != nullptr && stored->text == "true";
  }
  return contract;
}

Finding* find_by_id(Result& result, const std::string& id) {
  const auto found = std::find_if(result.findings.begin(), result.findings.end(),
                                  [&](const Finding& f) { return f.id() == id; });
  return found == result.findings.end() ? nullptr : &*found;
}

bool has_grown(const Result& result, const std::string& id, double error) {
  return std::any_of(result.findings.begin(), result.findings.end(), [&](const Finding& f) {
    return f.id() == id && f.worst.trial.verdict.error.absolute > error_growth * error;
  });
}

/// Where no replay tells, the error may be of any size.
double known_ulps_of(const std::string& id, std::span<const Replay> replays) {
  const auto replay =
      std::find_if(replays.begin(), replays.end(), [&](const Replay& r) { return r.id == id; });
  return replay != replays.end() && replay->known_ulps > 0 ? replay->known_ulps : DBL_MAX;
}

bool shows_convention(const Replay& replay) {
  return std::any_of(replay.findings.begin(), replay.findings.end(),
                     [](const Finding& f) { return f.fault().check == convention_check; });
}

/// Whether the finding is of a convention that the baseline lists only by its symptoms.
bool is_listed_by_symptom(const Finding& finding, std::span<const Replay> replays) {
  return finding.fault().check == convention_check &&
         std::any_of(replays.begin(), replays.end(), [id = finding.id()](const Replay& replay) {
           return replay.id != id && std::any_of(replay.findings.begin(), replay.findings.end(),
                                                 [&](const Finding& f) { return f.id() == id; });
         });
}

/// Its finding is made to show the regression's own case, since the smallest may be a known one.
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

Baseline::Entry Baseline::read_entry(const Json& object, const Catalog& catalog) {
  const auto text = [&](std::string_view key) { return member(object, key).text; };
  const auto number = [&](std::string_view key) {
    return static_cast<double>(format::read_number(member(object, key), Type::f64));
  };

  const Case smallest = format::read_case(member(object, "case"), catalog).content;
  const Case worst = format::read_case(member(object, "worst"), catalog).content;
  if (worst.target != smallest.target) {
    throw InputError("worst: must have the same operation and type as case");
  }
  return {object,   text("id"), text("subject"), text("check"), text("class"), text("input_class"),
          smallest, worst.in,   number("error"), number("rate")};
}

Baseline::Baseline(std::istream& input, const std::string& name, const Catalog& catalog)
    : aside_(catalog) {
  std::string place = name;
  try {
    format::JsonStream stream(input);
    const std::optional<Json> file = stream.next();
    if (!file) {
      return;
    }

    const Json* version = file->find("baseline");
    if (version == nullptr || stream.next() ||
        member(*file, "findings").kind != Json::Kind::array) {
      throw InputError("not a baseline; --update-baseline writes one");
    }
    if (format::read_number(*version, Type::i32) != format_version) {
      throw InputError("baseline format " + version->description() +
                       " is not known to this version of plumbline");
    }

    records_ = {*file, catalog, aside_};
    std::ranges::copy(format::items_at(*file, "ranges"), std::back_inserter(ranges_.items));
    std::size_t number = 0;
    for (const Json& object : member(*file, "findings").items) {
      place = name + ": finding " + std::to_string(++number);
      if (!aside_.take(object, SetAside::Shelf::findings)) {
        entries_.push_back(read_entry(object, catalog));
      }
    }
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

const Baseline::Entry* Baseline::entry_of(const std::string& id) const {
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& e) { return e.id == id; });
  return found == entries_.end() ? nullptr : &*found;
}

/// Empty if the function answers neither case, which is no repair.
std::optional<Replay> Baseline::replay(const Entry& entry, const Judge& judge) {
  Replay replay{entry.id, {}};
  bool answered = false;
  for (const Record* in : {&entry.worst, &entry.smallest.in}) {
    Example example{judge.try_one(*in), "the baseline"};
    const Outcome outcome = example.trial.verdict.outcome;
    answered =
        answered || outcome != Outcome::skipped || !is_unanswered(example.trial.verdict.skip);
    if (judge.contract().strict_expected) {
      example.trial.verdict = judge.without_excuses(example.trial);
    }
    if (const Error& error = example.trial.verdict.error;
        in == &entry.worst && error.absolute > 0) {
      replay.known_ulps = std::min<Number>(error.ulps * entry.error / error.absolute, FLT_MAX);
    }
    if (!example.trial.verdict.fault) {
      continue;
    }

    Finding finding{
        entry.subject, judge.target(), 1,
        example,       example,        replay_arguments(judge.subject(), judge.contract())};
    const bool same_key = finding.id() == entry.id;
    replay.grown =
        replay.grown || (same_key && in == &entry.worst &&
                         example.trial.verdict.error.absolute > error_growth * entry.error);

    // Other roundings can give a stored case another symptom. Only a crash, a hang or a NaN is
    // news, and a NaN is none where a convention stands for all of the function's findings.
    const bool fatal = example.trial.reply.status != Reply::Status::answered;
    const bool non_finite =
        finding.fault().fault_class == FaultClass::non_finite && entry.check != convention_check;
    if (same_key || fatal || non_finite || finding.fault().check == convention_check) {
      replay.findings.push_back(std::move(finding));
    }
  }
  return answered ? std::optional(std::move(replay)) : std::nullopt;
}

Standing Baseline::standing_of(const Finding& finding, const Row& row, bool whole_run) const {
  if (const Entry* same = entry_of(finding.id())) {
    const bool commoner =
        is_commoner(finding.count, same->rate * static_cast<double>(row.counts.cases()));
    return whole_run && commoner ? Standing::worse : Standing::known;
  }

  // A function that is known to be faulty has rare findings that come and go with the seed.
  const Fault& fault = finding.fault();
  const auto same_symptom = [&](const Entry& e) {
    return e.check == fault.check && e.fault_class == name_of(fault.fault_class);
  };
  const auto explains = [&](const Entry& e) {
    if (!e.is_for(finding.subject, finding.target) ||
        (fault.fault_class == FaultClass::non_finite && !same_symptom(e))) {
      return false;
    }
    const bool variant = same_symptom(e) || e.input_class == finding.smallest.trial.truth.input.id;
    if (!is_sparse(finding, row)) {
      return variant && finding.count <= chance_count;
    }
    return finding.count <= chance_count ||
           (variant &&
            (finding.count <= variant_count || finding.count * 1000 < row.counts.cases()));
  };

  const bool answered = finding.smallest.trial.reply.status == Reply::Status::answered;
  return whole_run && answered && std::any_of(entries_.begin(), entries_.end(), explains)
             ? Standing::known
             : Standing::fresh;
}

bool Baseline::has_entry(const std::string& subject, const Target& target) const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [&](const Entry& e) { return e.is_for(subject, target); });
}

/// The run's own cases cannot tell, since the function may always have declined those.
bool Baseline::has_stopped_answering(Subject& subject, const Row& row) const {
  const CaseRecord* drawn = records_.find(row.subject, row.target, true);
  const CaseRecord* own = records_.find(row.subject, row.target, false);
  const bool answered =
      drawn != nullptr && !drawn->marks.empty()
          ? drawn->outputs != 0
          : has_entry(row.subject, row.target) || (own != nullptr && own->outputs != 0);
  const auto is_answered = [&](const Entry& entry) {
    return entry.is_for(row.subject, row.target) &&
           replay(entry, {subject, row.target, contract_for(entry.stored, row.contract)});
  };
  return answered && std::none_of(entries_.begin(), entries_.end(), is_answered) &&
         !answers_a_drawn_case(Judge(subject, row.target, row.contract).meeting_preconditions(),
                               drawn);
}

std::vector<Replay> Baseline::replay(const Result& result,
                                     std::span<const Entrant> entrants) const {
  std::vector<Replay> replays;
  for (const Entry& entry : entries_) {
    const Row* row = row_of(result, entry.subject, entry.smallest.target);
    for (const Entrant& entrant : entrants) {
      if (row == nullptr || entrant.subject->info().name != entry.subject) {
        continue;
      }
      if (entrant.subject->info().recorded) {
        // It cannot be asked again, so the run's own worst error has to do.
        if (has_grown(result, entry.id, entry.error)) {
          replays.push_back({entry.id, {}, true});
        }
        continue;
      }

      const Judge judge(*entrant.subject, row->target, contract_for(entry.stored, row->contract));
      std::optional<Replay> shown;
      os::unless_interrupted([&] { shown = replay(entry, judge); });
      if (shown) {
        replays.push_back(std::move(*shown));
      }
    }
  }

  for (const Row& row : result.rows) {
    for (const Entrant& entrant : entrants) {
      const SubjectInfo& info = entrant.subject->info();
      bool stopped = false;
      if (info.name == row.subject && !info.recorded && answered_nothing(row)) {
        os::unless_interrupted([&] { stopped = has_stopped_answering(*entrant.subject, row); });
      }
      if (stopped) {
        replays.push_back({.id = silence_of(row).id(), .findings = {}, .answers_nothing = true});
      }
    }
  }
  return replays;
}

/// Adds what the stored cases show and the run missed, and the entries that are fixed.
void Baseline::add_replays(Result& result, std::span<const Replay> replays) const {
  for (const Entry& entry : entries_) {
    const auto replay = std::find_if(replays.begin(), replays.end(),
                                     [&](const Replay& r) { return r.id == entry.id; });
    if (replay == replays.end()) {
      continue;
    }

    for (const Finding& finding : replay->findings) {
      if (find_by_id(result, finding.id()) == nullptr) {
        result.findings.push_back(finding);
      }
    }
    if (find_by_id(result, entry.id) == nullptr && !shows_convention(*replay)) {
      const Json* symptom = entry.stored.find("symptom");
      result.fixed.push_back({entry.id, entry.subject,
                              symptom != nullptr ? symptom->text : name_of(entry.smallest.target)});
    }
  }
}

void Baseline::mark_far_larger_errors(Result& result, const Row& row,
                                      std::span<const Replay> replays) const {
  // The size of an error depends on the world, which only a record states.
  const CaseRecord* record = records_.of(row);
  const Contract usual{row.contract.standard, true, {}, row.contract.tolerance};
  if (!is_same_contract(record != nullptr ? record->terms : judging_terms(usual),
                        judging_terms(row.contract))) {
    return;
  }

  const auto cases = static_cast<double>(
      record != nullptr ? record->marks.size()
                        : std::min(default_count(*row.target.op, usual), row.counts.cases()));
  Error known;
  double failures = 0;
  for (const Entry& entry : entries_) {
    if (entry.is_for(row.subject, row.target) && entry.error > 0) {
      known = {std::max<Number>(known.ulps, known_ulps_of(entry.id, replays)),
               std::max<Number>(known.absolute, entry.error)};
      failures += entry.rate * cases;
    }
  }
  if (failures < enough_failures || known.ulps > mild_ulps) {
    return;
  }

  const Number growth = tail_growth * std::max<Number>(1, row.counts.cases() / cases);
  for (Finding& finding : result.findings) {
    const Error& worst = finding.worst.trial.verdict.error;
    if (finding.subject == row.subject && finding.target == row.target &&
        finding.standing == Standing::known && finding.convention.empty() &&
        worst.absolute > growth * known.absolute && worst.ulps > growth * known.ulps) {
      finding.standing = entry_of(finding.id()) != nullptr ? Standing::worse : Standing::fresh;
      finding.regression =
          "never off by more than " + rough(known.absolute).text + " in the baseline";
      finding.smallest = finding.worst;
      finding.cause.reset();
    }
  }
}

/// The largest of the function's errors of the class `inaccurate`.
Error Baseline::known_inaccuracy(const Row& row, std::span<const Replay> replays) const {
  const std::string_view inaccurate = name_of(FaultClass::inaccurate);
  Error known;
  for (const Entry& entry : entries_) {
    if (entry.is_for(row.subject, row.target) && entry.fault_class == inaccurate) {
      known = {std::max<Number>(known.ulps, known_ulps_of(entry.id, replays)),
               std::max<Number>(known.absolute, entry.error)};
    }
  }
  return known;
}

void Baseline::compare(Result& result, std::span<const Replay> replays, bool whole_run) const {
  add_replays(result, replays);
  for (Finding& finding : result.findings) {
    if (const Row* row = row_of(result, finding.subject, finding.target)) {
      const bool worse =
          std::any_of(replays.begin(), replays.end(),
                      [id = finding.id()](const Replay& r) { return r.grown && r.id == id; });
      finding.standing = worse ? Standing::worse : standing_of(finding, *row, whole_run);
      finding.standing =
          is_listed_by_symptom(finding, replays) ? Standing::known : finding.standing;
    }
  }

  for (const Row& row : result.rows) {
    if (whole_run) {
      mark_far_larger_errors(result, row, replays);
    }
    const CaseChanges* changes = changes_since(records_.of(row), result, row);
    for (Finding& found : changes != nullptr
                              ? real_regressions(*changes, known_inaccuracy(row, replays))
                              : std::vector<Finding>()) {
      const bool listed = entry_of(found.id()) != nullptr;
      add_regression(result, row, std::move(found), listed);
    }
  }
  std::erase_if(result.fixed, [&](const Fixed& f) { return find_by_id(result, f.id) != nullptr; });
  if (!result.chosen.empty()) {
    std::vector<Listed> listed;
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
  aside_.report(result);

  for (const Finding& finding : result.findings) {
    if (finding.standing == Standing::known && entry_of(finding.id()) == nullptr &&
        !is_listed_by_symptom(finding, replays)) {
      result.notes.push_back("Not in the baseline, but too rare to call new: " + finding.subject +
                             " " + name_of(finding.target) + " " + finding.fault().symptom + ".");
    }
  }
}

void Baseline::note_older_rules(Result& result) const {
  const auto is_of_older_rules = [&](const Finding& finding) {
    const Row* row = row_of(result, finding.subject, finding.target);
    if (row == nullptr || finding.standing == Standing::known) {
      return false;
    }
    const CaseRecord* record = records_.find(row->subject, row->target, true);
    record = record != nullptr ? record : records_.find(row->subject, row->target, false);
    return record != nullptr
               ? has_older_rules(record->terms)
               : (records_.all().empty() && aside_.empty()) || has_entry(row->subject, row->target);
  };
  if (std::any_of(result.findings.begin(), result.findings.end(), is_of_older_rules)) {
    result.notes.emplace_back(
        "The baseline seems to be from an earlier version of plumbline, whose rules have since "
        "become stricter. So these findings may not be regressions. If your code has not changed, "
        "--update-baseline accepts them.");
  }
}

/// A record that still holds stays as it is, even if the run had another seed.
Json Baseline::updated_records(const Result& result) const {
  CaseRecords records = records_;
  for (const Loss& loss : result.losses) {
    if (is_gone(result, loss.subject, loss.target)) {
      records.erase(loss.subject, loss.target);
    }
  }
  for (const Row& row : result.rows) {
    const CaseRecord* old = records_.of(row);
    const CaseChanges* changes = changes_since(old, result, row);
    const bool holds = row.record && changes != nullptr && changes->differing == 0 &&
                       changes->other_replies == 0 && changes->regressions.empty() &&
                       changes->outputs == old->outputs && !changes->other_arithmetic &&
                       row.record->marks.size() == old->marks.size();
    if (row.record && !holds) {
      records.put({row.subject, row.target, *row.record});
    }
  }

  Json functions = records.json();
  aside_.add_kept(result, SetAside::Shelf::functions, functions);
  const auto order = [](const Json& function) {
    return std::tie(member(function, "subject").text, member(function, "op").text);
  };
  std::stable_sort(functions.items.begin(), functions.items.end(),
                   [&](const Json& a, const Json& b) { return order(a) < order(b); });
  return functions;
}

std::string Baseline::updated(const Result& result, const Baseline& earlier) const {
  Json findings = Json::array();
  aside_.add_kept(result, SetAside::Shelf::findings, findings);
  for (const Entry& entry : entries_) {
    const Target& target = entry.smallest.target;
    const bool found = std::any_of(result.findings.begin(), result.findings.end(),
                                   [&](const Finding& f) { return f.id() == entry.id; });
    const bool checked = row_of(result, entry.subject, target) != nullptr;
    const bool dropped = earlier.entry_of(entry.id) != nullptr &&
                         (checked || is_gone(result, entry.subject, target));
    if (!dropped && !(checked && found)) {
      findings.items.push_back(entry.stored);
    }
  }

  for (const Finding& finding : result.findings) {
    const Entry* old = entry_of(finding.id());
    const bool has_old = old != nullptr;
    if (const Row* row = row_of(result, finding.subject, finding.target)) {
      // An entry that still holds stays as it is, so that an update shows only what changed.
      findings.items.push_back(
          has_old && finding.standing == Standing::known
              ? old->stored
              : entry_json(finding, *row,
                           has_old ? old->stored.find("reason") : aside_.reason_for(finding.id())));
    }
  }

  const auto order = [](const Json& entry) {
    const Json& stored = member(entry, "case");
    return std::tie(member(entry, "subject").text, member(stored, "op").text,
                    member(stored, "type").text, member(entry, "id").text);
  };
  std::sort(findings.items.begin(), findings.items.end(),
            [&](const Json& a, const Json& b) { return order(a) < order(b); });
  Json file = Json::object()
                  .add("baseline", Json::count(format_version))
                  .add("findings", findings)
                  .add("functions", updated_records(result));
  if (!ranges_.items.empty()) {
    file.add("ranges", ranges_);
  }
  return file.dump(3) + "\n";
}

}  // namespace plumbline::engine
