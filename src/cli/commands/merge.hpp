// Joining the results of shards, for `merge` and for --hosts.
#pragma once

#include "cli/shards.hpp"

namespace plumbline::cli {

/// For the joined result of the shards: a supplement with what they measured for its pictures.
Supplement picture_data_of(const std::vector<ResultFile>& shards, const check::Result& result);

/// Checks the shards, and reports their joined result. A baseline's cases are replayed on the
/// subjects in `arguments`, unless the shards have done that.
ExitStatus merge_shards(std::vector<ResultFile> shards, Arguments arguments);

}  // namespace plumbline::cli
