// Lists the vertices, joints, nodes or keys of an issue in the JSON result.
#pragma once

#include "format/json.hpp"
#include "rig/inspect.hpp"

namespace plumbline::rig {

/// For all faults together, and for all remarks. A place takes about 300 bytes.
inline constexpr std::size_t most_listed_in_faults = 5000;
inline constexpr std::size_t most_listed_in_remarks = 2000;

/// How many places each issue of this severity may list. Short lists stay whole, and long
/// ones share the rest equally.
std::size_t listing_limit(const Inspection& inspection, Severity severity);

/// The member `where`.
format::Json place_json(const Model& model, const Place& place);

/// The member `affected`: the worst `limit`, with their metrics and what the file stores for them.
format::Json affected_json(const Model& model, const Inspection& inspection, const Issue& issue,
                           std::size_t limit);

}  // namespace plumbline::rig
