#include "equiv/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "equiv/report/grid_report.hpp"
#include "equiv/report/proof_json.hpp"
#include "format/members.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using format::Json;
using Notes = std::vector<std::string>;

std::string range_text(const FunctionSummary& summary, const SafeRange& range) {
  if (!range.finished) {
    return "the search did not finish, so no range is known.";
  }
  if (!range.limit) {
    return range.witness.empty() ? "it declined the inputs, so no range is known."
                                 : "no range is safe.";
  }
  return fmt::format("no wrong answer was found within [-M, M] for M = {}{}.",
                     size_text(*range.limit, summary.scale),
                     range.witness.empty() ? ", which is the whole range" : "");
}

void note_range(const FunctionSummary& summary, const SafeRange& range, Notes& notes) {
  notes.push_back((summary.proof ? "  By a search instead, " : summary.title() + ": ") +
                  range_text(summary, range));
  if (!range.witness.empty()) {
    notes.push_back(fmt::format("  It fails at {}: {}",
                                size_text(largest_coordinate(range.witness), summary.scale),
                                input_text(summary, range.witness)));
  }
  if (range.limit && range.scattered) {
    notes.emplace_back(
        "  Failures of that size are rare, so the true limit may be far lower. More --cases search "
        "harder.");
  }
  if (range.limit && range.answered < *range.limit) {
    notes.push_back("  It declined every input that went beyond " +
                    size_text(range.answered, summary.scale) + ".");
  }
}

bool is_proved(const FunctionSummary& summary) { return summary.proved_range().has_value(); }

bool assumes_order(const FunctionSummary& summary) {
  const auto says_so = [](const Json& proof) { return format::is_set(proof, "assumes_order"); };
  return summary.proof &&
         (says_so(*summary.proof) ||
          std::ranges::any_of(format::items_at(*summary.proof, "short_lists"), says_so));
}

void add_to_row(const FunctionSummary& summary, Json& row) {
  const bool fixed_point = summary.scale.fraction_bits != 0;
  if (fixed_point) {
    row.add("fraction_bits", Json::count(summary.scale.fraction_bits));
  }
  if (summary.scale.step != 1) {
    row.add("step", integer_json(summary.scale.step));
  }
  add_sets_to_row(summary, row);
  if (summary.proof) {
    const std::optional<Number> range = summary.proved_range();
    row.add("proved_range", integer_json(range));
    if (!range) {
      row.add("reason", format::member(*summary.proof, "reason"));
    } else if (fixed_point) {
      row.add("proved_range_world", {Json::Kind::number, world_text(*range, summary.scale)});
    }
    row.add("proof", *summary.proof);
  }
  if (summary.range) {
    const std::optional<Number>& limit = summary.range->limit;
    row.add("safe_range", integer_json(limit));
    if (summary.range->scattered) {
      row.add("scattered", Json::flag(true));
    }
    if (fixed_point) {
      row.add("safe_range_world",
              limit ? Json{Json::Kind::number, world_text(*limit, summary.scale)} : Json());
    }
  }
}

}  // namespace

Notes notes_on(const std::vector<FunctionSummary>& summaries) {
  Notes notes;
  if (summaries.empty()) {
    return notes;
  }

  const Scale& scale = summaries.front().scale;
  if (scale.fraction_bits != 0) {
    notes.push_back(fmt::format("Coordinates below are in world units, with {} fraction bits.",
                                scale.fraction_bits));
  }
  for (const FunctionSummary& summary : summaries) {
    if (summary.proof) {
      note_proof(summary, notes);
    }
    if (summary.range) {
      note_range(summary, *summary.range, notes);
    } else if (!summary.sets.empty()) {
      note_sets(summary, notes);
    }
  }

  if (scale.step != 1) {
    notes.push_back("This is only about multiples of " + world_text(scale.step, scale) + ".");
  }
  if (std::ranges::any_of(summaries, assumes_order)) {
    notes.emplace_back(
        "Each proof assumes that the code does not depend on the order in which arguments or "
        "operands are evaluated, as f(next(), next()) does. The proof follows clang's order, and "
        "your compiler may choose another. With CXX=clang++, no such assumption is needed.");
  }

  if (!summaries.front().sets.empty()) {
    notes.emplace_back("No input outside these sets was checked.");
  } else if (std::ranges::none_of(summaries, is_proved)) {
    notes.emplace_back(
        "These ranges come from a search, which can miss a rare fault. Declined cases are left "
        "out.");
  } else if (std::ranges::any_of(summaries,
                                 [](const FunctionSummary& x) { return x.range.has_value(); })) {
    notes.emplace_back("A range that comes from a search is no proof, and can miss a rare fault.");
  }
  return notes;
}

void add_to_json(const std::vector<FunctionSummary>& summaries, const Result& result, Json& json) {
  for (const FunctionSummary& summary : summaries) {
    for (std::size_t i = 0; i < result.rows.size(); ++i) {
      if (summary.is_about(result.rows[i])) {
        add_to_row(summary, format::slot(json, "results").items[i]);
      }
    }

    const bool fixed_point = summary.scale.fraction_bits != 0 && is_integer(summary.target.type);
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
      const Finding& finding = result.findings[i];
      if (fixed_point && summary.is_about(finding)) {
        format::slot(json, "findings")
            .items[i]
            .add("world",
                 world_json(input_json(summary.target, finding.smallest.trial.in), summary.scale));
      }
    }
  }

  // This takes the place of "A search is no proof", which comes first if any case was judged.
  if (Json& open = format::slot(json, "not_tested");
      result.total().judged() != 0 && std::ranges::all_of(summaries, is_proved)) {
    open.items.front() = Json::of(
        "A proof of a range is about overflow. That the answers are right was only tried on "
        "samples.");
  }
  for (Json& finding : format::slot(json, "findings").items) {
    if (format::text_at(finding, "check") == difference_check) {
      format::slot(finding, "fix") =
          Json::of("Make the two versions compute the same. The notes say what each gives.");
    }
  }
}

}  // namespace plumbline::equiv
