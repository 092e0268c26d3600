// What the operations on a ray and a solid share.
#pragma once

#include "properties/geometry/track.hpp"

namespace plumbline::properties {

inline Track<3> ray_track(V3 origin, V3 direction) {
  Track<3> track = line_track(origin, direction);
  track.low = 0;
  return track;
}

/// A power of two by which a solid may be smaller than its distance, so that both the world and the
/// type's digits still hold it.
inline Number remoteness(Draw& draw) {
  int most = digits_of(draw.type()) - 5;
  if (!draw.world().is_full()) {
    most = std::min(most, std::ilogb(draw.world().max / draw.world().min) - 6);
  }
  return std::scalbn(1.0L, draw.integer(std::min(4, most), most));
}

/// A ray that reaches `target` from about `distance` away, often along an axis.
inline std::pair<V3, V3> ray_toward(Draw& draw, V3 target, Number distance = 1) {
  const V3 direction = draw.one_in(4) ? draw.axis() : draw.unit3();
  const V3 origin = draw.round(target - direction * (distance * draw.real(1, 3)));
  return {origin, draw.one_in(2) ? direction : target - origin};
}

}  // namespace plumbline::properties
