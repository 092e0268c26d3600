// The last steps of an audit. They need all its counts and none of its subjects, so `merge` takes
// them for a run in shards.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// Leaves one finding for a function that only follows another convention.
void fold_conventions(check::Result& result);

/// Rows by subject, then as in the catalog. Findings by their harm, the worst first.
void put_in_order(check::Result& result);

/// Both of the above, and notes on what was not tested.
check::Result settled(check::Result result);

}  // namespace plumbline::engine
