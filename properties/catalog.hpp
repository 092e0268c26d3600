// Every operation, each defined once for all drivers.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::properties {

const check::Catalog& catalog();

}  // namespace plumbline::properties
