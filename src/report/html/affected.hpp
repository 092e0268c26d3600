// The table of the vertices, joints, nodes or keys that a model's fault or remark affects.
#pragma once

#include "report/html/parts.hpp"

namespace plumbline::report::html {

/// What all such tables may add to the list of problems.
inline constexpr std::size_t affected_room = 600'000;

/// Data for affected.mustache, or null if the finding lists nothing. The table that uses up `room`
/// says so, and those after it are null.
format::Json affected_table(const format::Json& finding, Room& room);

}  // namespace plumbline::report::html
