#include <plumbline/sdk.hpp>

#include "engine.hpp"

PLUMBLINE_CONVERT(Vec2<float>, Point, x, y);

PLUMBLINE_SUBJECT(mine) {
  mine.bind<plumbline::ops::SegmentTest2d, float>(
      [](auto in) { return crosses(native(in.p1), native(in.p2), native(in.q1), native(in.q2)); });
}
