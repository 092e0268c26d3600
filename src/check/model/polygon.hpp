// Exact tests on the polygons and rings of a record.
#pragma once

#include <span>

#include "check/model/vectors.hpp"

namespace plumbline::check {

/// The exact sign of (b - a) x (d - c), for coordinates that are doubles.
int sign_of_cross(V2 a, V2 b, V2 c, V2 d);

/// `corners` holds x and y in turn. A simple polygon has three or more finite corners, and its
/// edges meet only where one ends and the next begins. A corner may be straight.
bool is_simple_polygon(std::span<const Number> corners);

/// Whether every field that is to be a polygon is a simple one.
bool has_simple_polygons(std::span<const Field> fields, const Record& in);

/// Whether the sizes of each field's rings add up to its corners.
bool has_whole_rings(std::span<const Field> fields, const Record& record);

/// Takes `count` corners, from the corner `first` on, off the sizes of their rings. A ring that has
/// none left is removed.
std::vector<Number> ring_sizes_without(std::span<const Number> sizes, Number first, Number count);

}  // namespace plumbline::check
