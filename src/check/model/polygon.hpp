// Whether a list of corners is a simple polygon, decided exactly.
#pragma once

#include <span>

#include "check/model/type.hpp"

namespace plumbline::check {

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
