// Regimes that several operations share, each through its own conversion.
#pragma once

#include <functional>

#include "properties/common.hpp"

namespace plumbline::properties {

/// A family with a class takes its name from it.
template <class In>
struct Family {
  std::string_view name;
  std::optional<InputClass> reaches;
  In (*build)(Draw&);
};

/// `convert` takes what a family built and, if it needs more values, the Draw.
template <class Op, class In, class Convert>
void add_families(Definition<Op>& definition, std::span<const Family<In>> families,
                  Convert convert) {
  for (const Family<In>& family : families) {
    const auto build = [=](Draw& draw) {
      if constexpr (std::is_invocable_v<Convert, In, Draw&>) {
        return convert(family.build(draw), draw);
      } else {
        return convert(family.build(draw));
      }
    };
    if (family.reaches) {
      definition.regime(*family.reaches, build);
    } else {
      definition.regime(family.name, build);
    }
  }
}

}  // namespace plumbline::properties
