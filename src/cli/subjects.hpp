// From the subjects named on the command line to running ones.
#pragma once

#include <memory>
#include <vector>

#include "check/model/subject.hpp"
#include "cli/output.hpp"

namespace plumbline::cli {

std::chrono::duration<double> timeout_of(const Arguments& arguments);

/// Our own math if none is named. Throws InputError, with the nearest right name.
std::vector<std::unique_ptr<check::Subject>> open_subjects(const Arguments& arguments);

/// Where several libraries are compared, our math joins them on the operations that they have.
void add_ours_beside_libraries(std::vector<std::unique_ptr<check::Subject>>& opened,
                               const Arguments& arguments);

/// Each subject with the contract that it is held to.
std::vector<engine::Entrant> entrants_of(std::span<const std::unique_ptr<check::Subject>> opened,
                                         const Arguments& arguments);

/// Adds what the subjects say of themselves to the result, and delivers it.
ExitStatus conclude(check::Result result, std::span<const std::unique_ptr<check::Subject>> opened,
                    const Arguments& arguments, Supplement supplement = {});

}  // namespace plumbline::cli
