// What an audit did not test, so that a clean result is not taken for more than it is.
#pragma once

#include <string>
#include <vector>

#include "check/judge/result.hpp"

namespace plumbline::engine {

/// Adds the result's `notes` on one subject and its functions.
void note_subject_and_rows(const check::SubjectInfo& subject, const std::vector<check::Row>& rows,
                           std::vector<std::string>& notes);

/// All that the run leaves open, a sentence each: first of the run, then of each subject, then of
/// each function.
std::vector<std::string> not_tested(const check::Result& result);

}  // namespace plumbline::engine
