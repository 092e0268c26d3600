// Reads a baseline, and writes it again after a run.
#include <algorithm>
#include <cfloat>
#include <tuple>

#include "check/model/errors.hpp"
#include "engine/baseline/baseline.hpp"
#include "engine/baseline/missing.hpp"
#include "engine/baseline/regressions.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::Json;
using format::member;

constexpr std::uint64_t format_version = 1;

/// An entry that was found with one of these is replayed with it, or it would seem to be fixed.
constexpr auto entry_options = std::to_array<std::pair<std::string_view, bool Contract::*>>(
    {{"degenerate", &Contract::degenerate},
     {"as_given", &Contract::as_given},
     {"strict_expected", &Contract::strict_expected}});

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
      .add("rate", format::write_as_float(static_cast<Number>(finding.count) /
                                          static_cast<Number>(row.counts.cases())))
      .add("error",
           format::write_number(
               std::min<Number>(finding.worst.trial.verdict.error.absolute, DBL_MAX), Type::f64))
      .add("case", brief_case(finding.smallest))
      .add("worst", brief_case(finding.worst));
  add_fields(entry, *finding.target.op);
  for (const auto& [key, option] : entry_options) {
    if (row.contract.kind == ContractKind::stable && row.contract.*option) {
      entry.add(key, Json::flag(true));
    }
  }
  return entry;
}

/// Empty for an empty file.
std::optional<Json> read_whole(std::istream& input) {
  format::JsonStream stream(input);
  std::optional<Json> file = stream.next();
  if (!file) {
    return file;
  }

  const Json* version = file->find("baseline");
  if (version == nullptr || stream.next() || member(*file, "findings").kind != Json::Kind::array) {
    throw InputError("not a baseline; --update-baseline writes one");
  }
  if (format::read_number(*version, Type::i32) != format_version) {
    throw InputError("baseline format " + version->description() +
                     " is not known to this version of plumbline");
  }
  return file;
}

}  // namespace

Contract Baseline::Entry::replay_contract(Contract contract) const {
  for (const auto& [key, option] : entry_options) {
    const Json* value = stored.find(key);
    contract.*option = value != nullptr && value->text == "true";
  }
  return contract;
}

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
    : unreadable_(catalog) {
  format::with_error_prefix(name, [&] {
    const std::optional<Json> file = read_whole(input);
    if (!file) {
      return;
    }

    records_ = {*file, catalog, unreadable_};
    std::ranges::copy(format::items_at(*file, "ranges"), std::back_inserter(ranges_.items));
    std::size_t number = 0;
    for (const Json& object : member(*file, "findings").items) {
      format::with_error_prefix("finding " + std::to_string(++number), [&] {
        if (!unreadable_.keep_if_unreadable(object, UnreadableItems::List::findings)) {
          entries_.push_back(read_entry(object, catalog));
        }
      });
    }
  });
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
  unreadable_.add_kept(result, UnreadableItems::List::functions, functions);
  const auto order = [](const Json& function) {
    return std::tie(member(function, "subject").text, member(function, "op").text);
  };
  std::stable_sort(functions.items.begin(), functions.items.end(),
                   [&](const Json& a, const Json& b) { return order(a) < order(b); });
  return functions;
}

std::string Baseline::updated(const Result& result, const Baseline& earlier) const {
  Json findings = Json::array();
  unreadable_.add_kept(result, UnreadableItems::List::findings, findings);
  for (const Entry& entry : entries_) {
    const Target& target = entry.smallest.target;
    const bool found = std::ranges::count(result.findings, entry.id, &Finding::id) != 0;
    const bool checked = judged_row(result, entry.subject, target) != nullptr;
    const bool dropped = earlier.entry_of(entry.id) != nullptr &&
                         (checked || is_gone(result, entry.subject, target));
    if (!dropped && !(checked && found)) {
      findings.items.push_back(entry.stored);
    }
  }

  for (const Finding& finding : result.findings) {
    const Entry* old = entry_of(finding.id());
    const bool has_old = old != nullptr;
    if (const Row* row = judged_row(result, finding.subject, finding.target)) {
      // An entry that still holds stays as it is, so that an update shows only what changed.
      findings.items.push_back(has_old && finding.standing == Standing::known
                                   ? old->stored
                                   : entry_json(finding, *row,
                                                has_old ? old->stored.find("reason")
                                                        : unreadable_.reason_for(finding.id())));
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
