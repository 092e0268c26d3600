// A subject with a function of every form that the SDK takes. The answers only move inputs about.

#include <cstdio>
#include <plumbline/sdk.hpp>

// The names of our own types, on purpose, and with other layouts.
struct Vec2 {
  double across, up;
};

struct Quat {
  float w, x, y, z;
};

PLUMBLINE_CONVERT(Vec2<double>, Vec2, across, up);
PLUMBLINE_CONVERT(Quat<float>, Quat, x, y, z, w);

// The SDK has always brought this header with it.
static_assert(std::numeric_limits<float>::is_iec559);

const bool printed_before_main = std::puts("starting") >= 0 && std::fflush(stdout) == 0;

PLUMBLINE_SUBJECT(forms) {
  namespace ops = plumbline::ops;
  forms.assume_unit();
  forms.version(1, 2, "beta");

  forms.bind<ops::SegmentTest2d, std::int64_t>([](auto in) { return in.p1.x == INT64_MAX - 1; });
  forms.bind<ops::Orient2d, double>([](const auto& in) { return in.a.x; });
  forms.bind<ops::LineIntersect2d, double>([](auto in) { return native(in.o1); }, "point");
  forms.bind<ops::LineIntersect2d, double>(
      [](auto in) { return in.o1.x < 0 ? std::nullopt : std::optional(native(in.o2)); }, "maybe");
  forms.bind<ops::QuatMultiply, float>([](auto in) { return Quat{native(in.a).w, 1, 2, 3}; });

  forms.bind<ops::RayTriangle3d, double>([](auto in) { return in.o.x > 0; });
  forms.bind<ops::RayBox3d, double>(
      [](auto in) { return in.o.x < 0 ? std::nullopt : std::optional(in.o.x); });

  forms.bind<ops::BezierCubic, double>([](auto in) {
    if (in.t > 1) {
      plumbline::decline("past the end");
    }
    return ops::BezierCubic::Out<double>{in.t < 0 ? std::vector<double>(4) : in.p0, in.p3};
  });
}
