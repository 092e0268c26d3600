#include "cli/provers.hpp"

#include "check/model/errors.hpp"
#include "exact_run/building/bundled_subjects.hpp"
#include "os/interrupt.hpp"
#include "prove/own_operations.hpp"

namespace plumbline::cli {
namespace {

using prove::Prover;

equiv::Source source_named(const std::string& name) {
  try {
    if (check::is_same_name(name, "textbook")) {
      return {std::make_shared<Prover>(prove::textbook_recipe(), Prover::Built::elsewhere,
                                       os::interrupted)};
    }
    const subjects::Library* library = subjects::find_library(name);
    const std::vector<exact_run::BuildRecipe> recipes =
        library != nullptr && library->is_cpp() ? exact_run::recipes_of(*library, os::interrupted)
        : subjects::is_cpp_file(name)           ? std::vector{exact_run::recipe_for(name)}
                                                : std::vector<exact_run::BuildRecipe>();
    if (recipes.size() != 1) {
      return {nullptr, {"a proof needs the source, as a C++ file that is named as the subject"}};
    }
    return {
        std::make_shared<Prover>(recipes.front(), Prover::Built::from_the_recipe, os::interrupted)};
  } catch (const prove::Obstacle& obstacle) {
    return {nullptr, obstacle};
  }
}

std::shared_ptr<const Prover> oracle_from(const std::string& source) {
  try {
    return std::make_shared<Prover>(exact_run::recipe_for(source), Prover::Built::elsewhere,
                                    os::interrupted);
  } catch (const prove::Obstacle& obstacle) {
    throw check::RunError(
        "the right answers of an own integer function come from its source, but " + obstacle.what +
        (obstacle.place.line == 0 ? "" : ", at " + obstacle.place.name()));
  }
}

}  // namespace

bool add_integer_oracles(const check::SubjectInfo& subject, const std::string& source,
                         Arguments& arguments) {
  std::shared_ptr<const Prover> prover;
  for (const check::Target& target : subject.targets) {
    if (prove::is_own_integer(*target.op) &&
        std::ranges::count(arguments.catalog.names(), target.op->name) == 0) {
      prover = prover ? prover : oracle_from(source);
      arguments.catalog.add(prove::with_oracle(*target.op, prover));
    }
  }
  return prover != nullptr;
}

/// They were opened in the order of the command line, and a program comes last.
std::map<std::string, equiv::Source> sources_of(
    std::span<const std::unique_ptr<check::Subject>> opened, const Arguments& arguments) {
  std::map<std::string, equiv::Source> sources;
  for (std::size_t i = 0; i < opened.size(); ++i) {
    sources[opened[i]->info().name] =
        source_named(i < arguments.subjects.size() ? arguments.subjects[i] : "");
  }
  return sources;
}

}  // namespace plumbline::cli
