// Which failures of a function still count when its roles are only guesses.
#pragma once

#include "exact_run/code.hpp"

namespace plumbline::exact_run {

/// docs/scan.md lists the failures that do not, under "What is not reported".
bool matters(const Code& code, const Hearing& hearing, const check::Fault& fault);

}  // namespace plumbline::exact_run
