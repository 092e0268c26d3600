// Results in the forms that people and programs read.
#pragma once

#include <span>
#include <string>

#include "check/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

inline constexpr int format_version = 1;

format::Json result_json(const check::Result& result);

/// Each finding, the table of operations, and the verdict. `verbose` adds every regime, and the
/// findings that the baseline knows.
std::string terminal_report(const check::Result& result, bool verbose = false);

/// An operation's fields, guarantee, regimes and checks.
std::string describe(const check::Operation& op);

}  // namespace plumbline::report
