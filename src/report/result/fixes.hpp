// Chooses the advice for a finding. A built-in operation lists its remedies in its definition. For
// the user's own function, the advice follows from the cause, or else from the symptom.
#pragma once

#include <string>

#include "check/judge/harm.hpp"

namespace plumbline::report {

/// Whether integer code fails on a case whose products can leave its type. A user's own function
/// has no known degree, so it counts only if nothing but an overflow can make it fail.
bool looks_like_overflow(const check::Finding& finding);

/// The operation's remedy for this very kind of fault, or null.
const check::Remedy* special_remedy(const check::Finding& finding);

/// Whether the remedy is for the finding's class of input, and not just for its check.
bool is_for_its_input(const check::Remedy& remedy, const check::Finding& finding);

/// A sentence or two. `special` is the finding's special_remedy.
std::string fix_of(const check::Finding& finding, const check::Harm& harm,
                   const check::Remedy* special, bool is_shader);

/// Whether the check is a rule that holds for every input and has a remedy of its own, such as
/// that a hit's normal points outward. Code other than the main formula breaks such a rule, so it
/// is a problem by itself.
bool stands_alone(const check::Operation& op, std::string_view check);

}  // namespace plumbline::report
