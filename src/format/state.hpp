// A result with nothing rounded or left out, as one shard hands it to `merge`. The form is private:
// shards of different versions are never joined.
#pragma once

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::format {

Json write_state(const check::Result& result);
Json write_finding_state(const check::Finding& finding);

/// A public result has these members too, so their names are fixed.
void add_build(Json& subject, const std::optional<check::Build>& build);
void add_device(Json& subject, const std::optional<check::Device>& device);

/// Empty members are left out. A public result has this form too.
Json write_cause(const check::Cause& cause);

/// Adds `op`, `type` and any `function` to `object`. A baseline has these members too.
Json write_target(const check::Target& target, Json object = Json::object());

/// These throw InputError.
check::Target read_target(const Json& object, const check::Catalog& catalog);
check::Result read_state(const Json& object, const check::Catalog& catalog);
check::Finding read_finding_state(const Json& object, const check::Catalog& catalog);

/// From the name of each reason to the row's cases that were skipped for it.
Json write_skips(const check::Row& row);

}  // namespace plumbline::format
