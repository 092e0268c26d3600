// Tells a function that is wrong from one that only follows another convention, such as w first or
// transposed matrices. Its input and output are translated by each known convention in turn, on 64
// plain random cases. A convention fits if it turns at least 4 failures into none.
#pragma once

#include <optional>
#include <string_view>

#include "check/model/subject.hpp"

namespace plumbline::engine {

/// If the function fails easy cases, but passes them under one other convention, says which.
std::optional<std::string_view> mismatched_convention(check::Subject& subject,
                                                      const check::Target& target);

}  // namespace plumbline::engine
