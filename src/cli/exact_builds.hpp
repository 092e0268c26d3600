// Finding or making the exact build of each subject that has operations of its own.
#pragma once

#include "check/model/subject.hpp"
#include "cli/arguments.hpp"
#include "exact_run/building/from_cmake.hpp"
#include "exact_run/building/from_sources.hpp"

namespace plumbline::cli {

using ExactBuildPointer = std::shared_ptr<exact_run::ExactBuild>;

using exact_run::exact_build_suffix;

/// `plumbline --exact-build PROGRAM COMPILE_COMMANDS ARCHIVES [--explain]`, which
/// `plumbline_add_audit` runs after each link. It makes the program's exact build, if the audit
/// will need one.
ExitStatus make_exact_build(const std::vector<std::string>& words, const Arguments& arguments);

ExactBuildPointer started_exact_build(const std::string& path, const Arguments& arguments);
ExactBuildPointer built_and_started_exact_build(const exact_run::BuildRecipe& recipe,
                                                const Arguments& arguments);

/// The exact build of --exact-from, whose operations it adds to the catalog. Null without that
/// option.
ExactBuildPointer open_exact_from(Arguments& arguments);

/// False for `equiv` on integers alone.
bool runs_floats(const Arguments& arguments);

/// Whether --op leaves in some function that the subject has made with `check`, and that has no
/// oracle yet.
bool needs_exact_build(const check::SubjectInfo& subject, const Arguments& arguments);

}  // namespace plumbline::cli
