// Some of our own math, bound as a user would bind theirs.

#include <plumbline/math.hpp>
#include <plumbline/sdk.hpp>

using namespace plumbline;

PLUMBLINE_SUBJECT(child) {
  child.bind<ops::Orient2d, float>([](auto in) { return orient_2d(in.a, in.b, in.c); });
  child.bind<ops::SegmentTest2d, float>(
      [](auto in) { return segment_test_2d(in.p1, in.p2, in.q1, in.q2); });
  child.bind<ops::QuatMultiply, float>([](auto in) { return quat_multiply(in.a, in.b); });
  child.bind<ops::Transform3d, float>([](auto in) { return transform_3d(in.matrix, in.v); });
}
