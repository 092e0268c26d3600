// Every operation, each defined once for all drivers.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::properties {

/// The built-in operations. A driver that takes more adds them to its own copy.
const check::Catalog& catalog();

}  // namespace plumbline::properties
