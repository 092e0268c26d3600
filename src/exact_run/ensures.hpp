// Holds a reply to the properties that the user has stated with `ensure`.
#pragma once

#include "exact_run/code.hpp"

namespace plumbline::exact_run {

/// `residual` is the exact run of the function's `ensure` number `place` on this case and reply.
/// Skipped if that could not be run.
Verdict judge_ensure(const Code& code, std::size_t place, const Hearing& hearing,
                     const Run& residual, Number tolerance);

inline Query ensure_query(const Code& code, std::size_t place) {
  return {code.target, sdk::first_ensure_part + static_cast<std::uint32_t>(place)};
}

}  // namespace plumbline::exact_run
