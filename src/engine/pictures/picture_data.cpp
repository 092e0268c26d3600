#include "engine/pictures/picture_data.hpp"

#include <algorithm>

#include "engine/pictures/measurements.hpp"
#include "format/cases.hpp"
#include "format/members.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using namespace format;

bool is_of(const Finding& finding, const Row& row) {
  return finding.subject == row.subject && finding.target == row.target;
}

/// A regression is left out: in a sharded run its case is chosen by `merge`, which has no subject.
bool is_about_a_field(const Finding& finding) {
  return finding.convention.empty() && finding.regression.empty() && !finding.replay.empty() &&
         finding.fault().field &&
         finding.smallest.trial.in.numbers.size() <= most_measured_numbers &&
         all_finite(finding.smallest.trial.in.numbers);
}

bool is_inaccuracy(const Finding& finding) {
  return finding.fault().fault_class == FaultClass::inaccurate;
}

std::string_view key_for(const Finding& finding) {
  return is_inaccuracy(finding) ? "sample" : "neighbours";
}

/// The places in the result of the row's findings that are to be measured.
std::vector<std::size_t> findings_to_measure(const Result& result, const Row& row) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < result.findings.size(); ++i) {
    const Finding& finding = result.findings[i];
    if (is_of(finding, row) && finding.smallest.trial.reply.status != Reply::Status::answered) {
      return {};
    }
    if (is_of(finding, row) && is_about_a_field(finding)) {
      places.push_back(i);
    }
  }
  return places;
}

void add_if_any(Json& object, std::string_view key, Json value) {
  if (!value.items.empty() && object.find(key) == nullptr) {
    object.add(key, std::move(value));
  }
}

bool has_inaccuracy(const Result& result, const std::vector<std::size_t>& places) {
  return std::ranges::any_of(places,
                             [&](std::size_t i) { return is_inaccuracy(result.findings[i]); });
}

void measure_function(Subject& subject, const Result& result, const Row& row, Json& row_json,
                      Json& findings_json) {
  const std::vector<std::size_t> places = findings_to_measure(result, row);
  for (const std::size_t i : places) {
    const Finding& finding = result.findings[i];
    Json& json = findings_json.items[i];
    if (json.find(key_for(finding)) == nullptr) {
      add_if_any(json, key_for(finding),
                 is_inaccuracy(finding)
                     ? sample_json(row, finding.smallest.trial, subject.info().is_external)
                     : neighbours_json(subject, row, finding));
    }
  }
  if (has_inaccuracy(result, places) && row_json.find("samples") == nullptr) {
    add_if_any(row_json, "samples", samples_json(subject, row, result.seed));
  }
}

void copy_member(const Json& from, std::string_view key, Json& to) {
  if (const Json* value = from.find(key)) {
    add_if_any(to, key, *value);
  }
}

bool same_texts(const Json& a, const Json& b, std::initializer_list<std::string_view> keys) {
  return std::ranges::all_of(
      keys, [&](std::string_view key) { return optional_text(a, key) == optional_text(b, key); });
}

/// Each shard has shrunk an example of its own, and the joined finding has kept one of them.
void copy_measurement(const Json& shard, const Finding& finding, Json& json) {
  for (const Json& other : items_at(shard, "findings")) {
    if (same_texts(other, json, {"id"}) &&
        read_input(member(member(other, "case"), "in"), *finding.target.op, finding.target.type)
                .numbers == finding.smallest.trial.in.numbers) {
      copy_member(other, key_for(finding), json);
    }
  }
}

}  // namespace

void add_picture_data(std::span<const std::unique_ptr<Subject>> subjects, const Result& result,
                      Cores& cores, Json& json) {
  Json& findings = slot(json, "findings");
  Json& rows = slot(json, "results");
  cores.each(result.rows.size(), [&](std::uint64_t i) {
    for (const auto& subject : subjects) {
      const Row& row = result.rows[i];
      try {
        if (subject->info().name == row.subject && subject->offers(row.target)) {
          measure_function(*subject, result, row, rows.items[i], findings);
        }
      } catch (const SubjectDied&) {
        // More calls would cost more timeouts, for the sake of a picture.
      }
    }
  });
}

void copy_picture_data(std::span<const Json* const> shards, const Result& result, Json& json) {
  for (std::size_t r = 0; r < result.rows.size(); ++r) {
    const std::vector<std::size_t> places = findings_to_measure(result, result.rows[r]);
    Json& row = slot(json, "results").items[r];
    for (const Json* shard : places.empty() ? shards.first(0) : shards) {
      for (const std::size_t i : places) {
        copy_measurement(*shard, result.findings[i], slot(json, "findings").items[i]);
      }
      for (const Json& other : items_at(*shard, "results")) {
        if (same_texts(other, row, {"subject", "op", "function", "type"}) &&
            has_inaccuracy(result, places)) {
          copy_member(other, "samples", row);
        }
      }
    }
  }
}

}  // namespace plumbline::engine
