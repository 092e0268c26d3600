// Sentences on the cases of one function that got no verdict, or only a weak one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// Notes the cases, outputs and branches that got no verdict.
void note_gaps(const check::SubjectInfo& subject, const check::Row& row,
               std::vector<std::string>& notes);

/// The same, and also the replies and the user's cases that look like mistakes.
void note_row(const check::SubjectInfo& subject, const check::Row& row,
              std::vector<std::string>& notes);

/// Why the function's replies could not be judged, with what arrived. Empty if they could. A run
/// with such a function is never clean.
std::string unusable_replies(const check::Row& row);

/// Such as "mine orient_2d f32", "3 cases", and "3 cases of degenerate input".
std::string function_of(const check::Row& row);
std::string cases_text(std::uint64_t count);
std::string skips_text(const std::map<check::Skip, std::uint64_t>& skips);

}  // namespace plumbline::engine
