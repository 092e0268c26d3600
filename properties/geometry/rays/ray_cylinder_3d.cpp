#include "properties/geometry/rays/capsule_cylinder.hpp"

namespace plumbline::properties::ray_cylinder_3d {

Operation define() {
  return capsule_cylinder::define<ops::RayCylinder3d, capsule_cylinder::Caps::flat>(
      "Where a ray first meets a cylinder with flat caps.",
      "Intersect the ray's interval within the radius with its interval between the caps, with no "
      "epsilon, and take the normal from the one that gave t. To keep digits, take the "
      "discriminant as r^2 minus the line's squared distance from the axis.");
}

}  // namespace plumbline::properties::ray_cylinder_3d
