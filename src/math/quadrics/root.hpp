// One root of an equation of kernels/equations_inl.hpp, by the exact stages, with an exact decision
// on whether it overflows.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>

#include "math/kernels/quadrics.hpp"
#include "math/subnormals.hpp"

namespace plumbline::kernels::quadrics {

/// Out of line, so that each kernel's stages are compiled once.
template <class Kernel, class... Inputs>
PLUMBLINE_NOINLINE auto evaluate(const Inputs&... inputs) {
  return exact::staged<Kernel, double>(inputs...).result;
}

/// A number rounds to infinity in the caller's type from `largest + half_ulp` on. The functions
/// below give such a number as an infinity, and any other as at most `largest`.
struct Range {
  double largest, half_ulp;
};

template <class T>
inline constexpr Range range_of{std::numeric_limits<T>::max(), exact::half_last_ulp<T>};

/// A number that is not correctly rounded cannot tell on which side of overflow the true one is.
/// `reaches(high, low)` says whether that is as far from zero as their sum.
template <class Reaches>
double limited(double x, Range range, const Reaches& reaches) {
  const double size = std::fabs(x);
  const double side = x < 0 ? -1 : 1;
  if (size > range.largest / 2 && reaches(side * range.largest, side * range.half_ulp)) {
    return side * std::numeric_limits<double>::infinity();
  }
  return exact::plus_zero(side * std::min(size, range.largest));
}

template <class Equation, class... Inputs>
PLUMBLINE_NOINLINE exact::Staged<double> staged_root(double sense, const Inputs&... inputs) {
  return exact::staged<RootOf<Equation>, double>(sense, inputs...);
}

/// A normal root may be the sum of two subnormal parts. Only the last stage gives such parts.
template <class Equation, class... Inputs>
double unlimited_root(double sense, const Inputs&... inputs) {
  const auto [root, stage] = staged_root<Equation>(sense, inputs...);
  if (stage == exact::StageName::big && (root == 0 || is_near_subnormal(root))) [[unlikely]] {
    return with_subnormals(staged_root<Equation, Inputs...>, sense, inputs...).result;
  }
  return root;
}

/// The smaller root if `sense` is -1, and the larger if it is 1.
template <class Equation, class... Inputs>
double root_of(Range range, int sense, const Inputs&... inputs) {
  const auto reaches = [&](double high, double low) {
    const Probe probe = exact::attempt_big<ProbeOf<Equation>, double>(high, low, inputs...);
    return probe.root_beyond(sense) * high >= 0;
  };
  const double root = unlimited_root<Equation>(sense, inputs...);

  // Rounding errors alone must not make it subnormal, since it may then be flushed.
  if (exact::magnitude_bits(root) - 1 < exact::magnitude_bits(DBL_MIN) - 1) [[unlikely]] {
    if (const double least = std::copysign(DBL_MIN, root); reaches(least, 0)) {
      return least;
    }
  }
  return limited(root, range, reaches);
}

}  // namespace plumbline::kernels::quadrics
