// A subject with each way in which a call can end. offline.py and offline.mjs do the same.

#include <algorithm>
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

/// The side of each edge is rounded in its own way, so it leaks.
plumbline::ops::RayTriangleOut<double> shoot(const plumbline::ops::RayTriangleIn<double>& in) {
  const auto side = [&](auto p, auto q) {
    const plumbline::Vec3<double> u{p.x - in.o.x, p.y - in.o.y, p.z - in.o.z};
    const plumbline::Vec3<double> v{q.x - p.x, q.y - p.y, q.z - p.z};
    return in.d.x * (u.y * v.z - u.z * v.y) + in.d.y * (u.z * v.x - u.x * v.z) +
           in.d.z * (u.x * v.y - u.y * v.x);
  };
  const auto [least, most] = std::minmax({side(in.a, in.b), side(in.b, in.c), side(in.c, in.a)});
  return {least >= 0 || most <= 0 ? plumbline::Kind::point : plumbline::Kind::none};
}

}  // namespace

static_assert(plumbline::ops::RayTriangleOut<float>::hit_kind == plumbline::Kind::point);
static_assert(plumbline::ops::RayBoxOut<float>::hit_kind == plumbline::Kind::hit);
static_assert(plumbline::ops::RaySphereOut<float>::hit_kind == plumbline::Kind::hit);

PLUMBLINE_SUBJECT(mine) {
  namespace ops = plumbline::ops;
  mine.assume_unit();
  mine.version(1, 4);

  mine.bind<ops::Orient2d, double>(turn<double>);
  mine.bind<ops::Orient2d, double>([](auto in) { return turn(in) > 0 ? 1 : -1; }, "fast");
  mine.bind<ops::Orient2d, std::int64_t>(turn<std::int64_t>);
  mine.bind<ops::RayTriangle3d, double>(shoot);
  mine.bind<ops::RayTriangle3d, double>(shoot, "again");

  // It is right only for an axis of unit length.
  mine.bind<ops::QuatFromAxisAngle, double>([](auto in) {
    const double sine = std::sin(in.angle / 2);
    return plumbline::Quat<double>{in.axis.x * sine, in.axis.y * sine, in.axis.z * sine,
                                   std::cos(in.angle / 2)};
  });

  mine.bind<ops::BezierCubic, float>([](const auto& in) {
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
