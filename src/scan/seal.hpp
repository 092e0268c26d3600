// A written binding ends with a hash of itself, so that a later scan replaces it only if the user
// has not corrected it.
#pragma once

#include <string>

namespace plumbline::scan {

std::string sealed(const std::string& text);

/// False for an empty text. Line ends do not count.
bool has_been_edited(std::string text);

}  // namespace plumbline::scan
