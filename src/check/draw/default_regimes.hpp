// The regimes of an operation that has none of its own.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::check {

/// Plain random input, then each degeneracy that the roles allow. `inputs` must outlive them.
std::vector<Regime> default_regimes(std::span<const Field> inputs);

}  // namespace plumbline::check
