// The source text of the small functions that generated code calls, in its namespace `pl`.
#pragma once

#include <string>

namespace plumbline::scan {

/// The definitions of those that `code` names, and of those that they need in turn. They are
/// written into each binding, so that it needs nothing beyond the public SDK.
std::string helpers_for(const std::string& code);

}  // namespace plumbline::scan
