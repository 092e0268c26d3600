// A family is a regime that several operations share. Each converts its inputs to its own struct.
#pragma once

#include <functional>

#include "properties/common.hpp"

namespace plumbline::properties {

template <class In>
struct Family {
  constexpr Family(std::string_view called, In (*builder)(Draw&)) : name(called), build(builder) {}

  /// Named for the class that most of its cases are in.
  constexpr Family(InputClass input, In (*builder)(Draw&))
      : name(input.id), reaches(input), build(builder) {}

  std::string_view name;
  std::optional<InputClass> reaches;
  In (*build)(Draw&);
};

template <class In>
In from_any(std::span<const Family<In>> families, Draw& draw) {
  return families[draw.index(families.size())].build(draw);
}

/// `convert` takes what a family built and, if it needs more values, the Draw.
template <class Op, class In, class Convert = std::identity>
void add_families(Definition<Op>& definition, std::span<const Family<In>> families,
                  Convert convert = {}) {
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
