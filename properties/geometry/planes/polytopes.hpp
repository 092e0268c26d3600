// What the operations on convex polytopes share: the exact corners of one that is given by its
// planes, and the equations for a list of corners.
#pragma once

#include <vector>

#include "check/model/kdop.hpp"
#include "properties/geometry/planes/planes.hpp"

namespace plumbline::properties {

inline constexpr InputClass simple_body{"simple", "a body with three planes to a corner"};
inline constexpr InputClass crowded_corner{"crowded_corner", "a body with many planes to a corner"};
inline constexpr InputClass flat_body{"flat", "a flat body"};
inline constexpr InputClass empty_body{"empty", "an empty body"};
inline constexpr InputClass unbounded_body{"unbounded", "an unbounded body"};
inline constexpr InputClass bad_slab_count{"bad_slab_count", "a number of slabs that no k-DOP has"};

Answer<ops::CornersOut<Expected>> corners_of(const std::vector<P>& planes,
                                             const Precision& precision);

/// Each corner lies on three planes and inside the rest.
Measured are_corners(const std::vector<P>& planes, const ops::CornersOut<Number>& got,
                     const Precision& precision);

/// Each true corner has a corner in the reply that lies on three of its planes.
Measured has_every_corner(const std::vector<P>& planes, const ops::CornersOut<Number>& got,
                          const ops::CornersOut<Number>& right, const Precision& precision);

/// Rounding splits and reorders corners, so `stable` judges a list of them by these equations
/// alone. `planes_of` takes the operation's input.
template <auto planes_of, class Op>
void add_corner_equations(Definition<Op>& definition) {
  using Seen = typename Definition<Op>::Seen;
  definition.not_unique({simple_body, crowded_corner, flat_body, empty_body, unbounded_body})
      .equation("every_corner", "leaves out a corner",
                [](const Seen& seen) {
                  return has_every_corner(planes_of(seen.in), seen.got, seen.right, seen.precision);
                })
      .equation("on_three_planes", "gives a corner that is not on three planes and inside the rest",
                [](const Seen& seen) {
                  return are_corners(planes_of(seen.in), seen.got, seen.precision);
                })
      .in_world_units({"every_corner", "on_three_planes"});
}

}  // namespace plumbline::properties
