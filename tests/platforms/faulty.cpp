// A subject with the usual faults, and one that $MODE chooses. It does nothing but IEEE arithmetic,
// so its findings must be the same on every system.

#ifdef _WIN32
// As in most game code. Its macros must not break the SDK.
#include <windows.h>
#endif

#include <cassert>
#include <cmath>
#include <cstdlib>
#include <plumbline/sdk.hpp>
#include <stdexcept>

namespace {

void misbehave(std::string_view mode) {
  if (mode == "faults") {
    int* volatile nowhere = nullptr;
    *nowhere = 1;
  } else if (mode == "throws") {
    throw std::domain_error("no direction");
  }
  assert(mode != "asserts");
  for (volatile bool stuck = mode == "hangs"; stuck;) {
  }
}

template <class T>
T determinant(const plumbline::ops::Orient2d::In<T>& in) {
  return (in.b.x - in.a.x) * (in.c.y - in.a.y) - (in.b.y - in.a.y) * (in.c.x - in.a.x);
}

}  // namespace

PLUMBLINE_SUBJECT(faulty) {
  namespace ops = plumbline::ops;
  const char* chosen = std::getenv("MODE");

  faulty.bind<ops::Orient2d, float>([mode = std::string(chosen == nullptr ? "" : chosen)](auto in) {
    if (in.a.x == in.b.x && in.a.y == in.b.y) {
      misbehave(mode);
    }
    return determinant(in);
  });
  faulty.bind<ops::Orient2d, double>(determinant<double>);

  // The detour through double loses the low bits of large coordinates.
  faulty.bind<ops::Orient2d, std::int64_t>([](auto in) {
    const auto rounded = [](auto p) {
      return plumbline::Vec2<double>{static_cast<double>(p.x), static_cast<double>(p.y)};
    };
    return determinant<double>({rounded(in.a), rounded(in.b), rounded(in.c)});
  });

  faulty.bind<ops::QuatNormalize, float>([](auto in) {
    const auto [x, y, z, w] = in.q;
    const float length = std::sqrt(x * x + y * y + z * z + w * w);
    return plumbline::Quat<float>{x / length, y / length, z / length, w / length};
  });

  // Lists in both directions.
  faulty.bind<ops::BezierCubic, double>([](auto in) {
    for (std::size_t i = 0; i < in.p0.size(); ++i) {
      in.p0[i] += in.t * (in.p3[i] - in.p0[i]);
    }
    return ops::BezierCubic::Out<double>{in.p0};
  });
}
