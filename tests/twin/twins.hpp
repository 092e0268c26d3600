// What the tests of twins share.
#pragma once

#include <sstream>

#include "check/draw/generate.hpp"
#include "check/judge/contract.hpp"
#include "check/judge/preconditions.hpp"
#include "check/model/scene.hpp"
#include "exact_run/twin.hpp"
#include "explain/recipes.hpp"
#include "format/members.hpp"
#include "properties/catalog.hpp"

namespace plumbline::twin_tests {

inline bool never() { return false; }

inline exact_run::Twin twin_from(const exact_run::TwinRecipe& recipe) {
  return exact_run::Twin({{exact_run::built_twin(recipe, never)}});
}

inline exact_run::TwinRecipe glm_recipe() {
  return explain::recipes_of(*subjects::find_library("glm"), never).at(0);
}

/// From each regime in turn, as `stable` would send them.
inline std::vector<check::Record> cases_for(const exact_run::Twin& twin,
                                            const check::Target& target, std::size_t count) {
  check::Contract contract;
  contract.standard = check::Standard::stable;
  const check::Operation& op = *target.op;
  const check::Generator generator(op, target.type, contract.world());

  std::vector<check::Record> cases;
  for (std::size_t i = 0; i < count; ++i) {
    check::Record in = generator.draw(i % generator.regimes().size(), 1, i);
    in = check::with_usual_preconditions(op, target.type, std::move(in));
    if (format::is_set(twin.greeting(), "assumes_unit")) {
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

}  // namespace plumbline::twin_tests
