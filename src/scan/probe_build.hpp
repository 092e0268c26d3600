// Builds the probe, out of those functions that are safe to call.
#pragma once

#include "scan/flags.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// The probe's operation for the function in this place.
std::string call_name(std::size_t place);

/// The program's path, or nothing if no function is left. It changes its arguments as Probe's
/// constructor says.
std::string built_probe(std::vector<Function>& functions, Build& build, const Reader& reader);

/// Keeps generated source in the cache, under a name that follows from it, and returns the path.
std::string cached_source(const std::string& stem, const std::string& text);

}  // namespace plumbline::scan
