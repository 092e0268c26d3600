// The operations that a C++ file defines with `check`, with its exact twin as their oracle.
#pragma once

#include "exact_run/twin.hpp"

namespace plumbline::exact_run {

/// A subject that then greets with the same definitions, or only binds their names, gets these
/// operations. Throws InputError.
void add_own_operations(check::Catalog& catalog, const std::shared_ptr<Twin>& twin);

/// Whether `check` made the operation, and it has no twin yet.
bool lacks_its_twin(const check::Operation& op);

}  // namespace plumbline::exact_run
