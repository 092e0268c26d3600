// What a scan adds to a result, and the one screen that it prints.
#pragma once

#include "report/content/content.hpp"

namespace plumbline::report {

/// Adds `scanned`, the list of the headers' functions, to the result. Each row and finding gets the
/// name that its function has in the header, and `not_tested` gets those that were left out.
void add_scan(format::Json scanned, format::Json& result);

std::string scan_summary(const Report& report);

}  // namespace plumbline::report
