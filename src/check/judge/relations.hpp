// Holds replies to their operation's relations, which call the subject with further inputs.
#pragma once

#include "check/judge/judge.hpp"

namespace plumbline::check {

/// Changes the verdicts of trials that have been judged by themselves.
void check_relations(Subject& subject, const Target& target, const Contract& contract,
                     std::span<Trial* const> trials);

/// Every further case that a seam may ask, whichever kind the reply to `in` has.
std::vector<Record> seam_questions(const Target& target, const Record& in);

}  // namespace plumbline::check
