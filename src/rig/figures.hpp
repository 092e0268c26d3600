// An observation's figures, in words and in JSON.
#pragma once

#include "format/json.hpp"
#include "rig/observations.hpp"

namespace plumbline::rig {

/// Such as "1 vertex" and "2 vertices".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

/// What it counts, in the plural unless that is one.
std::string_view noun_of(const Observation& seen);

/// Such as: 31 vertices; sum 0.2 to 0.955; distance moved up to 0.835 units, 58% of the model's
/// size
std::string summary_of(const Observation& seen, double model_size);

/// Such as: distance moved 0.835 units, sum 0.2
std::string figures_text(const Check& check, const Affected& affected);

/// The members `got` and `units` of a finding, and `figures` of one of its places.
format::Json extremes_json(const Observation& seen);
format::Json units_json(const Check& check);
format::Json figures_json(const Check& check, const Affected& affected);

format::Json number_json(double x);

/// With the digits of a float, which is all that a model's numbers have.
format::Json float_json(double x);

}  // namespace plumbline::rig
