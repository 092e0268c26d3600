// A result as JSON with nothing rounded or left out, to hand it to another process: from a shard to
// `merge`, or from a fuzzing job to its campaign. The form is private, since shards of different
// versions are never joined.
//
// Right answers are not stored, and reading asks the oracle again. The exception is an operation
// that a subject defines, whose oracle is the subject's code.
#pragma once

#include "check/judge/result.hpp"
#include "format/json.hpp"
#include "format/result_parts.hpp"

namespace plumbline::format {

Json serialize_result(const check::Result& result);
Json serialize_finding(const check::Finding& finding);

/// These throw InputError.
check::Result deserialize_result(const Json& object, const check::Catalog& catalog);
check::Finding deserialize_finding(const Json& object, const check::Catalog& catalog);

}  // namespace plumbline::format
