// Writes the numbers that an issue measured, in words and in JSON.
#pragma once

#include "format/json.hpp"
#include "rig/checks/issues.hpp"

namespace plumbline::rig {

/// What it counts, in the plural unless that is one.
std::string_view noun_of(const Issue& issue);

/// Such as: 31 vertices; sum 0.2 to 0.955; distance moved up to 0.835 units, 58% of the model's
/// size
std::string summary_of(const Issue& issue, double model_size);

/// Such as: distance moved 0.835 units, sum 0.2
std::string metrics_text(const Check& check, const AffectedPlace& affected);

/// The members `got` and `units` of a finding, and `figures` of one of its places.
format::Json extremes_json(const Issue& issue);
format::Json units_json(const Check& check);
format::Json metrics_json(const Check& check, const AffectedPlace& affected);

format::Json number_json(double x);

/// With the digits of a float, which is all that a model's numbers have.
format::Json float_json(double x);

}  // namespace plumbline::rig
