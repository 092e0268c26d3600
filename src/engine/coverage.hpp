// What an audit did not test, so that a clean result is not taken for more than it is.
#pragma once

#include <string>
#include <vector>

#include "check/result.hpp"

namespace plumbline::engine {

/// A sentence for each gap in the rows of one subject.
std::vector<std::string> gaps_of(const check::SubjectInfo& subject,
                                 const std::vector<check::Row>& rows);

}  // namespace plumbline::engine
