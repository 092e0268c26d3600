// Gives the findings of own operations their causes, and with --explain all others too.
#pragma once

#include "check/model/subject.hpp"
#include "cli/output.hpp"

namespace plumbline::cli {

/// Throws InputError if --explain is given with a subject that has no C++ source to run exactly.
void check_explainable(const Arguments& arguments);

/// In a shard, also for the findings that `merge` will read. A subject whose exact build cannot be
/// made gets a note.
void add_causes(check::Result& result, std::span<const std::unique_ptr<check::Subject>> opened,
                const Arguments& arguments, Supplement& supplement);

}  // namespace plumbline::cli
