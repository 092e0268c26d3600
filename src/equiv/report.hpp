// What `equiv` adds to the notes, the findings and the JSON of a result.
#pragma once

#include "equiv/summary.hpp"

namespace plumbline::equiv {

/// Notes for the result: the sets that were covered, or the ranges that were found.
std::vector<std::string> notes_on(const std::vector<FunctionSummary>& summaries);

/// Adds the same to the rows of the result's JSON, and to its findings their input in world units.
void add_to_json(const std::vector<FunctionSummary>& summaries, const check::Result& result,
                 format::Json& json);

/// A finding for each function that is shown to differ from its other version, unless the oracle
/// has already found it wrong at that input.
std::vector<check::Loss> differences_in(const std::vector<FunctionSummary>& summaries);

/// Adds a note that quotes each line at which UBSan stopped a finding's case. UBSan does not see
/// unsigned wraps or narrowing casts, which show only as wrong answers.
void note_overflowing_lines(check::Result& result);

}  // namespace plumbline::equiv
