// From the subjects named on the command line to running ones.
#pragma once

#include <memory>
#include <vector>

#include "check/subject.hpp"
#include "cli/commands.hpp"

namespace plumbline::cli {

/// Our own math if none is named. Throws InputError, with the nearest right name.
std::vector<std::unique_ptr<check::Subject>> open_subjects(const Arguments& arguments);

}  // namespace plumbline::cli
