// Tells a function that is wrong from one that only follows another convention.
#pragma once

#include <optional>
#include <string_view>

#include "check/model/subject.hpp"

namespace plumbline::engine {

/// If the function fails easy cases, but passes them under one other convention, says which.
std::optional<std::string_view> mismatched_convention(check::Subject& subject,
                                                      const check::Target& target);

}  // namespace plumbline::engine
