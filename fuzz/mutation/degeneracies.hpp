// The mutations that make a case degenerate, exactly or to within rounding.
#pragma once

#include "fuzz/mutation/mutations.hpp"

namespace plumbline::fuzz {

/// A point goes onto the line or the plane of other points. A direction, a plane or a matrix's row
/// becomes a combination of others.
void put_on_line(EditedCase& edit);
void put_in_plane(EditedCase& edit);

void make_perpendicular(EditedCase& edit);

/// Moves a plane's offset, so that a point lies on it.
void lay_plane_through_point(EditedCase& edit);

/// Drives a determinant or a margin to zero, by one step of the secant method. Most are linear in
/// each number, so that step lands on the zero, to rounding.
void cancel(EditedCase& edit);

/// Moves the scene so that the answer's point is at the origin, where its digits cancel. Or puts an
/// input point on the answer.
void use_answer(EditedCase& edit);

}  // namespace plumbline::fuzz
