// What a report says of the subjects themselves.
#pragma once

#include <string>

#include "check/judge/result.hpp"
#include "format/json.hpp"

namespace plumbline::report {

format::Json subject_json(const check::SubjectInfo& subject);

}  // namespace plumbline::report
