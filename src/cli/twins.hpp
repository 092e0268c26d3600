// Finding or building the exact twin of each subject that has operations of its own.
#pragma once

#include "check/model/subject.hpp"
#include "cli/arguments.hpp"
#include "exact_run/cmake_twin.hpp"
#include "exact_run/toolchain.hpp"

namespace plumbline::cli {

using TwinPointer = std::shared_ptr<exact_run::Twin>;

using exact_run::twin_suffix;

/// `plumbline --twin PROGRAM COMPILE_COMMANDS ARCHIVES [--explain]`, which `plumbline_add_audit`
/// runs after each link. It builds the program's twin, if the audit will need one.
ExitStatus build_twin(const std::vector<std::string>& words, const Arguments& arguments);

TwinPointer started_twin(const std::string& path, const Arguments& arguments);
TwinPointer built_and_started_twin(const exact_run::TwinRecipe& recipe, const Arguments& arguments);

/// The twin of --exact-from, whose operations it adds to the catalog. Null without that option.
TwinPointer open_exact_from(Arguments& arguments);

/// False for `equiv` on integers alone.
bool runs_floats(const Arguments& arguments);

/// Whether --op leaves in some function that the subject has made with `check`, and that has no
/// oracle yet.
bool needs_twin(const check::SubjectInfo& subject, const Arguments& arguments);

}  // namespace plumbline::cli
