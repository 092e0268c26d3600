// What `merge` needs of the equiv command.
#pragma once

#include "cli/shards.hpp"

namespace plumbline::cli {

/// Reports the joined result of the shards of `equiv`, with what they covered and found.
ExitStatus report_merged_equiv(const std::vector<ResultFile>& shards, check::Result joined,
                               const Arguments& arguments);

}  // namespace plumbline::cli
