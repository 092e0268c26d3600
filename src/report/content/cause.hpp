// Reads a finding's `cause`, and puts it in words. Each function takes the finding's object, and
// throws InputError if the member is damaged.
#pragma once

#include "report/content/content.hpp"

namespace plumbline::report {

/// Long texts are cut short.
std::optional<check::Cause> cause_in(const format::Json& finding);

/// The kind in plain words, or why no cause was found. Empty if none was sought.
std::string cause_summary(const format::Json& finding);

/// The summary, the lines and the cure.
Lines cause_details(const format::Json& finding);

/// Such as "engine.hpp:42".
std::string place_text(const check::Cause::Line& line);

}  // namespace plumbline::report
