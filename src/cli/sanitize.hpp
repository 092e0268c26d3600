// From the subjects named on the command line to clang's builds of them, for `fuzz` and --sanitize.
#pragma once

#include <memory>
#include <span>

#include "cli/arguments.hpp"
#include "fuzz/campaign/sanitized.hpp"

namespace plumbline::cli {

/// Throws InputError for a subject that we do not compile, before anything starts.
void check_sanitizable(const Arguments& arguments);

/// One for each subject that `open_subjects` gave.
std::vector<std::unique_ptr<fuzz::Sanitized>> sanitized_builds(
    std::span<const std::unique_ptr<check::Subject>> opened, const Arguments& arguments);

}  // namespace plumbline::cli
