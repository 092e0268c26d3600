// Writes the two source files of the probe. Each returns the path of its file in the cache.
#pragma once

#include "scan/function.hpp"
#include "scan/reading/flags.hpp"

namespace plumbline::scan {

inline constexpr std::string_view call_prefix = "plumbline_call_";

/// The symbol that calls the function in this place, and the name of its operation in the probe.
std::string call_name(std::size_t place);

/// A call of each function that is not left out. `plumbline_table` lists them, and
/// `plumbline_nothing` is a function that reaches none.
std::string calls_source(const std::vector<Function>& functions, const Build& build);

/// A subject that offers each call in that table. It does not depend on the headers.
std::string server_source();

}  // namespace plumbline::scan
