// Reading subjects' source code for proofs, and for the oracle of their own integer functions.
#pragma once

#include "cli/arguments.hpp"
#include "equiv/equiv.hpp"

namespace plumbline::cli {

/// Adds the subject's own integer operations that have no oracle yet to the catalog, each with the
/// one that `source` gives it. False if there are none. Throws RunError if it cannot be read.
bool add_integer_oracles(const check::SubjectInfo& subject, const std::string& source,
                         Arguments& arguments);

/// For each subject, by its name.
std::map<std::string, equiv::Source> sources_of(
    std::span<const std::unique_ptr<check::Subject>> opened, const Arguments& arguments);

}  // namespace plumbline::cli
