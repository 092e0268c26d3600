// A simplified copy of the posed model, small enough for a JSON result. It has the vertices of an
// issue and the damage that the issue does, and the HTML report draws it.
#pragma once

#include "format/json.hpp"
#include "rig/checks/issues.hpp"

namespace plumbline::rig {

/// The member `mesh`. The issue must have a vertex.
format::Json preview_json(const Model& model, const Issue& issue);

}  // namespace plumbline::rig
