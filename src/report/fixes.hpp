// What to do about a finding. A built-in operation has its remedies in its definition.
#pragma once

#include <string>

#include "check/judge/harm.hpp"

namespace plumbline::report {

/// Whether integer code fails on a case that is not small, and so has lost digits.
bool looks_like_overflow(const check::Finding& finding);

/// The operation's remedy for this very kind of fault, or null.
const check::Remedy* special_remedy(const check::Finding& finding);

/// A sentence or two. `special` is the finding's special_remedy.
std::string fix_of(const check::Finding& finding, const check::Harm& harm,
                   const check::Remedy* special);

}  // namespace plumbline::report
