// A subject's integers in the units of its world, as text.
#pragma once

#include "equiv/lattice.hpp"
#include "format/json.hpp"

namespace plumbline::equiv {

/// Exactly: n fraction bits never take more than n decimal places.
std::string world(Number integer, const Scale& scale);

/// In world units, with the subject's own integer beside it if that is another number.
std::string size_text(Number integer, const Scale& scale);

/// A record of integers, as JSON has it, with each in world units.
format::Json world_json(format::Json record, const Scale& scale);

/// Such as: p1 [0,0.5]  p2 [1,2]. A record of a float type is in world units already.
std::string input_text(const format::Json& record, check::Type type, const Scale& scale);

}  // namespace plumbline::equiv
