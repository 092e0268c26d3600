// Ordinary numbers to call a function with, before anything is known of its roles.
#pragma once

#include "scan/function.hpp"

namespace plumbline::scan {

/// `safe` meets the usual preconditions: vectors, quaternions and normals have unit length, a
/// matrix is a rotation, and a number is between 0 and 1. `loose` is any numbers near 1. In
/// `alike`, all parts have the same numbers, so that a test for equality reads them all.
enum class Family : std::uint8_t { safe, loose, alike };

/// The same arguments give the same numbers, so a scan binds alike whatever the run's seed.
std::vector<Numbers> samples_for(const Function& function, Family family, std::size_t count,
                                 std::uint64_t seed = 0);

/// The inputs whose names say that the first is at most the second, such as min and max.
std::vector<std::pair<const Part*, const Part*>> ordered_pairs(const Function& function);

/// Two NaNs count as the same.
bool is_same_number(check::Number a, check::Number b);

}  // namespace plumbline::scan
