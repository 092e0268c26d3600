// Integer functions whose ranges are known, and some that no proof may be given for. A comment
// such as "hidden" marks the line that a report must name.

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdlib>
#include <plumbline/sdk.hpp>

using namespace plumbline;
using namespace plumbline::roles;

// The compilers see some of the planted overflows too.
#pragma GCC diagnostic ignored "-Woverflow"

// For the ranges in a switch.
#pragma GCC diagnostic ignored "-Wpedantic"

#ifndef AREA
#define AREA std::int64_t
#endif

namespace {

using Point = Vec2<std::int32_t>;
__extension__ using Int128 = __int128;

int hidden_turn(Point a, Point b, Point c) {
  const std::int64_t area = (std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y) -
                            (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
  if (a.x == 12345 && b.y == -777 && c.x == 4242) {
    const int scaled = static_cast<int>(area) * 64;  // hidden
    return scaled < 0 ? -1 : scaled > 0 ? 1 : 0;
  }
  return area < 0 ? -1 : area > 0 ? 1 : 0;
}

template <class T>
T cross(Vec2<T> a, Vec2<T> b) {
  const T product = a.x * b.y - a.y * b.x;  // cross
  return product;
}

std::int64_t area(Point a, Point b) { return static_cast<AREA>(a.x) * b.y; }

Int128 wide_product(std::int64_t a, std::int64_t b) { return Int128{a} * b; }

template <class T>
bool is_near(Vec2<T> a, Vec2<T> b) {
  return std::abs(a.x - b.x) <= 4 && std::abs(a.y - b.y) < (std::is_integral_v<T> ? 5 : 4);
}

int calls = 0;
int factor = 1;
const int radius = 50'000;
const unsigned unsigned_radius = 70'000;
const int doubled = std::max(1, 2);

struct Packed {
  unsigned low : 4;
};

struct Scalar {
  const char* name;
  int (*function)(int);
};

// NOLINTBEGIN: some of these are wrong on purpose.
const Scalar scalars[]{
    {"fixed_square", [](int x) { return static_cast<int>(std::int64_t{x} * x >> 16); }},
    {"cancels", [](int x) { return static_cast<int>((x + 1U) * (x + 1U) - 1U * x * x); }},
    {"loop",
     [](int x) {
       int sum = 0;
       for (int i = 0; i < 10; ++i) {
         sum += x * doubled;
       }
       return sum;
     }},
    {"clamped", [](int x) { return std::clamp(x, -1000, 1000) * 2'000'000; }},
    {"shifted", [](int x) { return x * 256 / 3 + (x >> 1) % 7; }},
    {"narrowed", [](int x) { return static_cast<std::int16_t>(x * 3) / 2; }},
    {"asserts",
     [](int x) {
       assert(x > -500);
       return x;
     }},
    {"table",
     [](int x) {
       static const int weights[]{1, 1000, 10, 100};
       return weights[x & 3] * x;
     }},
    {"finite", [](int x) { return std::isfinite(0.5 * x) ? x * 4 : 0; }},
    {"guarded",
     [](int x) {
       const std::int64_t square = std::int64_t{x} * x;
       return square >> 31 == 0 ? static_cast<int>(square) : -1;
     }},
    {"constant_square", [](int x) { return x > 99 ? static_cast<int>(x < radius * radius) : 0; }},
    {"unsigned_square",
     [](int x) { return x > 99 && x + 0U < unsigned_radius * unsigned_radius ? 1 : 0; }},
    {"all_ones", [](int x) { return x > 0 && x + 0U < -1U ? 1 : 0; }},
    {"case_range",
     [](int x) {
       switch (x) {
         case -500 ... - 100:
           return x * 3;
         case 100 ... 1000:
           return x * 3'000'000;
         default:
           return 0;
       }
     }},

    {"keeps_state", [](int x) { return x + 0 * ++calls; }},                    // keeps_state
    {"reads_variable", [](int x) { return x * factor; }},                      // reads_variable
    {"calls_out", [](int x) { return x == 9 ? std::rand() : 0; }},             // calls_out
    {"root", [](int x) { return static_cast<int>(std::sqrt(1.0 * x * x)); }},  // root
    {"by_zero", [](int x) { return 100 / x; }},                                // by_zero
    {"unset",
     [](int x) {
       int values[2];
       values[0] = 1;
       return values[x == 77 ? 1 : 0] + 1;  // unset
     }},
    {"past_the_end",
     [](int x) {
       struct {
         int values[2], next;
       } local{};
       return local.values[x == 77 ? 2 : 0];  // past_the_end
     }},
    {"bit_field",
     [](int x) {
       Packed packed{};
       packed.low = x;  // bit_field
       return static_cast<int>(packed.low);
     }},
    {"assembly",
     [](int x) {
       __asm__("" : "+r"(x));  // assembly
       return x;
     }},
    {"many_paths",
     [](int x) {
       int count = 0;
       for (int bit = 0; bit < 16; ++bit)
         count += (x >> bit & 1) != 0 ? 1 : 0;  // many_paths
       return count;
     }},
};
// NOLINTEND

}  // namespace

PLUMBLINE_SUBJECT(mine) {
  mine.bind<ops::Orient2d, std::int32_t>([](auto in) { return hidden_turn(in.a, in.b, in.c); });

  using Binary = std::int32_t (*)(Point, Point);
  mine.check("cross", cross<std::int32_t>, offset("a"), offset("b"))
      .reference(Binary([](Point a, Point b) { return b.y * (a.x + 1) - b.y - b.x * a.y; }));
  mine.check("cross", cross<float>, offset("a"), offset("b"));
  mine.check("rare_slip", cross<std::int32_t>, offset("a"), offset("b"))
      .reference(
          Binary([](Point a, Point b) { return a.x == 321 && b.x - a.y == 99 ? 0 : cross(a, b); }));
  mine.check("near", is_near<std::int32_t>, point("a"), point("b"));
  mine.check("near", is_near<float>, point("a"), point("b"));
  mine.check("area", area, offset("a"), offset("b"));
  mine.check(
      "wide", [](Vec2<std::int64_t> a) { return wide_product(a.x, a.y) > 0; }, offset("a"));
  mine.check(
      "sum",
      [](const std::vector<int>& all) {
        int sum = 0;
        for (const int x : all) {
          sum += x;
        }
        return sum;
      },
      list(integer("all"), 0, 5));

  for (const Scalar& scalar : scalars) {
    mine.check(scalar.name, scalar.function, integer("x"));
  }
  mine.check(
          "assumed", +[](int x) { return 100 / x; }, integer("x"))
      .assume([](int x) { return x != 0; });

  // Without its cast, each reference is the function, and the assumption hides the overflow.
  mine.check(
          "unsigned_reference", +[](int x) { return x < 100; }, integer("x"))
      .reference(+[](int x) { return static_cast<unsigned>(x) < 100U; });
  mine.check(
          "narrow_reference", +[](int x) { return x; }, integer("x"))
      .reference(+[](int x) -> int { return static_cast<short>(x); });
  mine.check(
          "harmless_cast", +[](int x) { return x * x; }, integer("x"))
      .reference(+[](int x) { return static_cast<int>(std::int64_t{x} * x); });
  mine.check(
          "unsigned_assume", +[](int x) { return x == -70'000 ? x * x : 0; }, integer("x"))
      .assume([](int x) { return static_cast<unsigned>(x) > 100U; });

  mine.check(
          "rarely_assumed", +[](int x) { return x; }, integer("x"))
      .assume([](int x) { return x == 123'456; });
  mine.check(
      "third", +[](Point a) { return a.x / 3.0; }, point("a"));
  mine.check(
      "third", +[](Vec2<float> a) { return a.x / 3; }, point("a"));
  mine.check(
      "gap", +[](Point a) { return a.x; }, point("a"));
  mine.check(
          "gap", +[](Vec2<float> a) { return a.x == 50 ? 0 : a.x; }, point("a"))
      .assume([](Vec2<float> a) { return a.x != 50; });
}
