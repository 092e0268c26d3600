// Writes the C++ file that binds the scanned functions, as a user would have written it.
#pragma once

#include "scan/probing/roles.hpp"
#include "scan/reading/flags.hpp"
#include "scan/recognition/mapping.hpp"

namespace plumbline::scan {

/// The `check` of a function that is its own oracle. `op` names the operation, and `by_columns` is
/// how the library stores its matrices.
std::string check_of(const Function& function, const std::string& op,
                     const std::vector<GuessedRole>& roles, bool by_columns);

/// The `bind` of a function that is a built-in operation. `label` tells it from other functions of
/// the same operation.
std::string bind_of(const Function& function, const std::string& label, const Mapping& mapping);

/// The whole file, to be stored in `folder`.
std::string binding_file(const std::string& subject, const Words& entries, const Build& build,
                         const std::filesystem::path& folder);

}  // namespace plumbline::scan
