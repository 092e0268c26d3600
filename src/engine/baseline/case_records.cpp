#include "engine/baseline/case_records.hpp"

#include <algorithm>
#include <cfloat>
#include <charconv>
#include <tuple>

#include "check/model/errors.hpp"
#include "format/members.hpp"
#include "format/numbers.hpp"
#include "format/result_parts.hpp"

namespace plumbline::engine {
namespace {

using namespace check;
using format::Json;

/// A set of cases is a bitmap with five cases to a letter, the first in the lowest bit. A number
/// after a letter says how often that stands in a row, so "a400" is 2,000 cases outside the set.
constexpr std::string_view bitmap_letters = "abcdefghijklmnopqrstuvwxyzABCDEF";
constexpr std::size_t cases_per_letter = 5;

constexpr auto mark_keys = std::to_array<std::pair<std::string_view, CaseMark>>(
    {{"failed", CaseMark::failed}, {"unanswered", CaseMark::unanswered}});

std::string bitmap_of(const std::vector<CaseMark>& marks, CaseMark wanted) {
  std::vector<std::size_t> groups((marks.size() + cases_per_letter - 1) / cases_per_letter);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    groups[i / cases_per_letter] |= marks[i] == wanted ? 1U << i % cases_per_letter : 0;
  }
  while (!groups.empty() && groups.back() == 0) {
    groups.pop_back();
  }

  std::string text;
  for (auto run = groups.begin(); run != groups.end();) {
    const auto end = std::find_if(run, groups.end(), [&](std::size_t g) { return g != *run; });
    text += bitmap_letters[*run];
    text += end - run > 1 ? std::to_string(end - run) : "";
    run = end;
  }
  return text;
}

/// False if the text is no bitmap of that many cases.
bool read_bitmap(std::string_view text, CaseMark mark, std::vector<CaseMark>& marks) {
  std::size_t place = 0;
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    const std::size_t group = bitmap_letters.find(*next);
    std::uint16_t repeats = 1;
    const auto [after, error] = std::from_chars(next + 1, end, repeats);
    next = after;
    if (group == std::string_view::npos || error == std::errc::result_out_of_range ||
        place + repeats * cases_per_letter >= marks.size() + cases_per_letter) {
      return false;
    }

    for (const std::size_t stop = place + repeats * cases_per_letter; place < stop; ++place) {
      if (place < marks.size() && (group >> place % cases_per_letter & 1U) != 0) {
        marks[place] = mark;
      }
    }
  }
  return true;
}

Json function_json(const CaseRecords::Function& function) {
  const CaseRecord& record = function.record;
  Json object = format::write_target(function.target,
                                     Json::object().add("subject", Json::of(function.subject)));
  add_fields(object, *function.target.op);
  if (record.seed) {
    object.add("seed", Json::of(std::to_string(*record.seed)));
  }
  object.add("cases", Json::count(record.marks.size()))
      .add("terms", Json::of(record.terms))
      .add("fingerprint", Json::of(std::to_string(record.fingerprint)))
      .add("outputs", Json::count(record.outputs))
      .add("replies", Json::of(record.replies));

  if (!record.arithmetic.empty()) {
    object.add("arithmetic", Json::of(record.arithmetic));
  }

  Json worst = Json::object();
  for (const auto& [key, error] : record.worst) {
    worst.add(key, format::write_number(std::min<Number>(error, DBL_MAX), Type::f64));
  }
  if (!worst.keys.empty()) {
    object.add("worst", std::move(worst));
  }
  for (const auto& [key, mark] : mark_keys) {
    if (const std::string bitmap = bitmap_of(record.marks, mark); !bitmap.empty()) {
      object.add(key, Json::of(bitmap));
    }
  }
  return object;
}

std::vector<CaseMark> read_marks(const Json& object) {
  if (format::count_at(object, "cases") > most_recorded) {
    throw InputError("cases: more than " + std::to_string(most_recorded));
  }
  std::vector<CaseMark> marks(format::count_at(object, "cases"), CaseMark::accepted);
  for (const auto& [key, mark] : mark_keys) {
    if (!read_bitmap(format::optional_text(object, key), mark, marks)) {
      throw InputError(std::string(key) + ": damaged; delete this function, and update the file");
    }
  }
  return marks;
}

CaseRecord read_case_record(const Json& object) {
  CaseRecord record;
  if (object.find("seed") != nullptr) {
    record.seed = format::count_at(object, "seed");
  }
  record.terms = format::text_at(object, "terms");
  record.fingerprint = format::count_at(object, "fingerprint");
  record.outputs = static_cast<std::uint32_t>(format::count_at(object, "outputs"));
  record.replies = format::text_at(object, "replies");
  record.arithmetic = format::optional_text(object, "arithmetic");
  record.marks = read_marks(object);
  if (const Json* worst = object.find("worst")) {
    for (const std::string& key : worst->keys) {
      record.worst[key] = format::read_number(format::member(*worst, key), Type::f64);
    }
  }
  return record;
}

auto sort_key(const CaseRecords::Function& function) {
  const Target& target = function.target;
  return std::tuple(std::string_view(function.subject), target.op->name,
                    std::string_view(target.function), target.type, !function.record.seed);
}

}  // namespace

std::string judging_terms(const Contract& contract) {
  const auto text = [](Number x) {
    return format::write_number(round_to(Type::f64, x), Type::f64).text;
  };
  const World world = contract.world();

  std::string terms = "v" + std::to_string(judging_version) + ", ";
  terms += contract_names()[static_cast<std::size_t>(contract.kind)];
  terms += world.is_full() ? "" : ", world " + text(world.min) + ":" + text(world.max);
  terms += contract.tolerance > 0 ? ", tolerance " + text(contract.tolerance) : "";
  if (contract.kind == ContractKind::stable) {
    terms += contract.degenerate ? ", degenerate" : "";
    terms += contract.strict_expected ? ", strict-expected" : "";
  }
  return terms;
}

bool is_same_contract(std::string_view terms, std::string_view other) {
  const auto after_version = [](std::string_view text) {
    return text.substr(std::min(text.find(','), text.size()));
  };
  return after_version(terms) == after_version(other);
}

bool has_older_rules(std::string_view terms) {
  int version = 0;
  if (terms.starts_with('v')) {
    std::from_chars(terms.data() + 1, terms.data() + terms.size(), version);
  }
  return version < judging_version;
}

CaseRecords::CaseRecords(const Json& baseline, const Catalog& catalog,
                         UnreadableItems& unreadable) {
  std::size_t number = 0;
  for (const Json& object : format::items_at(baseline, "functions")) {
    format::with_error_prefix("function " + std::to_string(++number), [&] {
      if (!unreadable.keep_if_unreadable(object, UnreadableItems::List::functions)) {
        put({format::text_at(object, "subject"), format::read_target(object, catalog),
             read_case_record(object)});
      }
    });
  }
}

const CaseRecord* CaseRecords::find(const std::string& subject, const Target& target,
                                    bool drawn) const {
  const auto found = std::ranges::find_if(functions_, [&](const Function& f) {
    return f.target == target && f.subject == subject && f.record.seed.has_value() == drawn;
  });
  return found == functions_.end() ? nullptr : &found->record;
}

const CaseRecord* CaseRecords::of(const Row& row) const {
  return find(row.subject, row.target, !is_of_stored_cases(row));
}

void CaseRecords::put(Function function) {
  const auto place = std::partition_point(functions_.begin(), functions_.end(), [&](const auto& f) {
    return sort_key(f) < sort_key(function);
  });
  if (place != functions_.end() && sort_key(*place) == sort_key(function)) {
    *place = std::move(function);
  } else {
    functions_.insert(place, std::move(function));
  }
}

void CaseRecords::erase(const std::string& subject, const Target& target) {
  std::erase_if(functions_,
                [&](const Function& f) { return f.target == target && f.subject == subject; });
}

Json CaseRecords::json() const { return format::array_of(functions_, function_json); }

}  // namespace plumbline::engine
