// |x| in the stages of stages.hpp. It needs no sure sign: two numbers' sizes are no further apart
// than the numbers are, so the error bound stays as it is.
#pragma once

#include "math/exact/stages.hpp"

namespace plumbline::exact {

template <int D, int K>
Plain<D, K> absolute(Plain<D, K> a) {
  return {std::fabs(a.value), a.magnitude};
}

inline Single absolute(Single a) { return {std::fabs(a.value)}; }
inline Wide absolute(Wide a) { return a.high < 0 ? -a : a; }

template <unsigned W>
Big<W> absolute(const Big<W>& a) {
  return a.sign() < 0 ? -a : a;
}

}  // namespace plumbline::exact
