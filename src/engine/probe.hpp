// Further questions to a subject that has findings. The answers go into the JSON result, where a
// report can draw them without the subject. They change no count and no verdict.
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
void add_probes(std::span<const std::unique_ptr<check::Subject>> subjects,
                const check::Result& result, Cores& cores, format::Json& json);

/// The same members for a joined result, taken from the JSON results of its shards.
void copy_probes(std::span<const format::Json* const> shards, const check::Result& result,
                 format::Json& json);

}  // namespace plumbline::engine
