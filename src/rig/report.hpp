// An inspection in the forms that people and programs read.
#pragma once

#include "check/judge/result.hpp"
#include "format/json.hpp"
#include "rig/inspect.hpp"

namespace plumbline::rig {

/// The model's figures, then each stage with its faults and remarks.
std::string stage_report(const Model& model, const Inspection& inspection);

/// Such as: The model has 1 fault and 2 remarks.
std::string verdict_of(const Inspection& inspection);

/// Adds `rig` and `remarks` to a JSON result, and the model's faults to its `findings`.
void add_to_result(const Model& model, const Inspection& inspection, format::Json& result);

/// JSON Lines: a case for each fault and remark that has a vertex, and for each subject's finding.
std::string saved_cases(const Model& model, const Inspection& inspection,
                        const check::Result& result);

}  // namespace plumbline::rig
