// The public generators, for an operation that is chosen at run time.
#pragma once

#include <rapidcheck.h>

#include <plumbline/generators.hpp>

#include "format/cases.hpp"
#include "generators/drawn.hpp"

namespace plumbline::check {

/// RapidCheck would print six digits. This line is exact, and `plumbline audit --input` reads it.
inline void showValue(const Case& content, std::ostream& out) {
  out << format::write_case(content.target, content.in).dump();
}

}  // namespace plumbline::check

namespace plumbline::testing {

using namespace check;

inline rc::Gen<Case> cases_of(const Target& target) {
  using namespace generators::detail;
  const SourcePtr source = in_full_world(*built_in_source(target.op->name, target.type));
  return rc::gen::map(shrinking_source(source), [target](const DrawnPtr& drawn) {
    return Case{target, drawn->in};
  });
}

}  // namespace plumbline::testing
