// Prints a subject's fixed-point integers in world units.
#pragma once

#include "equiv/summary.hpp"

namespace plumbline::equiv {

/// The exact value: n fraction bits never take more than n decimal places.
std::string world_text(Number integer, const Scale& scale);

/// In world units, with the subject's own integer beside it if that is another number.
std::string size_text(Number integer, const Scale& scale);

/// A record of integers, as JSON has it, with each in world units.
format::Json world_json(format::Json record, const Scale& scale);

/// Such as: p1 [0,0.5]  p2 [1,2]. A record of a float type is in world units already.
std::string input_text(const format::Json& record, check::Type type, const Scale& scale);
std::string input_text(const FunctionSummary& summary, std::span<const Number> integers);

}  // namespace plumbline::equiv
