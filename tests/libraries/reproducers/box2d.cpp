#include <box2d/b2_edge_shape.h>

#include "shown.hpp"

int main() {
  b2EdgeShape edge;
  edge.SetTwoSided({3, 1}, {0, 0});
  b2RayCastOutput output{};
  const bool hit = edge.RayCast(&output, {{1, 1}, {0, 0}, 1}, b2Transform({0, 0}, b2Rot(0)), 0);
  show("segment_test_2d/b2EdgeShape::RayCast", "a hit on a shared endpoint", hit, true);
  show("segment_intersect_2d/b2EdgeShape::RayCast", "a hit on a shared endpoint", hit, true);

  // The three normals are within 1e-4 of one line.
  const b2Mat33 normals({-0.306986988F, 0.306986988F, 0.306908011F},
                        {0.767466605F, -0.767466784F, -0.767487109F},
                        {-0.562809169F, 0.56280899F, 0.562824011F});
  const b2Vec3 point = normals.Solve33({-1.23F, 1.23F, 1.22797F});
  show("three_planes/Solve33", "the distance from the first plane", b2Mul(normals, point).x + 1.23,
       0, 100);
  return faults_not_shown;
}
