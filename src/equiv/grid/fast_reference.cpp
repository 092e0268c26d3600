#include "equiv/grid/fast_reference.hpp"

#include <algorithm>
#include <cstdlib>

namespace plumbline::equiv {
namespace {

using namespace check;
using Int = std::int64_t;
__extension__ using Int128 = __int128;

/// In the order of FastReference::Shape.
constexpr auto fast_operations = std::to_array<std::string_view>(
    {"orient_2d", "orient_3d", "segment_test_2d", "segment_intersect_2d"});

/// Its coordinates are at most 4096, so nothing here comes near 63 bits.
struct Point {
  Int x, y;

  bool operator==(const Point&) const = default;
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
};

Int cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
Int dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }

enum Turn : Situation { negative, flat, positive, equal_points };

Situation turn_of(Int size) {
  return flat + static_cast<int>(size > 0) - static_cast<int>(size < 0);
}

Situation triangle(Point a, Point b, Point c) {
  const Int area = cross(b - a, c - a);
  return area == 0 && (a == b || b == c || c == a) ? Situation{equal_points} : turn_of(area);
}

Situation tetrahedron(const std::array<Int, 12>& x) {
  const auto floor_plan = [&](std::size_t i) { return Point{x[i] - x[0], x[i + 1] - x[1]}; };
  const auto height = [&](std::size_t i) { return x[i + 2] - x[2]; };
  return turn_of(height(3) * cross(floor_plan(6), floor_plan(9)) +
                 height(6) * cross(floor_plan(9), floor_plan(3)) +
                 height(9) * cross(floor_plan(3), floor_plan(6)));
}

/// Those from `crossing` on are hits.
enum Contact : Situation {
  apart,
  parallel,
  in_line_apart,
  point_beside,
  crossing,
  t_junction,
  shared_end,
  end_to_end,
  point_on,
  overlap,
};

struct Segments {
  Point p1, p2, q1, q2;

  explicit Segments(const Int* x)
      : p1{x[0], x[1]}, p2{x[2], x[3]}, q1{x[4], x[5]}, q2{x[6], x[7]} {}
};

/// The lines meet at the parameters s / f and t / f, with f >= 0.
struct Crossing {
  Int s, t, f;
};

Crossing crossing_of(const Segments& in) {
  const Int f = cross(in.p2 - in.p1, in.q2 - in.q1);
  const Int sign = f < 0 ? -1 : 1;
  return {sign * cross(in.q1 - in.p1, in.q2 - in.q1), sign * cross(in.q1 - in.p1, in.p2 - in.p1),
          sign * f};
}

bool lies_on(Point point, Point from, Point to) {
  return cross(from - point, to - point) == 0 && dot(from - point, to - point) <= 0;
}

/// The first and the last of the four ends that lie on both segments, along p1 to p2.
std::pair<Point, Point> shared_stretch(const Segments& in) {
  const bool forward = dot(in.q2 - in.q1, in.p2 - in.p1) > 0;
  return {lies_on(in.p1, in.q1, in.q2) ? in.p1 : (forward ? in.q1 : in.q2),
          lies_on(in.p2, in.q1, in.q2) ? in.p2 : (forward ? in.q2 : in.q1)};
}

[[gnu::noinline]] Situation parallel_contact(Segments in) {
  if (in.p1 == in.p2 || in.q1 == in.q2) {
    return lies_on(in.p1, in.q1, in.q2) || lies_on(in.q1, in.p1, in.p2) ? point_on : point_beside;
  }
  if (cross(in.q1 - in.p1, in.p2 - in.p1) != 0) {
    return parallel;
  }

  const auto [start, end] = shared_stretch(in);
  if (!lies_on(start, in.p1, in.p2)) {
    return in_line_apart;
  }
  return start == end ? end_to_end : overlap;
}

Situation contact(const Segments& in) {
  const auto [s, t, f] = crossing_of(in);
  if (f == 0) {
    return parallel_contact(in);
  }

  // Without branches, which no predictor could guess.
  const bool outside = (s | t | (f - s) | (f - t)) < 0;
  const int ends = static_cast<int>(s * (f - s) == 0) + static_cast<int>(t * (f - t) == 0);
  return static_cast<int>(!outside) * (crossing + ends);
}

template <std::size_t Count, class Visit>
void for_each_input(std::span<const Int> model, Rows rows, Visit visit) {
  for_each_row<Count>(model, rows, [&](std::array<Int, Count> input) {
    for (const Int slow : model) {
      input[Count - 2] = slow;
      for (const Int fast : model) {
        input[Count - 1] = fast;
        visit(input);
      }
    }
  });
}

/// Ties to even.
Number nearest_integer(Int128 numerator, Int denominator) {
  const Int128 toward_zero = numerator / denominator;
  const Int twice_rest = 2 * std::abs(static_cast<Int>(numerator - toward_zero * denominator));
  const auto whole = static_cast<Int>(toward_zero);
  const bool away = twice_rest > denominator || (twice_rest == denominator && whole % 2 != 0);
  return away ? whole + (numerator < 0 ? -1 : 1) : whole;
}

/// The denominator is below 2^15, so a quotient that is no tie between two floats is far from one,
/// and rounding it to double first does no harm.
Number nearest_float(Type type, Int128 numerator, Int denominator) {
  constexpr Int exact_in_double = Int{1} << 53;
  if (-exact_in_double < numerator && numerator < exact_in_double) {
    const double quotient =
        static_cast<double>(static_cast<Int>(numerator)) / static_cast<double>(denominator);
    return type == Type::f32 ? static_cast<float>(quotient) : quotient;
  }

  // Only a double gets here. Its quotient has 39 bits or more, and 32 are added. Where the division
  // is not exact, the last is set, which keeps the result off every tie.
  const Int128 shifted = numerator * (Int128{1} << 32);
  const Int128 size = shifted < 0 ? -shifted : shifted;
  const auto quotient = static_cast<double>(size / denominator | (size % denominator != 0 ? 1 : 0));
  return (shifted < 0 ? -quotient : quotient) * 0x1p-32;
}

}  // namespace

bool has_fast_reference(const Operation& op) {
  return std::ranges::count(fast_operations, op.name) != 0;
}

FastReference::FastReference(const Target& target, const InputSet& set, Number unit)
    : set_(set),
      type_(target.type),
      unit_(unit),
      first_(static_cast<Int>(set.values[0])),
      spacing_(static_cast<std::uint64_t>(set.values[1] - set.values[0])) {
  shape_ = static_cast<Shape>(look_up(target.op->name, fast_operations, "operation for a grid"));
  if (shape_ == Shape::triangle || shape_ == Shape::tetrahedron) {
    decisions_ = {-1, 0, 1, 0};
    return;
  }

  for (Situation situation = 0; situation <= overlap; ++situation) {
    const bool hit = situation >= crossing;
    const Kind kind = situation == overlap ? Kind::overlap : (hit ? Kind::point : Kind::none);
    decisions_[situation] =
        shape_ == Shape::segment_test ? static_cast<int>(hit) : static_cast<int>(kind);
  }
}

void FastReference::situations(Rows rows, Situation* out) const {
  const std::span<const Int> model = set_.model;
  if (shape_ == Shape::triangle) {
    for_each_input<6>(model, rows, [&](const auto& x) {
      *out++ = triangle({x[0], x[1]}, {x[2], x[3]}, {x[4], x[5]});
    });
  } else if (shape_ == Shape::tetrahedron) {
    for_each_input<12>(model, rows, [&](const auto& x) { *out++ = tetrahedron(x); });
  } else {
    for_each_input<8>(model, rows, [&](const auto& x) { *out++ = contact(Segments(x.data())); });
  }
}

std::uint32_t FastReference::numbers_due(Situation situation) const {
  if (shape_ != Shape::segment_meeting || situation < crossing) {
    return 0;
  }
  return situation == overlap ? 0b11110 : 0b01110;
}

Meeting FastReference::meeting(std::span<const Int> model) const {
  const Segments in(model.data());
  const Point along = in.p2 - in.p1;
  const auto parameter = [this](Int above, Int below) {
    return nearest_float(type_, above, below);
  };
  if (const auto [s, t, f] = crossing_of(in); f != 0) {
    return {numbers_due(crossing),
            {parameter(s, f), parameter(t, f), coordinate(in.p1.x * f + along.x * s, f),
             coordinate(in.p1.y * f + along.y * s, f)}};
  }

  const auto [start, end] = shared_stretch(in);
  const auto on = [&](Point point, Point from, Point to) {
    return from == to ? 0 : parameter(dot(point - from, to - from), dot(to - from, to - from));
  };
  return {numbers_due(start == end ? end_to_end : overlap),
          {on(start, in.p1, in.p2), on(start, in.q1, in.q2), coordinate(start.x, 1),
           coordinate(start.y, 1), coordinate(end.x, 1), coordinate(end.y, 1)}};
}

Number FastReference::coordinate(Int numerator, Int denominator) const {
  const Int128 placed = Int128{first_} * denominator + Int128{spacing_} * numerator;
  return is_integer(type_) ? nearest_integer(placed, denominator)
                           : nearest_float(type_, placed, denominator) * unit_;
}

}  // namespace plumbline::equiv
