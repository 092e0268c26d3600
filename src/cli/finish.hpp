// The last steps of a command that has run subjects, which need those to be still open.
#pragma once

#include <memory>
#include <span>

#include "cli/output.hpp"

namespace plumbline::cli {

/// Adds the subjects' troubles, the findings' causes and the data for pictures, then calls
/// `report_result`.
ExitStatus finish_run(check::Result result, std::span<const std::unique_ptr<check::Subject>> opened,
                      const Arguments& arguments, Supplement supplement = {});

}  // namespace plumbline::cli
