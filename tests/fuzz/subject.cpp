// A function for each way in which a campaign can go. Each has an operation and a type to itself.

#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <plumbline/sdk.hpp>
#include <vector>

namespace {

using namespace plumbline;

template <class T>
Quat<T> product(const ops::ProductIn<T>& in) {
  const auto [a, b] = in;
  return {
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

template <class Wide, class T>
Wide area(Vec2<T> a, Vec2<T> b, Vec2<T> c) {
  return (Wide(b.x) - a.x) * (Wide(c.y) - a.y) - (Wide(b.y) - a.y) * (Wide(c.x) - a.x);
}

/// An ordinary build reads some harmless number.
float one_past_the_end(std::size_t size) {
  const std::vector<float> numbers(size);
  const volatile float* first = numbers.data();
  return first[size];
}

}  // namespace

PLUMBLINE_SUBJECT(mixed) {
  mixed.bind<ops::QuatMultiply, double>(product<double>);

  mixed.bind<ops::QuatMultiply, float>([](auto in) {
    if (in.a.x == 0 && in.a.y > 0) {
      one_past_the_end(3);
    }
    return product(in);
  });

  // Wrong for collinear points, unless it has been mended.
  mixed.bind<ops::Orient2d, float>([](auto in) {
    const auto sign = area<long double>(in.a, in.b, in.c);
    return sign == 0 && std::getenv("MENDED") == nullptr ? 1 : sign;
  });

  // Two faults, so that a search has to go on after a crash.
  mixed.bind<ops::Orient2d, double>([](auto in) {
    if (in.a.x == in.b.x && in.a.y == in.b.y) {
      std::abort();
    }
    return -area<long double>(in.a, in.b, in.c);
  });

  mixed.bind<ops::Orient2d, std::int32_t>(
      [](auto in) { return area<std::int32_t>(in.a, in.b, in.c); });

  // Wrong only for distinct points on a slanted line.
  mixed.bind<ops::Orient2d, std::int64_t>([](auto in) {
    __extension__ using Wide = __int128;
    for (const std::int64_t x : {in.a.x, in.a.y, in.b.x, in.b.y, in.c.x, in.c.y}) {
      if (x < -(std::int64_t{1} << 61) || x > std::int64_t{1} << 61) {
        decline("too large");
        return 0;
      }
    }
    const Wide twice = area<Wide>(in.a, in.b, in.c);
    const bool slanted = in.a.x != in.b.x && in.b.x != in.c.x && in.c.x != in.a.x &&
                         in.a.y != in.b.y && in.a.x - in.b.x != in.a.y - in.b.y;
    return twice == 0 && !slanted ? 0 : twice < 0 ? -1 : 1;
  });

  mixed.bind<ops::Orient3d, float>([](auto) {
    decline("not written yet");
    return 0;
  });

  mixed.bind<ops::Orient3d, double>([](auto) {
    if (static int calls = 0; ++calls == 50) {
      _exit(0);
    }
    decline("not yet");
    return 0;
  });

  mixed.bind<ops::QuatRotate, float>([](auto in) {
    while (in.v.x > 0) {
      pause();
    }
    decline("only hangs");
    return in.v;
  });

  // Its hundredth answer is wrong, whatever the case.
  mixed.bind<ops::Transform2d, double>([](auto in) {
    static int calls = 0;
    const auto row = [&](std::size_t i) {
      const auto& m = in.matrix.rows[i];
      return m[0] * in.v.x + m[1] * in.v.y + m[2] * in.v.z;
    };
    return Vec3<double>{++calls == 100 ? NAN : row(0), row(1), row(2)};
  });
}
