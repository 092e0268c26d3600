// Writes cases for a subject to answer on a machine that has no tool.
#pragma once

#include "check/judge/contract.hpp"
#include "format/cases.hpp"

namespace plumbline::cli {

/// The line for `--plumbline-answer`: `members`, the input as a live audit would send it, and what
/// a subject must otherwise be told by the tool. Empty if the contract does not ask this case.
std::optional<format::Json> offline_case(const check::Case& given, const check::Contract& contract,
                                         format::Json members);

}  // namespace plumbline::cli
