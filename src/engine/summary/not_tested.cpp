#include "engine/summary/not_tested.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "engine/baseline/case_records.hpp"
#include "engine/summary/row_notes.hpp"

namespace plumbline::engine {
namespace {

using namespace check;

void note_subject(const SubjectInfo& subject, const std::vector<Row>& rows,
                  std::vector<std::string>& notes) {
  std::map<Skip, std::uint64_t> skips;
  const Contract* stable = nullptr;
  bool has_built_in = false;
  for (const Row& row : rows) {
    if (row.subject == subject.name) {
      stable = row.contract.kind == ContractKind::stable ? &row.contract : stable;
      has_built_in = has_built_in || !row.target.op->defined_as;
      for (const auto& [reason, count] : row.skips) {
        skips[reason] += count;
      }
    }
  }

  if (!skips.empty()) {
    notes.push_back("Skipped for " + subject.name + ": " + skips_text(skips) + ".");
  }
  if (subject.device) {
    notes.push_back(subject.name + " ran on one device, and others round differently.");
  }
  if (stable != nullptr) {
    notes.push_back(
        subject.name + " was not tested on input outside its world, or on a NaN." +
        (has_built_in ? " --contract exact tests those." : "") +
        (stable->degenerate ? "" : " --degenerate tests input such as a zero direction."));
  }
}

/// Such as "a, b, c and 9 more".
std::string some_of(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t named = names.size() <= most + 1 ? names.size() : most;
  const std::vector<std::string_view> first(names.data(), names.data() + named);
  return check::join(first, ", ") +
         (named == names.size() ? "" : " and " + std::to_string(names.size() - named) + " more");
}

std::string term_text(Number x) {
  std::ostringstream text;
  text << x;
  return text.str();
}

/// Notes a tolerance or a chosen world, with which a function may pass that would fail by default.
void note_lenient_terms(const std::vector<Row>& rows, std::vector<std::string>& lines) {
  std::map<std::string, std::vector<std::string>> functions_by_term;
  for (const Row& row : rows) {
    if (const Number tolerance = row.contract.tolerance; tolerance > 0) {
      functions_by_term["Any error within the tolerance " + term_text(tolerance) + " was accepted"]
          .push_back(function_of(row));
    }

    // A merged shard has a chosen world even if it is the usual one.
    Contract usual;
    usual.kind = row.contract.kind;
    const World world = row.contract.world();
    if (!world.is_full() && (world.min != usual.world().min || world.max != usual.world().max)) {
      functions_by_term["Sizes outside the world " + term_text(world.min) + ":" +
                        term_text(world.max) + " were not tested"]
          .push_back(function_of(row));
    }
  }
  for (const auto& [term, functions] : functions_by_term) {
    lines.push_back(term + (functions.size() == rows.size() ? "" : " in " + some_of(functions, 3)) +
                    ".");
  }
}

void note_narrowing(const Result& result, std::vector<std::string>& lines) {
  note_lenient_terms(result.rows, lines);
  if (!result.filters.empty()) {
    lines.push_back("Nothing was run but what these options choose: " + some_of(result.filters, 6) +
                    ".");
  }
  if (!result.rows.empty() && std::ranges::all_of(result.rows, is_of_stored_cases)) {
    lines.emplace_back("Only the cases in your file were run.");
  }
  if (const std::uint64_t undecided = result.total()[Outcome::undecided]; undecided != 0) {
    lines.push_back("The oracle could not decide " + cases_text(undecided) + ".");
  }
}

/// The operations that the subject does not bind, and its functions that got no verdict at all.
void note_unchecked_functions(const SubjectInfo& subject, const Result& result,
                              std::vector<std::string>& lines) {
  std::set<const Operation*> seen;
  std::vector<std::string> unjudged;
  for (const Row& row : result.rows) {
    if (row.subject == subject.name) {
      seen.insert(row.target.op);
      if (row.counts.judged() == 0) {
        unjudged.push_back(name_of(row.target));
      }
    }
  }
  if (!unjudged.empty()) {
    lines.push_back("No case got a verdict in " + subject.name + " " + some_of(unjudged, 3) + ".");
  }

  // Someone who checks only functions of their own has not left the catalog out by mistake. Our
  // math binds all of it, though beside libraries it runs only what they do.
  const auto is_own = [](const Operation* op) { return op->defined_as != nullptr; };
  if ((!seen.empty() && std::ranges::all_of(seen, is_own)) || subject.name == "plumbline") {
    return;
  }
  std::vector<std::string> unbound;
  for (const Target& target : result.chosen) {
    if (!is_own(target.op) && seen.insert(target.op).second) {
      unbound.emplace_back(target.op->name);
    }
  }
  if (!unbound.empty()) {
    lines.push_back(subject.name + " has no function for " + some_of(unbound, 3) + ".");
  }
}

}  // namespace

void note_subject_and_rows(const SubjectInfo& subject, const std::vector<Row>& rows,
                           std::vector<std::string>& notes) {
  for (const Row& row : rows) {
    if (row.subject == subject.name) {
      note_row(subject, row, notes);
    }
  }
  note_subject(subject, rows, notes);
}

std::vector<std::string> not_tested(const Result& result) {
  std::vector<std::string> lines;
  if (result.total().judged() != 0) {
    lines.emplace_back("A search is no proof: input that was not tried may still fail.");
  }
  note_narrowing(result, lines);
  for (const SubjectInfo& subject : result.subjects) {
    note_unchecked_functions(subject, result, lines);
    note_subject(subject, result.rows, lines);
  }
  for (const Row& row : result.rows) {
    const auto subject = std::ranges::find(result.subjects, row.subject, &SubjectInfo::name);
    note_gaps(subject == result.subjects.end() ? SubjectInfo() : *subject, row, lines);
  }
  return lines;
}

}  // namespace plumbline::engine
