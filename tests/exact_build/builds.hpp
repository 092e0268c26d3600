// What the tests of exact builds share.
#pragma once

#include <sstream>

#include "check/draw/generate.hpp"
#include "check/judge/contract.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/scene.hpp"
#include "exact_run/building/bundled_subjects.hpp"
#include "exact_run/building/from_sources.hpp"
#include "exact_run/running/exact_build.hpp"
#include "format/members.hpp"
#include "properties/catalog.hpp"

namespace plumbline::exact_build_tests {

inline bool never() { return false; }

inline exact_run::ExactBuild started_from(const exact_run::BuildRecipe& recipe) {
  return exact_run::ExactBuild({{exact_run::exact_build_from(recipe, never)}});
}

inline exact_run::BuildRecipe glm_recipe() {
  return exact_run::recipes_of(*subjects::find_library("glm"), never).at(0);
}

/// From each regime in turn, as `stable` would send them.
inline std::vector<check::Record> cases_for(const exact_run::ExactBuild& exact_build,
                                            const check::Target& target, std::size_t count) {
  check::Contract contract;
  contract.kind = check::ContractKind::stable;
  const check::Operation& op = *target.op;
  const check::Generator generator(op, target.type, contract.world());

  std::vector<check::Record> cases;
  for (std::size_t i = 0; i < count; ++i) {
    check::Record in = generator.draw(i % generator.regimes().size(), 1, i);
    in = check::with_usual_preconditions(op, target.type, std::move(in));
    if (format::is_set(exact_build.greeting(), "assumes_unit")) {
      in = check::with_unit_directions(op, target.type, std::move(in));
    }
    cases.push_back(check::Scene(op.inputs, std::move(in)).rounded(target.type));
  }
  return cases;
}

inline std::string shown(const check::Record& record) {
  std::ostringstream text;
  text.precision(17);
  for (const check::Number x : record.numbers) {
    text << x << ' ';
  }
  return text.str();
}

}  // namespace plumbline::exact_build_tests
