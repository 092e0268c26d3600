// What the functions of a baseline did and no longer do: be bound, answer, or give an output.
#pragma once

#include <span>

#include "engine/case_records.hpp"

namespace plumbline::engine {

/// A subject's name and one of its functions.
using Listed = std::pair<std::string, check::Target>;

/// Whether the run would have checked the function, and its subject does not offer it.
bool is_unbound(const check::Result& result, const std::string& subject,
                const check::Target& target);

/// `with_entries` are the functions that have known findings. `whole_run` is as in
/// Baseline::compare.
std::vector<check::Loss> losses_of(const check::Result& result, const CaseRecords& records,
                                   std::span<const Listed> with_entries, bool whole_run);

}  // namespace plumbline::engine
