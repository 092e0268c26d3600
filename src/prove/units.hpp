// How the inputs of a proof stand for a subject's numbers.
#pragma once

#include <cstdint>

namespace plumbline::prove {

/// An input of k steps is the integer k step. A float version receives k step / 2^fraction_bits.
struct Units {
  std::int64_t step = 1;
  int fraction_bits = 0;
};

}  // namespace plumbline::prove
