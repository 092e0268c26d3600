// The posed model, small enough for a JSON result, with the vertices of an observation marked and
// the damage that it does.
#pragma once

#include "format/json.hpp"
#include "rig/observations.hpp"

namespace plumbline::rig {

/// The member `mesh`. The observation must have a vertex.
format::Json sketch_json(const Model& model, const Observation& seen);

}  // namespace plumbline::rig
