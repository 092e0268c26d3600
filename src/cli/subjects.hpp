// From the subjects named on the command line to running ones.
//
// A subject's greeting may define operations, which are then added to the command's catalog. So
// options that name operations can be checked only once the subjects are open.
#pragma once

#include <memory>
#include <vector>

#include "check/model/subject.hpp"
#include "cli/arguments.hpp"

namespace plumbline::cli {

/// What a replay needs to run a subject's process as this run does: the timeout, and if the tool
/// `built` the program, a word such as CXXFLAGS=-O3 for each variable of the build.
std::vector<std::string> process_settings(const Arguments& arguments, bool built);

/// Our own math if none is named. Throws InputError, with the nearest right name.
/// The operations that they define are added to the arguments' catalog.
std::vector<std::unique_ptr<check::Subject>> open_subjects(Arguments& arguments);

/// Whether some subject may define operations, so that their names are known only once it is open.
bool may_define(const Arguments& arguments);

/// The arguments that can be checked before the subjects are open: all but --op and --regime, if
/// a subject may define operations.
Arguments before_opening(Arguments arguments);

/// The operations and types that the options leave in, in the order of the catalog. If subjects
/// are named, they are opened, and only what they offer is listed.
struct Listing {
  std::vector<std::unique_ptr<check::Subject>> subjects;
  std::vector<check::Target> targets;
};
Listing listing_of(Arguments& arguments);

/// Where several libraries are compared, our math joins them on the operations that they have.
void add_ours_beside_libraries(std::vector<std::unique_ptr<check::Subject>>& opened,
                               const Arguments& arguments);

/// Each subject with the contract that it is held to.
std::vector<engine::TestedSubject> with_contracts(
    std::span<const std::unique_ptr<check::Subject>> opened, const Arguments& arguments);

/// Throws InputError if the contract is `exact`, and the target is the subject's own float
/// function.
void require_guarantees(const engine::TestedSubject& tested, const check::Target& target);

}  // namespace plumbline::cli
