// Cuts a type into parts, by its layout and its names: vectors, quaternions, matrices and numbers.
#pragma once

#include "format/json.hpp"
#include "scan/function.hpp"

namespace plumbline::scan {

/// `type` is as the reader describes it, and `name` is that of the variable. Empty if the type
/// holds anything but numbers, or if it has private members that may depend on each other.
std::vector<Part> parts_of(const format::Json& type, const std::string& name);

/// For `count` reals in a row, of which nothing else is known.
Sort sort_of_array(std::size_t count, const Words& words);

}  // namespace plumbline::scan
