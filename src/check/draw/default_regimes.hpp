// The regimes of an operation that has none of its own. It gets those that its inputs' roles allow:
//
//   random, grid    any values, or small whole coordinates; lists have 4 to 8 items
//   NAME            each exact degeneracy of degeneracies.hpp
//   near_NAME       the same, with one value or all moved by 1/4 of their size down to an ulp
//   mixed_sizes     a far point, a small length, a badly scaled transform, or numbers of every
//                   magnitude in their ranges
//   short_lists     0 to 3 items
//   long_lists      9 to 48 items
//
// Numbers stay in their ranges, and a polygon is always simple.
#pragma once

#include "check/model/operation.hpp"

namespace plumbline::check {

/// `inputs` must outlive them.
std::vector<Regime> default_regimes(std::span<const Field> inputs);

}  // namespace plumbline::check
