// Writes cases for a subject to answer on a machine that has no tool.
#pragma once

#include "check/judge/contract.hpp"
#include "format/cases.hpp"

namespace plumbline::cli {

/// The input that a live audit would send. Empty if the contract does not ask this case.
std::optional<check::Record> as_sent(const check::Case& given, const check::Contract& contract,
                                     bool assumes_unit = false);

/// The lines for `--plumbline-answer`: the case's neighbours, and then the case. That has
/// `members`, the input as a live audit would send it, and what a subject must otherwise be told by
/// the tool. Empty if the contract does not ask this case.
std::string offline_lines(const check::Case& given, const check::Contract& contract,
                          format::Json members);

}  // namespace plumbline::cli
