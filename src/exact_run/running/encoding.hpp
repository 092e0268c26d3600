// The tool's side of the messages that it exchanges with an exact build.
#pragma once

#include <string_view>

#include "exact_run/running/query.hpp"

namespace plumbline::exact_run {

/// Decodes the table that an exact build sends after its greeting.
std::vector<Site> sites_in(const std::string& table);

/// For no cases yet. `place` is the function's place in the greeting.
exact_build::Request request_for(const Query& query, std::uint32_t place, bool assumes_unit);

/// Moves one report from `bytes` to `runs`, and its new sides of branches to `sides`. Returns
/// false, and changes nothing, if part of it has not come yet.
bool take_run(std::string_view& bytes, bool traced, std::vector<Run>& runs,
              std::vector<std::uint32_t>& sides);

}  // namespace plumbline::exact_run
