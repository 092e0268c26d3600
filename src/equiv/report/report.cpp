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

std::string range_text(const Study& study, const SafeRange& range) {
  if (!range.finished) {
    return "the search did not finish, so no range is known.";
  }
  if (!range.limit) {
    return range.witness.empty() ? "it declined the inputs, so no range is known."
                                 : "no range is safe.";
  }
  return fmt::format("no wrong answer was found within [-M, M] for M = {}{}.",
                     size_text(*range.limit, study.scale),
                     range.witness.empty() ? ", which is the whole range" : "");
}

void note_range(const Study& study, const SafeRange& range, Notes& notes) {
  notes.push_back((study.proof ? "  By a search instead, " : study.title() + ": ") +
                  range_text(study, range));
  if (!range.witness.empty()) {
    notes.push_back(fmt::format("  It fails at {}: {}",
                                size_text(largest_coordinate(range.witness), study.scale),
                                input_text(study, range.witness)));
  }
  if (range.limit && range.scattered) {
    notes.emplace_back(
        "  Failures of that size are rare, so the true limit may be far lower. More --cases search "
        "harder.");
  }
  if (range.limit && range.answered < *range.limit) {
    notes.push_back("  It declined every input that went beyond " +
                    size_text(range.answered, study.scale) + ".");
  }
}

bool is_proved(const Study& study) { return study.proved_range().has_value(); }

bool assumes_order(const Study& study) {
  const auto says_so = [](const Json& proof) { return format::is_set(proof, "assumes_order"); };
  return study.proof &&
         (says_so(*study.proof) ||
          std::ranges::any_of(format::items_at(*study.proof, "short_lists"), says_so));
}

void add_to_row(const Study& study, Json& row) {
  const bool fixed_point = study.scale.fraction_bits != 0;
  if (fixed_point) {
    row.add("fraction_bits", Json::count(study.scale.fraction_bits));
  }
  if (study.scale.step != 1) {
    row.add("step", integer_json(study.scale.step));
  }
  add_sets_to_row(study, row);
  if (study.proof) {
    const std::optional<Number> range = study.proved_range();
    row.add("proved_range", integer_json(range));
    if (!range) {
      row.add("reason", format::member(*study.proof, "reason"));
    } else if (fixed_point) {
      row.add("proved_range_world", {Json::Kind::number, world_text(*range, study.scale)});
    }
    row.add("proof", *study.proof);
  }
  if (study.range) {
    const std::optional<Number>& limit = study.range->limit;
    row.add("safe_range", integer_json(limit));
    if (study.range->scattered) {
      row.add("scattered", Json::flag(true));
    }
    if (fixed_point) {
      row.add("safe_range_world",
              limit ? Json{Json::Kind::number, world_text(*limit, study.scale)} : Json());
    }
  }
}

}  // namespace

Notes notes_on(const std::vector<Study>& studies) {
  Notes notes;
  if (studies.empty()) {
    return notes;
  }

  const Scale& scale = studies.front().scale;
  if (scale.fraction_bits != 0) {
    notes.push_back(fmt::format("Coordinates below are in world units, with {} fraction bits.",
                                scale.fraction_bits));
  }
  for (const Study& study : studies) {
    if (study.proof) {
      note_proof(study, notes);
    }
    if (study.range) {
      note_range(study, *study.range, notes);
    } else if (!study.sets.empty()) {
      note_sets(study, notes);
    }
  }

  if (scale.step != 1) {
    notes.push_back("This is only about multiples of " + world_text(scale.step, scale) + ".");
  }
  if (std::ranges::any_of(studies, assumes_order)) {
    notes.emplace_back(
        "Each proof assumes that the code does not depend on the order in which arguments or "
        "operands are evaluated, as f(next(), next()) does. The proof follows clang's order, and "
        "your compiler may choose another. With CXX=clang++, no such assumption is needed.");
  }

  if (!studies.front().sets.empty()) {
    notes.emplace_back("No input outside these sets was checked.");
  } else if (std::ranges::none_of(studies, is_proved)) {
    notes.emplace_back(
        "These ranges come from a search, which can miss a rare fault. Declined cases are left "
        "out.");
  } else if (std::ranges::any_of(studies, [](const Study& x) { return x.range.has_value(); })) {
    notes.emplace_back("A range that comes from a search is no proof, and can miss a rare fault.");
  }
  return notes;
}

void add_to_json(const std::vector<Study>& studies, const Result& result, Json& json) {
  for (const Study& study : studies) {
    for (std::size_t i = 0; i < result.rows.size(); ++i) {
      if (study.is_about(result.rows[i])) {
        add_to_row(study, format::slot(json, "results").items[i]);
      }
    }

    const bool fixed_point = study.scale.fraction_bits != 0 && is_integer(study.target.type);
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
      const Finding& finding = result.findings[i];
      if (fixed_point && study.is_about(finding)) {
        format::slot(json, "findings")
            .items[i]
            .add("world",
                 world_json(input_json(study.target, finding.smallest.trial.in), study.scale));
      }
    }
  }

  // This takes the place of "A search is no proof", which comes first if any case was judged.
  if (Json& open = format::slot(json, "not_tested");
      result.total().judged() != 0 && std::ranges::all_of(studies, is_proved)) {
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
