#include "properties/geometry/rays/capsule_cylinder.hpp"

namespace plumbline::properties::ray_capsule_3d {

Operation define() {
  return capsule_cylinder::define<ops::RayCapsule3d, capsule_cylinder::Caps::round>(
      "Where a ray first meets a capsule.",
      "Take the first hit of the side, between the ends, and of both end spheres, with no epsilon. "
      "To keep digits, take each discriminant as r^2 minus the line's squared distance from the "
      "axis or the centre, and the normal from the part that gave t.");
}

}  // namespace plumbline::properties::ray_capsule_3d
