#include <array>
#include <cstdio>
#include <numbers>
#include <plumbline/math.hpp>

int main() {
  using plumbline::Kind;
  using Vec2 = plumbline::Vec2<double>;
  using Vec3 = plumbline::Vec3<double>;

  // Two segments. The kind is exact, and the point is correctly rounded.
  const auto hit = segment_intersect_2d(Vec2{0, 0}, Vec2{3, 3}, Vec2{0, 2}, Vec2{2, 0});
  if (hit.kind == Kind::point) {
    std::printf("the segments cross at (%g, %g)\n", hit.point.x, hit.point.y);
  }

  // Three walls of a prism share no point, and the answer says so.
  const plumbline::Plane<double> a{{1, 0, 0}, 0}, b{{0, 1, 0}, 0}, c{{1, 1, 0}, -1};
  if (three_planes(a, b, c).kind == Kind::none) {
    std::puts("the planes have nothing in common");
  }

  // A quarter turn about z. The axis needs no unit length.
  const auto turn = quat_from_axis_angle(Vec3{0, 0, 5}, std::numbers::pi / 2);
  const Vec3 target = turn.q * Vec3{1, -1, 0} + Vec3{0, 0, 0.5};

  // A straight arm bends to reach that point. The pose goes into our own array.
  const std::array arm{Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{2, 0, 0}};
  std::array<Vec3, 3> pose{};
  if (fabrik(arm, target, 32, 1e-9, pose).kind == Kind::reached) {
    std::printf("the hand is at (%g, %g, %g)\n", pose[2].x, pose[2].y, pose[2].z);
  }
}
