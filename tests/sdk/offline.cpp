// A subject with each way in which a call can end. offline.py and offline.mjs do the same.

#include <cmath>
#include <cstdlib>
#include <plumbline/sdk.hpp>
#include <stdexcept>

namespace {

template <class T>
double turn(const plumbline::ops::Orient2d::In<T>& in) {
  const auto wide = [](T x) { return static_cast<double>(x); };
  return (wide(in.b.x) - wide(in.a.x)) * (wide(in.c.y) - wide(in.a.y)) -
         (wide(in.b.y) - wide(in.a.y)) * (wide(in.c.x) - wide(in.a.x));
}

}  // namespace

PLUMBLINE_SUBJECT(mine) {
  namespace ops = plumbline::ops;
  mine.assume_unit();
  mine.version(1, 4);

  mine.bind<ops::Orient2d, double>(turn<double>);
  mine.bind<ops::Orient2d, double>([](auto in) { return turn(in) > 0 ? 1 : -1; }, "fast");
  mine.bind<ops::Orient2d, std::int64_t>(turn<std::int64_t>);

  // It is right only for an axis of unit length.
  mine.bind<ops::QuatFromAxisAngle, double>([](auto in) {
    const double sine = std::sin(in.angle / 2);
    return plumbline::Quat<double>{in.axis.x * sine, in.axis.y * sine, in.axis.z * sine,
                                   std::cos(in.angle / 2)};
  });

  mine.bind<ops::BezierCubic, float>([](auto in) {
    if (in.t == 2) {
      plumbline::decline("past the \"end\"\n");
    } else if (in.t == 3) {
#ifdef __cpp_exceptions
      throw std::domain_error("no curve \xE9");
#endif
    } else if (in.t == 4) {
      std::_Exit(7);
    }
    return ops::BezierCubic::Out<float>{in.t == 5 ? std::vector<float>(4) : in.p0};
  });
}
