#include <ImathLineAlgo.h>
#include <ImathMatrixAlgo.h>
#include <ImathSphere.h>

#include "shown.hpp"

using Imath::Line3f;
using Imath::V3f;

void lines() {
  const V3f a(0), b(1, 0, 0), c(0, 0, 1), d(1.7320508F, 1, 1);
  const Line3f along_x(a, b);
  show("line_closest_3d/distanceTo",
       text("From the line through {} and {} to the one through {} and {}, the distance", xyz(a),
            xyz(b), xyz(c), xyz(d)),
       along_x.distanceTo(Line3f(c, d)), 1, 0.4);

  const Line3f closing(V3f(0, 1, 0), V3f(10000, 0, 0));
  show("line_closest_3d/closestPointTo", "x of the crossing", along_x.closestPointTo(closing).x,
       10000, 9000);

  Line3f one, two;
  one.pos = V3f(1, 2, 0);
  two.pos = V3f(0);
  one.dir = two.dir = V3f(0.44721359F, 0.89442718F, 0);
  V3f on_one(0), on_two(0);
  const bool found = closestPoints(one, two, on_one, on_two);
  show("line_closest_3d/closestPoints", "the gap on coincident lines",
       found ? (on_one - on_two).length() : 0, 0, 1);
}

void rays() {
  const Line3f forward(V3f(0), V3f(0, 0, 1));
  const Imath::Sphere3f sphere(V3f(1.5, 0, 10000), 1);
  float t = 0;
  show("ray_sphere_3d/intersectT",
       text("For a ray from {} along {} and a sphere of radius {} at {}, the result",
            xyz(forward.pos), xyz(forward.dir), sphere.radius, xyz(sphere.center)),
       sphere.intersectT(forward, t), false);

  const Line3f down(V3f(0), V3f(0, -1, 0));
  const V3f a(0, 1, 1), b(1, -1, 1), c(-1, 0, -1);
  V3f point, weights;
  bool front = false;
  show("ray_triangle_3d/intersect",
       text("For a ray from {} along {} and the triangle {}, {}, {}, the result", xyz(down.pos),
            xyz(down.dir), xyz(a), xyz(b), xyz(c)),
       intersect(down, a, b, c, point, weights, front), true);
}

void camera() {
  const V3f forward(7, 9, 1), up(0.611593F, 0.7863337F, 0.08737F);
  Imath::M44f frame;
  alignZAxisWithTargetDir(frame, forward, up);
  const auto axis = [&](int i) { return V3f(frame[i][0], frame[i][1], frame[i][2]); };
  show(
      "look_at/alignZAxisWithTargetDir",
      text("Along {} with up along {}, the cosine between the x and z axes", xyz(forward), xyz(up)),
      axis(0).dot(axis(2)), 0, 0.001);
}

int main() {
  lines();
  rays();
  camera();
}
