// What to do about a finding. A built-in operation has its remedies in its definition.
#pragma once

#include <string>

#include "check/judge/harm.hpp"

namespace plumbline::report {

/// Whether integer code fails on a case whose products can leave its type.
bool looks_like_overflow(const check::Finding& finding);

/// The operation's remedy for this very kind of fault, or null.
const check::Remedy* special_remedy(const check::Finding& finding);

/// Whether the remedy is for the finding's class of input, and not just for its check.
bool is_for_its_input(const check::Remedy& remedy, const check::Finding& finding);

/// A sentence or two. `special` is the finding's special_remedy.
std::string fix_of(const check::Finding& finding, const check::Harm& harm,
                   const check::Remedy* special, bool is_shader);

/// A rule that holds for every input and has a remedy to itself, such as a hit's outward normal, is
/// broken by other code than the formula for the numbers.
bool stands_alone(const check::Operation& op, std::string_view check);

}  // namespace plumbline::report
