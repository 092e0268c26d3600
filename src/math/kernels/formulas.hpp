// formulas_inl.hpp, for the exact stages.
#pragma once

#include <plumbline/types.hpp>

#include "math/exact/vector.hpp"

namespace plumbline::kernels {

/// u a + v b. The SIMD filter fuses the steps of this and the next.
template <class U, class A, class V, class B>
auto mix(const U& u, const A& a, const V& v, const B& b) {
  return u * a + v * b;
}

/// u a + v.
template <class U, class A, class V>
auto mul_add(const U& u, const A& a, const V& v) {
  return u * a + v;
}

#include "math/kernels/formulas_inl.hpp"

}  // namespace plumbline::kernels
