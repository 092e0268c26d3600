// The C++ file that binds the scanned functions, as a user would have written it.
#pragma once

#include "scan/flags.hpp"
#include "scan/roles.hpp"
#include "scan/wiring.hpp"

namespace plumbline::scan {

/// `op` is a name for the operation. `by_columns` is how the library stores its matrices.
std::string check_of(const Function& function, const std::string& op,
                     const std::vector<GuessedRole>& roles, bool by_columns);

/// `label` tells it from other functions of the same operation.
std::string bind_of(const Function& function, const std::string& label, const Wiring& wiring);

/// The whole file, to be stored in `folder`.
std::string binding_file(const std::string& subject, const Words& entries, const Build& build,
                         const std::filesystem::path& folder);

}  // namespace plumbline::scan
