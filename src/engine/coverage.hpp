// What an audit did not test, so that a clean result is not taken for more than it is.
#pragma once

#include <string>
#include <vector>

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// A sentence for each gap in the rows of one subject.
std::vector<std::string> gaps_of(const check::SubjectInfo& subject,
                                 const std::vector<check::Row>& rows);

/// All that the run leaves open, a sentence each: first of the run, then of each subject, then of
/// each function.
std::vector<std::string> not_tested(const check::Result& result);

/// Why the function's replies could not be judged, with what arrived. Empty if they could. A run
/// with such a function is never clean.
std::string unusable_replies(const check::Row& row);

}  // namespace plumbline::engine
