#include "equiv/known_ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/model/errors.hpp"
#include "equiv/report/world_units.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using namespace format;

constexpr std::string_view range_check = "range";

/// The options that decide what a range means. Ranges that differ in these are stored apart.
auto options_in(const Json& entry) {
  return std::tuple(text_at(entry, "by"), optional_number(entry, "fraction_bits"),
                    integer_at(entry, "step").value_or(1));
}

auto key_of(const Json& entry) {
  return std::tuple(text_at(entry, "subject"), text_at(entry, "op"),
                    optional_text(entry, "function"), text_at(entry, "type"), options_in(entry));
}

std::optional<Number> range_in(const Json& entry) { return integer_at(entry, "range"); }

bool has(const Json& entry, std::string_view key, const std::string& name) {
  return std::ranges::count(texts_at(entry, key), name) != 0;
}

Json entry_of(const FunctionSummary& summary) {
  const std::optional<Number> proved = summary.proved_range();
  const std::optional<Number> range = proved || !summary.range ? proved : summary.range->limit;

  Json entry = Json::object();
  entry.add("subject", Json::of(summary.subject)).add("op", Json::of(summary.target.op->name));
  if (!summary.target.function.empty()) {
    entry.add("function", Json::of(summary.target.function));
  }
  entry.add("type", Json::of(name_of(summary.target.type)))
      .add("by", Json::of(summary.proof ? "--prove" : "--find-range"));
  if (summary.scale != Scale()) {
    entry.add("fraction_bits", Json::count(summary.scale.fraction_bits))
        .add("step", integer_json(summary.scale.step));
  }
  entry.add("range", integer_json(range)).add("proved", Json::flag(proved.has_value()));
  if (!proved) {
    return entry;
  }

  Json same = Json::array(), differs = Json::array();
  for (const Json& compared : items_at(*summary.proof, "compared")) {
    if (compared.find("same") != nullptr) {
      (is_set(compared, "same") ? same : differs).items.push_back(member(compared, "with"));
    }
  }
  return entry.add("wrong_within", Json::flag(count_at(*summary.proof, "wrong_within") != 0))
      .add("same_as", same)
      .add("differs_from", differs);
}

/// What the function had in the baseline and has no more, or nothing.
std::string loss_in(const Json& before, const Json& now, const FunctionSummary& summary) {
  const std::optional<Number> old_range = range_in(before), range = range_in(now);
  const auto text = [&](std::optional<Number> size) {
    return size ? size_text(*size, summary.scale) : "none";
  };
  if (is_set(before, "proved") && !is_set(now, "proved")) {
    return fmt::format("has no proved range any more; the baseline has {}", text(old_range));
  }
  if (old_range && range.value_or(-1) < *old_range) {
    return fmt::format("has a smaller range: {}, by a {}, where the baseline has {}", text(range),
                       is_set(now, "proved") ? "proof" : "search", text(old_range));
  }

  // A float version is compared only with --against.
  for (const std::string& other : texts_at(before, "same_as")) {
    const auto is_it = [&](const Json& compared) { return text_at(compared, "with") == other; };
    const bool is_due =
        other == "reference" ||
        (summary.proof && std::ranges::any_of(items_at(*summary.proof, "compared"), is_it));
    if (is_due && !has(now, "same_as", other)) {
      return "is no longer proved to be the same as its " + other +
             (other == "reference" ? "" : " version");
    }
  }
  return "";
}

/// Whether a whole run like that of the summaries should have had the entry's function.
bool is_missing(const Json& entry, const std::vector<FunctionSummary>& summaries,
                const Result& result) {
  const auto is_its_subject = [&](const SubjectInfo& x) {
    return x.name == text_at(entry, "subject");
  };
  const auto is_its_summary = [&](const FunctionSummary& x) {
    return key_of(entry_of(x)) == key_of(entry);
  };
  return !summaries.empty() && options_in(entry_of(summaries.front())) == options_in(entry) &&
         text_at(entry, "type").starts_with('i') &&
         std::ranges::any_of(result.subjects, is_its_subject) &&
         std::ranges::none_of(summaries, is_its_summary);
}

void add_missing(const Json& entry, const Catalog& catalog, Result& result) {
  const std::string& op = text_at(entry, "op");
  if (std::ranges::count(catalog.names(), op) == 0) {
    result.troubles.push_back(
        fmt::format("The baseline has a range for {} {}, which is gone. If that is meant, use "
                    "--update-baseline.",
                    text_at(entry, "subject"), op));
    return;
  }
  const auto type = static_cast<Type>(look_up(text_at(entry, "type"), type_names(), "type"));
  result.losses.push_back({text_at(entry, "subject"),
                           {&catalog.find(op), type, optional_text(entry, "function")},
                           range_check,
                           "has a range in the baseline, and is no longer bound"});
}

/// A wrong answer beyond the range is expected. One within it passes only if the baseline has one.
void accept_expected(const Json& before, const Json& now, const FunctionSummary& summary,
                     Result& result) {
  const auto is_its = [&](const auto& x) { return summary.is_about(x); };
  for (Finding& finding : result.findings) {
    if (is_its(finding) && (is_set(before, "wrong_within") || !is_set(now, "wrong_within"))) {
      finding.standing = Standing::known;
    }
  }

  const auto is_known = [&](const std::string& other) {
    return has(before, "differs_from", other);
  };
  if (std::ranges::all_of(texts_at(now, "differs_from"), is_known)) {
    std::erase_if(result.losses, is_its);
  }
}

}  // namespace

KnownRanges::KnownRanges(std::span<const Json> entries) : entries_(entries.begin(), entries.end()) {
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    try {
      key_of(entries_[i]);
      range_in(entries_[i]);
      texts_at(entries_[i], "same_as");
      texts_at(entries_[i], "differs_from");
    } catch (const InputError& error) {
      throw InputError(fmt::format("range {}: {}", i + 1, error.what()));
    }
  }
}

void KnownRanges::compare(const std::vector<FunctionSummary>& summaries, bool whole_run,
                          const Catalog& catalog, Result& result) const {
  for (const FunctionSummary& summary : summaries) {
    const Json now = entry_of(summary);
    const auto before = std::ranges::find(entries_, key_of(now), [](auto& x) { return key_of(x); });

    if (before == entries_.end()) {
      result.notes.push_back("The baseline has no range for " + summary.title() +
                             " with these options.");
    } else if (std::string loss = loss_in(*before, now, summary); !loss.empty()) {
      result.losses.push_back({summary.subject, summary.target, range_check, std::move(loss)});
    } else {
      accept_expected(*before, now, summary, result);
      if (range_in(now) > range_in(*before)) {
        result.notes.push_back("The range of " + summary.title() +
                               " has grown. --update-baseline keeps that.");
      }
    }
  }

  for (const Json& entry : entries_) {
    if (whole_run && is_missing(entry, summaries, result)) {
      add_missing(entry, catalog, result);
    }
  }
}

Json KnownRanges::updated(const std::vector<FunctionSummary>& summaries, bool whole_run,
                          const Result& result) const {
  std::map<decltype(key_of(Json())), Json> sorted;
  for (const Json& entry : entries_) {
    if (!whole_run || !is_missing(entry, summaries, result)) {
      sorted[key_of(entry)] = entry;
    }
  }
  for (const FunctionSummary& summary : summaries) {
    const Json entry = entry_of(summary);
    sorted[key_of(entry)] = entry;
  }
  return array_of(sorted, [](const auto& each) { return each.second; });
}

}  // namespace plumbline::equiv
