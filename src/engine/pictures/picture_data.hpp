// The data behind the HTML report's charts. It is measured by further calls of a subject that has
// findings, and stored in the JSON result, so that a report can be drawn without the subject. It
// changes no count and no verdict.
#pragma once

#include <memory>
#include <span>

#include "check/judge/result.hpp"
#include "engine/cores.hpp"
#include "format/json.hpp"

namespace plumbline::engine {

/// Adds `neighbours` to each wrong decision, `sample` to each inaccurate number, and `samples` to
/// the row of the latter, where they are missing. `json` is `result` as written. They depend only
/// on the subject, the seed and the finding's case. A function that crashes or hangs gets none.
void add_picture_data(std::span<const std::unique_ptr<check::Subject>> subjects,
                      const check::Result& result, Cores& cores, format::Json& json);

/// The same members for a joined result, taken from the JSON results of its shards.
void copy_picture_data(std::span<const format::Json* const> shards, const check::Result& result,
                       format::Json& json);

}  // namespace plumbline::engine
