// A second reading of a function, in which its arrays and containers are lists of any length. It
// serves only to recognise the operations on polygons, hulls and roots.
//
// In the probe, a list is how many numbers it has, and then room for `most_list_numbers` of them.
#pragma once

#include "format/json.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// Longer cases are not used to recognise a function.
inline constexpr std::size_t most_list_items = 24;
inline constexpr std::size_t most_list_numbers = 3 * most_list_items;

/// With two lists of input, this nearly fills a call of the probe.
inline constexpr std::size_t most_ring_numbers = 840;

/// `plain` is the first reading of the declaration. Empty if it has no list.
std::optional<Function> with_lists(const Function& plain, const format::Json& declaration);

}  // namespace plumbline::scan
