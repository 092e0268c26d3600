#include "cli/exact_builds.hpp"

#include <filesystem>

#include "check/model/errors.hpp"
#include "exact_run/own_operations.hpp"
#include "format/files.hpp"
#include "os/interrupt.hpp"
#include "os/shell.hpp"
#include "subjects/process/in_child.hpp"

namespace plumbline::cli {

ExitStatus make_exact_build(const std::vector<std::string>& words, const Arguments& arguments) {
  if (words.size() < 3) {
    throw check::InputError("--exact-build is for plumbline_add_audit alone");
  }
  const exact_run::CMakeBuild build{words[0], words[1], words[2]};
  std::filesystem::remove(build.program + std::string(exact_build_suffix));

  const auto has_own_operations = [&] {
    try {
      const subjects::InChild subject({{build.program}, timeout_of(arguments)}, {},
                                      arguments.catalog);
      return needs_exact_build(subject.info(), arguments);
    } catch (const std::runtime_error&) {
      // It may start only in the test's environment. If not, the test will say why.
      return false;
    }
  };
  if (words.back() == "--explain" || has_own_operations()) {
    exact_run::make_exact_build_of(build, os::interrupted);
  }
  return clean;
}

ExactBuildPointer started_exact_build(const std::string& path, const Arguments& arguments) {
  subjects::Program program{{path}, timeout_of(arguments)};
  program.stopped = os::interrupted;
  return std::make_shared<exact_run::ExactBuild>(std::move(program));
}

ExactBuildPointer built_and_started_exact_build(const exact_run::BuildRecipe& recipe,
                                                const Arguments& arguments) {
  return started_exact_build(exact_run::exact_build_from(recipe, os::interrupted), arguments);
}

ExactBuildPointer open_exact_from(Arguments& arguments) {
  if (!arguments.exact_from) {
    return nullptr;
  }
  if (!subjects::is_cpp_file(*arguments.exact_from)) {
    throw check::InputError("--exact-from: expected a C++ file that has PLUMBLINE_SUBJECT, found " +
                            check::quote(*arguments.exact_from));
  }

  format::open_file(*arguments.exact_from);
  ExactBuildPointer exact_build =
      built_and_started_exact_build(exact_run::recipe_for(*arguments.exact_from), arguments);
  exact_run::add_own_operations(arguments.catalog, exact_build);
  return exact_build;
}

bool runs_floats(const Arguments& arguments) {
  const auto is_float = [](const std::string& type) {
    return check::lower_case(type).starts_with('f');
  };
  return arguments.command != "equiv" || arguments.against ||
         std::ranges::any_of(arguments.types, is_float);
}

bool needs_exact_build(const check::SubjectInfo& subject, const Arguments& arguments) {
  return runs_floats(arguments) &&
         std::ranges::any_of(subject.targets, [&](const check::Target& target) {
           const auto names_it = [&](const std::string& glob) {
             const std::string name(target.op->name);
             return os::matches_glob(glob, name) ||
                    (arguments.against && os::matches_glob(glob + sdk::float_suffix, name));
           };
           return exact_run::lacks_its_exact_build(*target.op) &&
                  (arguments.ops.empty() || std::ranges::any_of(arguments.ops, names_it));
         });
}

}  // namespace plumbline::cli
