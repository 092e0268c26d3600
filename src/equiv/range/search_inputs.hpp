// The inputs with which the search tries to make a function fail at a given size.
#pragma once

#include "check/draw/draw.hpp"
#include "equiv/grid/sets.hpp"

namespace plumbline::equiv {

/// An input's coordinates, in steps.
using Coordinates = std::vector<Number>;

/// Every combination of the values. Sums of products are largest at the corners of the range, so
/// that is where they first overflow. Of very many, it gives a sample.
std::vector<Coordinates> combinations(const check::Operation& op,
                                      const std::vector<Number>& values);

/// A failing input brought within [-size, size] in several ways, of which one often still fails.
std::vector<Coordinates> scaled_copies(const Coordinates& witness, Number size);

/// An input within [-size, size]. They are nearly degenerate more often than not, because that is
/// where code that drops low bits goes wrong.
Coordinates random_coordinates(const check::Operation& op, Number size, check::Draw& draw);

/// The same, with this many coordinates.
Coordinates random_coordinates(const check::Operation& op, std::size_t count, Number size,
                               check::Draw& draw);

}  // namespace plumbline::equiv
