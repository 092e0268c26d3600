#include "cli/causes.hpp"

#include <algorithm>
#include <filesystem>

#include "check/model/errors.hpp"
#include "cli/exact_builds.hpp"
#include "engine/cores.hpp"
#include "exact_run/building/bundled_subjects.hpp"
#include "explain/cause.hpp"
#include "os/interrupt.hpp"
#include "report/result/replay.hpp"
#include "report/text.hpp"

namespace plumbline::cli {
namespace {

using namespace check;

bool has_cpp_source(const std::string& name) {
  const subjects::Library* library = subjects::find_library(name);
  return library != nullptr ? library->is_cpp()
                            : subjects::is_cpp_file(name) || lower_case(name) == "textbook";
}

std::string exact_build_beside_program(const Arguments& arguments) {
  return arguments.program.front() + std::string(exact_build_suffix);
}

std::vector<exact_run::BuildRecipe> recipes_for(const std::string& name) {
  if (const subjects::Library* library = subjects::find_library(name)) {
    return exact_run::recipes_of(*library, os::interrupted);
  }
  return {subjects::is_cpp_file(name) ? exact_run::recipe_for(name) : exact_run::textbook_recipe()};
}

/// `place` is the subject's among those on the command line. A library may have several builds.
std::vector<ExactBuildPointer> exact_builds_of(const Subject& subject, std::size_t place,
                                               const Arguments& arguments) {
  if (const auto open = arguments.exact_builds.find(subject.info().name);
      open != arguments.exact_builds.end()) {
    return {open->second};
  }
  if (place >= arguments.subjects.size()) {
    exact_run::check_exact_build_of(arguments.program.front());
    return {started_exact_build(exact_build_beside_program(arguments), arguments)};
  }

  std::vector<ExactBuildPointer> exact_builds;
  for (const exact_run::BuildRecipe& recipe : recipes_for(arguments.subjects[place])) {
    exact_builds.push_back(built_and_started_exact_build(recipe, arguments));
  }
  return exact_builds;
}

std::vector<Finding*> findings_of(Result& result, const Arguments& arguments,
                                  Supplement& supplement) {
  std::vector<Finding*> all;
  const auto add = [&](std::vector<Finding>& findings) {
    std::transform(findings.begin(), findings.end(), std::back_inserter(all),
                   [](Finding& finding) { return &finding; });
  };

  add(result.findings);
  if (arguments.shard && supplement.unfinalized != nullptr) {
    add(supplement.unfinalized->findings);
    for (CaseChanges& changes : supplement.unfinalized->changes) {
      add(changes.regressions);
    }
  }
  for (std::size_t i = 0; supplement.replays && i < supplement.replays->size(); ++i) {
    add((*supplement.replays)[i].findings);
  }
  return all;
}

/// A convention, or a wrong `out` in the user's file, is no fault of any line.
bool wants_cause(const Finding& finding, const Arguments& arguments) {
  return (arguments.explain || finding.target.op->code) && !finding.replay.empty() &&
         finding.fault().check != convention_check;
}

void explain_all(const std::vector<Finding*>& findings, Subject& subject,
                 const std::vector<ExactBuildPointer>& exact_builds, const Arguments& arguments) {
  // A shard has each finding twice: in its report, and in what it keeps for `merge`.
  std::map<std::array<std::string, 3>, std::vector<Finding*>> copies;
  for (Finding* finding : findings) {
    copies[{finding->id(), finding->smallest.origin, report::replay_command(*finding)}].push_back(
        finding);
  }
  const std::vector tasks(copies.begin(), copies.end());

  const Contract contract = contract_of(arguments, subject.info());
  engine::Cores(audit_options_of(arguments).jobs, os::interrupted)
      .each(tasks.size(), [&](std::uint64_t i) {
        const Finding& finding = *tasks[i].second.front();
        const Target& target = finding.target;
        const auto exact_build = std::ranges::find_if(
            exact_builds, [&](const ExactBuildPointer& t) { return t->offers(target); });
        const Cause cause =
            explain::cause_of(finding, Judge(subject, target, contract.for_type(target.type)),
                              exact_build == exact_builds.end() ? nullptr : exact_build->get());
        for (Finding* copy : tasks[i].second) {
          copy->cause = os::interrupted() ? std::nullopt : std::optional(cause);
        }
      });
}

}  // namespace

void check_explainable(const Arguments& arguments) {
  if (!arguments.explain || arguments.exact_from) {
    return;
  }

  const auto refuse = [](const std::string& name) {
    throw InputError("--explain needs C++ source that it can run exactly, and has none for " +
                     quote(name) + "; name the file with --exact-from FILE.cpp");
  };
  for (const std::string& name : arguments.subjects) {
    if (!has_cpp_source(name)) {
      refuse(name);
    }
  }
  if (arguments.program.empty() ? arguments.subjects.empty()
                                : !std::filesystem::exists(exact_build_beside_program(arguments))) {
    refuse(arguments.program.empty() ? "plumbline" : arguments.program.front());
  }
}

void add_causes(Result& result, std::span<const std::unique_ptr<Subject>> opened,
                const Arguments& arguments, Supplement& supplement) {
  const std::vector<Finding*> findings = findings_of(result, arguments, supplement);

  // Our math may have been put first, beside several libraries.
  const std::size_t named = arguments.subjects.size() + (arguments.program.empty() ? 0 : 1);
  opened = opened.last(std::min(opened.size(), std::max<std::size_t>(named, 1)));

  for (std::size_t place = 0; place < opened.size() && !os::interrupted(); ++place) {
    Subject& subject = *opened[place];
    std::vector<Finding*> own;
    std::copy_if(findings.begin(), findings.end(), std::back_inserter(own), [&](const Finding* f) {
      return f->subject == subject.info().name && wants_cause(*f, arguments);
    });

    const auto is_of_floats = [](const Finding* f) { return !is_integer(f->target.type); };
    try {
      explain_all(own, subject,
                  std::ranges::any_of(own, is_of_floats)
                      ? exact_builds_of(subject, place, arguments)
                      : std::vector<ExactBuildPointer>(),
                  arguments);
    } catch (const RunError& error) {
      result.notes.push_back("No causes for " + subject.info().name + ": " + error.what() + ".");
      if (supplement.unfinalized != nullptr) {
        supplement.unfinalized->notes.push_back(result.notes.back());
      }
    }
  }
}

}  // namespace plumbline::cli
