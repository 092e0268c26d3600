// Writes an inspection for the terminal, for the JSON result and as a file of cases.
#pragma once

#include "check/judge/result.hpp"
#include "format/json.hpp"
#include "rig/inspect.hpp"

namespace plumbline::rig {

/// The model's counts, then each stage with its faults and remarks. If `verbose`, each of those
/// has a line for every place that it lists.
std::string stage_report(const Model& model, const Inspection& inspection, bool verbose = false);

/// What the inspection did not follow, and what its lists leave out.
std::vector<std::string> notes_on(const Model& model, const Inspection& inspection);

/// Such as: The model has 1 fault and 2 remarks.
std::string verdict_of(const Inspection& inspection);

/// Adds `rig` and `remarks` to a JSON result, and the model's faults to its `findings`. Previews
/// of a large mesh take seconds, and only a result that is stored or drawn needs them.
void add_to_result(const Model& model, const Inspection& inspection, bool with_previews,
                   format::Json& result);

/// JSON Lines: a case for each fault and remark that has a vertex, and for each subject's finding.
std::string saved_cases(const Model& model, const Inspection& inspection,
                        const check::Result& result);

}  // namespace plumbline::rig
