// The last steps of an audit: folding conventions, sorting, and adding notes. They need the counts
// of the whole run but no subject, so for a run in shards it is `merge` that takes them.
#pragma once

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// Leaves one finding for a function that only follows another convention.
void fold_conventions(check::Result& result);

/// Sorts rows by subject and then as in the catalog, and findings by their harm, the worst first.
void put_in_order(check::Result& result);

/// Both of the above, and notes on what was not tested.
check::Result finalized(check::Result result);

}  // namespace plumbline::engine
