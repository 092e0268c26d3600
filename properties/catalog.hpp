// The built-in operations. Each has one file in the folders here, which defines it for every
// command with check/model/definition.hpp, and a line in catalog.cpp. rotations/quat_normalize.cpp
// is a short example.
//
// No file here includes our math, which is one subject among others. Files are compiled in batches,
// so keep private names inside the operation's namespace.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::properties {

/// The built-in operations. A driver that takes more adds them to its own copy.
const check::Catalog& catalog();

}  // namespace plumbline::properties
