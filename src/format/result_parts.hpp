// The JSON members that the public result, baselines and serialized results have in common. Users'
// files hold them, so their names are fixed.
#pragma once

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::format {

/// Adds `op`, `type` and any `function` and `conventions` to `object`.
Json write_target(const check::Target& target, Json object = Json::object());

/// Throws InputError.
check::Target read_target(const Json& object, const check::Catalog& catalog);

void add_build(Json& subject, const std::optional<check::Build>& build);
void add_device(Json& subject, const std::optional<check::Device>& device);

/// Empty members are left out.
Json write_cause(const check::Cause& cause);

/// From the name of each reason to the row's cases that were skipped for it.
Json write_skips(const check::Row& row);

}  // namespace plumbline::format
