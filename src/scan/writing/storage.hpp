// Stores generated source: in the cache, or in a file of the user's, who may then correct it.
#pragma once

#include <string>

namespace plumbline::scan {

/// Keeps the text in the cache, under a name that follows from it, and returns the path.
std::string cached_source(const std::string& stem, const std::string& text);

/// Ends the text with a hash of itself, so that a later scan can tell whether it may replace it.
std::string with_hash(const std::string& text);

/// Whether the text no longer fits its hash. False for an empty text. Line ends do not count.
bool has_been_edited(std::string text);

}  // namespace plumbline::scan
