// A property of a reader, as a fuzz target checks it.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace plumbline::fuzz {

/// Aborts, so that libFuzzer keeps the input.
inline void require(bool holds, const char* property) {
  if (!holds) {
    std::fprintf(stderr, "it is not so that %s\n", property);
    std::abort();
  }
}

}  // namespace plumbline::fuzz
