// Cases for RapidCheck.
#pragma once

#include <rapidcheck.h>

#include "check/draw/generate.hpp"
#include "engine/simplify.hpp"
#include "format/cases.hpp"

namespace plumbline::check {

/// RapidCheck would print six digits. This line is exact, and `plumbline audit --input` reads it.
inline void showValue(const Case& content, std::ostream& out) {
  out << format::write_case(content.target, content.in).dump();
}

}  // namespace plumbline::check

namespace plumbline::testing {

using namespace check;

inline rc::Seq<Case> simpler_cases(const Case& content) {
  std::vector<Case> cases;
  engine::offer_simpler(*content.target.op, content.target.type, content.in, [&](Record in) {
    cases.push_back({content.target, std::move(in)});
    return false;
  });
  return rc::seq::fromContainer(std::move(cases));
}

/// Our regimes and our shrinker, since RapidCheck's own floats are nearly all huge integers.
inline rc::Gen<Case> cases_of(const Target& target) {
  const auto draw = [target](std::uint64_t seed) {
    const Generator generator(*target.op, target.type, {});
    return Case{target, generator.draw(seed % generator.regimes().size(), seed, 0)};
  };
  const auto seeds =
      rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
  return rc::gen::shrink(rc::gen::map(seeds, draw), &simpler_cases);
}

}  // namespace plumbline::testing
