#include "equiv/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "equiv/functions.hpp"
#include "equiv/proof_json.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "format/records.hpp"

namespace plumbline::equiv {
namespace {

using namespace check;
using format::Json;
using Notes = std::vector<std::string>;

constexpr std::array<std::string_view, mark_count> mark_names{
    "checked",          "wrong",      "declined",       "compared", "differ", "only_integer_wrong",
    "only_float_wrong", "both_wrong", "conversion_only"};

std::string input_text(const Study& study, std::span<const Number> integers) {
  const Operation& op = *study.target.op;
  const Record in = input_of(op, {integers.begin(), integers.end()});
  return input_text(format::write_record(in, op.inputs, Type::i64), Type::i64, study.scale);
}

Record first_with(Mark mark, const Study& study, const Coverage& set) {
  return input_at(*study.target.op, set.values, set.marks[mark].first);
}

std::string title_of(const Study& study) { return study.subject + " " + name_of(study.target); }
std::string_view set_name(const Coverage& set) {
  return set_names()[static_cast<std::size_t>(set.name)];
}

std::uint64_t inputs_in(const Study& study, const Coverage& set) {
  return *size_of(set.values.size(), *study.target.op);
}

std::uint64_t total(const Study& study, Mark mark) {
  std::uint64_t sum = 0;
  for (const Coverage& set : study.sets) {
    sum += set.marks[mark].count;
  }
  return sum;
}

std::string values_text(const Coverage& set, const Scale& scale) {
  const std::vector<Number>& values = set.values;
  if (set.name == SetName::extremes || set.name == SetName::integer_extremes) {
    std::string text;
    for (const Number value : values) {
      text += (text.empty() ? "" : ", ") + world(value, scale);
    }
    return text;
  }

  const std::string spacing = world(values[1] - values[0], scale);
  return fmt::format("{} to {}{}", world(values.front(), scale), world(values.back(), scale),
                     spacing == "1" ? "" : " in steps of " + spacing);
}

void note_set(const Study& study, const Coverage& set, Notes& notes) {
  const std::uint64_t checked = set.marks[Mark::checked].count;
  std::string text =
      fmt::format("  {}, {}: {} {} inputs", set_name(set), values_text(set, study.scale),
                  checked == inputs_in(study, set) ? "all" : fmt::format("only {} of", checked),
                  inputs_in(study, set));
  for (const Mark mark : {Mark::declined, Mark::wrong}) {
    if (const std::uint64_t count = set.marks[mark].count; count != 0) {
      text += fmt::format(", {} {}", count, mark_names[static_cast<std::size_t>(mark)]);
    }
  }
  notes.push_back(text);

  if (set.marks[Mark::wrong].count != 0) {
    notes.push_back("    the first: " +
                    input_text(study, first_with(Mark::wrong, study, set).numbers));
  }
}

void note_example(const Study& study, Mark mark, std::string_view label, Notes& notes) {
  for (const Coverage& set : study.sets) {
    if (set.marks[mark].count != 0) {
      return notes.push_back(fmt::format("    {}: {}", label,
                                         input_text(study, first_with(mark, study, set).numbers)));
    }
  }
}

void note_comparison(const Study& study, Notes& notes) {
  const std::string whole(name_of(study.target.type));
  const std::string real(name_of(*study.against));
  notes.push_back(fmt::format(
      "  Against {1}, on {2} inputs that both hold exactly and both answered: {3} differ. Only {0} "
      "is wrong on {4}, only {1} on {5}, and both on {6}.",
      whole, real, total(study, Mark::compared), total(study, Mark::differ),
      total(study, Mark::only_integer_wrong), total(study, Mark::only_float_wrong),
      total(study, Mark::both_wrong)));
  note_example(study, Mark::only_integer_wrong, "only " + whole + " is wrong", notes);
  note_example(study, Mark::only_float_wrong, "only " + real + " is wrong", notes);

  if (std::any_of(study.sets.begin(), study.sets.end(),
                  [](const Coverage& set) { return needs_converting(set.name); })) {
    notes.push_back(
        fmt::format("  Conversion: in the last two sets, {} decisions differ only because the "
                    "input was rounded "
                    "to {}. Those are no fault of either version.",
                    total(study, Mark::conversion_only), real));
    note_example(study, Mark::conversion_only, "such as", notes);
  } else {
    notes.push_back(fmt::format("  Conversion: {} holds every {} exactly.", real, whole));
  }
}

void note_sets(const Study& study, Notes& notes) {
  notes.push_back(fmt::format("{}, on combinations of {} coordinates from each set:",
                              title_of(study), coordinates_of(*study.target.op)));
  for (const Coverage& set : study.sets) {
    note_set(study, set, notes);
  }
  if (study.against) {
    note_comparison(study, notes);
  }
}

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
  notes.push_back((study.proof ? "  By a search instead, " : title_of(study) + ": ") +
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

bool assumes_order(const Study& study) {
  const auto says_so = [](const Json& proof) { return format::is_set(proof, "assumes_order"); };
  return study.proof &&
         (says_so(*study.proof) ||
          std::ranges::any_of(format::items_at(*study.proof, "short_lists"), says_so));
}

Json integer_json(Number x) { return format::write_number(x, Type::i64); }

Json set_json(const Study& study, const Coverage& set) {
  Json object = Json::object();
  object.add("name", Json::of(set_name(set)))
      .add("values", format::array_of(set.values, integer_json))
      .add("inputs", Json::count(inputs_in(study, set)));
  for (const Mark mark : {Mark::checked, Mark::wrong, Mark::declined}) {
    object.add(mark_names[static_cast<std::size_t>(mark)], Json::count(set.marks[mark].count));
  }
  if (set.marks[Mark::wrong].count != 0) {
    object.add("first_wrong", format::write_record(first_with(Mark::wrong, study, set),
                                                   study.target.op->inputs, Type::i64));
  }
  return object;
}

Json comparison_json(const Study& study) {
  Json object = Json::object();
  object.add("type", Json::of(name_of(*study.against)));
  for (auto i = static_cast<std::size_t>(Mark::compared); i < mark_count; ++i) {
    object.add(mark_names[i], Json::count(total(study, static_cast<Mark>(i))));
  }
  return object;
}

void add_to_row(const Study& study, Json& row) {
  const bool fixed_point = study.scale.fraction_bits != 0;
  if (fixed_point) {
    row.add("fraction_bits", Json::count(study.scale.fraction_bits));
  }
  if (study.scale.step != 1) {
    row.add("step", integer_json(study.scale.step));
  }
  if (!study.sets.empty()) {
    row.add("sets",
            format::array_of(study.sets, [&](const auto& set) { return set_json(study, set); }));
  }
  if (study.against) {
    row.add("against", comparison_json(study));
  }
  if (study.proof) {
    const std::optional<Number> range = proved_range(study);
    row.add("proved_range", range ? integer_json(*range) : Json());
    if (!range) {
      row.add("reason", format::member(*study.proof, "reason"));
    } else if (fixed_point) {
      row.add("proved_range_world", {Json::Kind::number, world(*range, study.scale)});
    }
    row.add("proof", *study.proof);
  }
  if (study.range) {
    const std::optional<Number>& limit = study.range->limit;
    row.add("safe_range", limit ? integer_json(*limit) : Json());
    if (study.range->scattered) {
      row.add("scattered", Json::flag(true));
    }
    if (fixed_point) {
      row.add("safe_range_world",
              limit ? Json{Json::Kind::number, world(*limit, study.scale)} : Json());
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
    notes.push_back("This is only about multiples of " + world(scale.step, scale) + ".");
  }
  if (std::ranges::any_of(studies, assumes_order)) {
    notes.emplace_back(
        "Each proof assumes that the code does not depend on the order in which arguments or "
        "operands are evaluated, as f(next(), next()) does. The proof follows clang's order, and "
        "your compiler may choose another. With CXX=clang++, no such assumption is needed.");
  }
  const auto is_proved = [](const Study& study) { return proved_range(study).has_value(); };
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
      if (result.rows[i].subject == study.subject && result.rows[i].target == study.target) {
        add_to_row(study, format::slot(json, "results").items[i]);
      }
    }

    const bool fixed_point = study.scale.fraction_bits != 0 && is_integer(study.target.type);
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
      const Finding& finding = result.findings[i];
      if (fixed_point && finding.subject == study.subject && finding.target == study.target) {
        format::slot(json, "findings")
            .items[i]
            .add("world",
                 world_json(input_json(study.target, finding.smallest.trial.in), study.scale));
      }
    }
  }

  if (Json& open = format::slot(json, "not_tested");
      result.total().judged() != 0 &&
      std::ranges::all_of(studies, [](const Study& x) { return proved_range(x).has_value(); })) {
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
