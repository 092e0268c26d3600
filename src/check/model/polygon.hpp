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

}  // namespace plumbline::check
