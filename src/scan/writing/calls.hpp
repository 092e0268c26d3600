// Writes the C++ that calls a function, given a value of our own type for each of its parts.
#pragma once

#include "scan/function.hpp"

namespace plumbline::scan {

/// Such as "pl::Vec3<float>".
std::string our_type(const Part& part);
std::string scalar_type(check::Type type);

struct Call {
  Words statements;

  /// For each of the function's parts that is an output, an expression of our type.
  Words outputs;
};

/// `inputs` has an expression for each of the function's parts that is an input, with its numbers
/// in the order of the user's memory.
Call call_of(const Function& function, const Words& inputs);

}  // namespace plumbline::scan
