// From the subjects named on the command line to running ones.
#pragma once

#include <memory>
#include <vector>

#include "check/model/subject.hpp"
#include "cli/output.hpp"

namespace plumbline::cli {

/// What a replay needs to run a subject's process as this run does: the timeout, and if the tool
/// `built` the program, a word such as CXXFLAGS=-O3 for each variable of the build.
std::vector<std::string> process_settings(const Arguments& arguments, bool built);

std::chrono::duration<double> timeout_of(const Arguments& arguments);

/// Our own math if none is named. Throws InputError, with the nearest right name.
/// A subject that defines operations is refused.
std::vector<std::unique_ptr<check::Subject>> open_subjects(const Arguments& arguments);

/// The same, but the operations that they define are added to the arguments' catalog.
std::vector<std::unique_ptr<check::Subject>> open_defining_subjects(Arguments& arguments);

/// For checking the options before the subjects are open. Where a program may yet define
/// operations, it leaves out --op and --regime.
Arguments before_greetings(Arguments arguments);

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
