// The instruction sets that the batch calls are timed on.
#pragma once

#include <vector>

#include "math/batch/simd.hpp"

namespace plumbline::bench {

/// Each that this processor has, so that AVX2 is shown beside AVX-512. With none, the plain loops.
inline std::vector<batch::Simd> vector_sets() {
  std::vector<batch::Simd> sets = batch::runnable_simd();
  if (sets.size() > 1) {
    sets.erase(sets.begin());
  }
  return sets;
}

}  // namespace plumbline::bench
