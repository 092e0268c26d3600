// What triangulation and the booleans share: which polygons are valid, and how to draw hard ones.
#pragma once

#include "check/regions/certificates.hpp"
#include "properties/polygons/outlines.hpp"

namespace plumbline::properties::regions {

using namespace check::regions;
using outlines::moved;
using outlines::scaled;

inline constexpr InputClass not_simple{"not_simple", "an outline that touches or crosses itself",
                                       false};

/// The arrangement of an outline and its holes, if they are a valid polygon:
/// - Each ring is simple, though a corner may be straight or be given several times in a row.
/// - The holes are inside the outline and outside each other.
/// - Two rings share only single points.
std::optional<Arrangement> valid_polygon(const Rings& polygon);

/// Each node of a valid polygon with each ring that passes through it, in order.
std::vector<std::pair<std::size_t, std::size_t>> rings_at_nodes(const Arrangement& arrangement,
                                                                const Rings& polygon);

Number extent_of_all(const Rings& rings);

/// For a fault that has no size, and that no tolerance accepts.
inline Measured all_or_nothing(bool holds) { return exactly(holds ? 0 : HUGE_VALL, 1); }

/// Several invariants read the flaws of one reply, so the latest are kept. `examine` must always be
/// the same function for a type of `seen`.
template <class Seen, class Examine>
const auto& examined(const Seen& seen, const Examine& examine) {
  thread_local std::vector<Number> latest_key;
  thread_local decltype(examine(seen)) latest;

  std::vector<Number> key;
  for (const Record& record : {pack(seen.in), pack(seen.got)}) {
    for (const Slot& slot : record.slots) {
      key.push_back(slot.count);
    }
    key.insert(key.end(), record.numbers.begin(), record.numbers.end());
  }
  if (key != latest_key) {
    latest = examine(seen);
    latest_key = std::move(key);
  }
  return latest;
}

// Outlines that are simple. All but the first two are in whole numbers, and within 32 of the origin
// unless they have many teeth or windings.

/// Star-shaped and about as large as a scene, with nothing special about it.
Ring plain_outline(Draw& draw, int corners);

/// Of any shape, such as a sliver or one that nearly touches itself.
Ring free_outline(Draw& draw, int corners);

/// Its corners are anywhere on a grid of 0 to `side`, and so are often in line.
Ring grown_outline(Draw& draw, int side, int corners);

Ring comb_outline(Draw& draw, int teeth);
Ring spiral_outline(int windings);
Ring box_outline(V2 low, V2 high);

/// A small one that is grown, a comb or a spiral.
Ring any_grid_outline(Draw& draw);

/// A point of the grid from 0 to `side`.
V2 grid_point(Draw& draw, int side);

/// Adds corners at a quarter, half or three quarters of some edges.
Ring with_straight_corners(const Ring& ring, Draw& draw);

/// Gives some corners twice or more, the first perhaps again at the end.
Ring with_repeats(Ring ring, Draw& draw);

/// How rings in whole numbers are put into a scene.
enum class Placing : std::uint8_t {
  as_given,
  exactly,    ///< By a map that does not round, so that what is in line stays so.
  turned,     ///< By any angle, so that it stays in line only to within rounding.
  nudged,     ///< Exactly or turned, and then some corners move by a hair, from an ulp up.
  jittered,   ///< Mostly level, with every corner up to 2 ulps off, as after a transform and back.
  flattened,  ///< Turned, and squeezed into a sliver.
  on_a_map,   ///< In degrees or metres with a few decimals, far from the origin.
};

/// Also gives each ring either sense and any first corner, and rounds it to the type.
Rings placed(Rings rings, Placing placing, Draw& draw);

/// Rounding can spoil a thin shape, so this builds a few times until the result is `valid`.
template <class Build, class Valid>
Rings first_valid(const Build& build, const Valid& valid) {
  constexpr int most_tries = 8;
  Rings rings = build();
  for (int tries = 1; tries < most_tries && !valid(rings); ++tries) {
    rings = build();
  }
  return rings;
}

}  // namespace plumbline::properties::regions
