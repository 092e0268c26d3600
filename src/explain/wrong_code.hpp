// Where a case that fails without rounding too goes wrong.
#pragma once

#include "explain/comparisons.hpp"

namespace plumbline::explain {

/// The suspects of the strongest evidence that there is. `usual` are the sides that ordinary input
/// takes.
Suspects wrong_code(const Retrial& retrial, const Trial& failure, const Trace& trace,
                    const Sides& usual);

}  // namespace plumbline::explain
