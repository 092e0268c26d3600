// A function for each rule by which the user's own code is judged. The name says what the tests
// expect: `fine_` has no finding, and any other has the finding of the check that it starts with.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <plumbline/sdk.hpp>
#include <vector>

using namespace plumbline::roles;

namespace {

struct V {
  float x, y;
};

V operator-(V a, V b) { return {a.x - b.x, a.y - b.y}; }
V operator/(V a, float s) { return {a.x / s, a.y / s}; }
float dot(V a, V b) { return a.x * b.x + a.y * b.y; }
float cross(V a, V b) { return a.x * b.y - a.y * b.x; }
float norm(V a) { return std::sqrt(dot(a, a)); }

float angle_by_acos(V a, V b) {
  return std::acos(std::clamp(dot(a, b) / (norm(a) * norm(b)), -1.0F, 1.0F));
}
float angle_by_atan(V a, V b) { return std::atan2(std::fabs(cross(a, b)), dot(a, b)); }

V toward(V from, V to) {
  const float gap = norm(to - from);
  return gap == 0 ? V{0, 0} : (to - from) / gap;
}

V toward_with_epsilon(V from, V to) {
  const float gap = norm(to - from);
  return gap < 1e-3F ? V{0, 0} : (to - from) / gap;
}

float width_from_zero(V a, V b, V c) {
  return std::max({0.0F, a.x, b.x, c.x}) - std::min({a.x, b.x, c.x});
}

float needle(float x) {
  if (std::fabs(x - 0.7331F) < 1e-5F) {
    return (x + 4096) - 4096;
  }
  if (x > 2) {  // Out of its range.
    return 0;
  }
  return x;
}

float hit_distance(float height, V down) {
  return down.y < 0 ? height / -down.y : std::numeric_limits<float>::infinity();
}

float far_hit(V origin, V d, V target, float radius) {
  const V center = target - origin;
  const float along = dot(center, d);
  const bool hits = along * along - dot(center, center) + radius * radius >= 0;
  return hits ? along : std::numeric_limits<float>::max();
}

/// Where a ray enters the strip from -1 to 1. `flips` is the test of whether it runs backward.
template <class Flips>
float strip_entry(float from, float step, const Flips& flips) {
  const float low = (-1 - from) / step;
  const float high = (1 - from) / step;
  const float entry = std::max(0.0F, flips(step) ? high : low);
  return entry <= (flips(step) ? low : high) ? entry : std::numeric_limits<float>::infinity();
}

std::optional<V> crossing(V a, V along_a, V b, V along_b) {
  const double across = double{along_a.x} * along_b.y - double{along_a.y} * along_b.x;
  if (across == 0) {
    return std::nullopt;
  }
  const double t = ((double{b.x} - a.x) * along_b.y - (double{b.y} - a.y) * along_b.x) / across;
  return V{static_cast<float>(a.x + t * along_a.x), static_cast<float>(a.y + t * along_a.y)};
}

float farthest(V from, const std::vector<V>& points) {
  float most = 0;
  for (const V p : points) {
    most = std::max(most, norm(p - from));
  }
  return most;
}

std::vector<int> order_by_x(const std::vector<V>& points, std::size_t skipped) {
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin() + std::min(skipped, order.size()), order.end(),
                   [&](int a, int b) { return points[a].x < points[b].x; });
  return order;
}

void check_numbers(plumbline::Bindings& mine) {
  mine.check("value_acos", angle_by_acos, direction("a"), direction("b"));
  mine.check("fine_atan", angle_by_atan, direction("a"), direction("b")).reference(angle_by_acos);
  mine.check("value_wrong_formula", angle_by_atan, direction("a"), direction("b"))
      .reference([](V a, V b) { return std::asin(std::fabs(cross(a, b)) / (norm(a) * norm(b))); });
  mine.check("value_needle", needle, parameter("x"));

  // Its own sensitivity to the length of d would hide its error, were d not exactly unit.
  mine.check(
      "value_pythagoras",
      [](V p, V d) { return std::sqrt(std::max(0.0F, dot(p, p) - dot(p, d) * dot(p, d))); },
      offset("p"), unit("d"));

  mine.check(
      "fine_pole", [](float x) { return 1 / x; }, number("x", -1, 1));
  mine.check(
      "fine_root", [](float x) { return std::sqrt(x); }, number("x", -1, 1));
  mine.check("fine_infinity", hit_distance, length("height"), unit("down"));
  mine.check("result_false_hit", far_hit, point("o"), unit("d"), point("center"), length("radius"));
  mine.check("fine_crossing", crossing, point("a"), direction("u"), point("b"), direction("v"));
  mine.check(
      "fine_cell", [](float x) { return std::floor(x * 10); }, number("x", -100, 100));
}

void check_decisions(plumbline::Bindings& mine) {
  const auto touches = [](V a, V b, float r) { return dot(a - b, a - b) <= r * r; };
  const auto overlaps = [](V a, V b, float r) { return dot(a - b, a - b) < r * r; };
  const auto by_root = [](V a, V b, float r) { return norm(a - b) <= r; };
  mine.check("fine_touches", touches, point("a"), point("b"), length("r")).reference(by_root);
  mine.check("result_strict", overlaps, point("a"), point("b"), length("r")).reference(by_root);

  mine.check(
          "fine_parallel", [](V a, V b) { return cross(a, b) == 0; }, unit("a"), offset("b"))
      .reference([](V a, V b) { return a.x * b.y == a.y * b.x; })
      .assume([](V a, V) { return a.x * a.y == 0; });
  mine.check(
      "fine_cone", [](V a, V b) { return dot(a, b) > 0.9995F; }, unit("a"), unit("b"));

  const auto sorted = [](const std::vector<V>& points) { return order_by_x(points, 0); };
  const auto but_one = [](const std::vector<V>& points) { return order_by_x(points, 1); };
  mine.check("fine_order", sorted, list(point("points")));
  mine.check("result_order", but_one, list(point("points"))).reference(sorted);
}

void check_properties(plumbline::Bindings& mine) {
  const auto has_points = [](const std::vector<V>& points) { return !points.empty(); };
  const auto holds = [](float radius, const std::vector<V>& points) {
    return farthest(points[0], points) - radius;
  };
  const auto radius = [](const std::vector<V>& points) { return farthest(points[0], points); };
  const auto short_radius = [](const std::vector<V>& points) {
    return farthest(points[0], points) * (points.size() > 2 ? 0.999F : 1);
  };

  mine.check("fine_radius", radius, list(point("p"))).assume(has_points).ensure("holds", holds);
  mine.check("holds_short", short_radius, list(point("p")))
      .assume(has_points)
      .ensure("holds", holds);

  // A bool gets no allowance, so a radius that is rounded down fails.
  mine.check("strictly_rounded", radius, list(point("p")))
      .assume(has_points)
      .ensure("strictly",
              [holds](float got, const std::vector<V>& p) { return holds(got, p) <= 0; });
  mine.check("never_assumed", radius, list(point("p"))).assume([](const std::vector<V>& p) {
    return p.size() > 1000;
  });
}

void check_borders(plumbline::Bindings& mine) {
  // Rounding cannot change a comparison of two inputs, so its tie excuses nothing.
  const auto level_gap = [](V a, V b) {
    return a.y != b.y ? -1 : std::sqrt(std::fabs(a.x * a.x - 2 * a.x * b.x + b.x * b.x));
  };
  mine.check("value_level", level_gap, point("a"), point("b"));
  mine.check("value_level_reference", level_gap, point("a"), point("b")).reference([](V a, V b) {
    return a.y != b.y ? -1 : std::fabs(a.x - b.x);
  });

  mine.check(
          "value_let_in", [](float t) { return t * std::log(t); }, number("t", -1, 1))
      .assume([](float t) { return t >= 0; })
      .reference([](float t) { return t == 0 ? 0 : t * std::log(t); });
  mine.check(
      "value_far_out", [](float x) { return std::sinh(x) / std::cosh(x); }, number("x"));

  mine.check(
          "across_zero",
          [](V a) {
            return V{-a.y, 0};
          },
          direction("a"))
      .ensure("across", [](V got, V) { return std::fabs(got.y) / norm(got); });
  mine.check(
          "fine_reject",
          [](V v, V n) {
            return V{v.x - n.x * dot(v, n), v.y - n.y * dot(v, n)};
          },
          offset("v"), unit("n"))
      .ensure("across", [](V got, V, V n) { return std::fabs(dot(got, n)); });
  mine.check("fine_no_hit", hit_distance, length("height"), unit("down"))
      .ensure("ahead", [](float got, float, V down) { return std::isinf(got) == (down.y >= 0); });

  // It divides by zero on its way to an infinity that is a value.
  const auto strip = [](float from, float step) {
    return strip_entry(from, step, [](float s) { return s <= 0; });
  };
  mine.check("inside_missed", strip, number("from", -0.5, 0.5), number("step", -1, 1))
      .ensure("inside", [](float got, float, float) { return got == 0; });

  mine.check(
          "fine_rounded_up", [](V v) { return v / norm(v); }, direction("v"))
      .ensure("along", [](V got, V v) { return std::acos(dot(got, v) / norm(v)) - 0.01F; });

  const auto per_area = [](V a, V b) {
    return cross(a, b) == 0 ? std::numeric_limits<float>::infinity() : 1 / cross(a, b);
  };
  mine.check("fine_rare_infinity", per_area, offset("a"), offset("b"));
}

void check_learning(plumbline::Bindings& mine) {
  mine.check("fine_toward", toward, point("from"), point("to"));
  mine.check("scaling_epsilon", toward_with_epsilon, point("from"), point("to"));
  mine.check("fine_epsilon", toward_with_epsilon, point("from"), point("to")).without("scaling");
  mine.check("unit_declared", toward, point("from"), point("to")).gives(unit("way"));
  mine.check("moving_width", width_from_zero, point("a"), point("b"), point("c"));

  const auto longest = [](float a, float b, float c) {
    return a > b && a > c ? a : b > a && b > c ? b : c;
  };
  mine.check("swapping_tie", longest, length("a"), length("b"), length("c"));
  mine.check(
      "unit_fallback",
      [](V v) {
        return v.x == 0 ? V{0, 2} : v / norm(v);
      },
      direction("v"));
  mine.check(
      "range_fallback", [](V a, V b) { return cross(a, b) == 0 ? 7 : angle_by_atan(a, b); },
      direction("a"), direction("b"));

  // Around the origin, a short move of its point changes nothing.
  mine.check(
      "fine_reach", [](V p, float r) { return std::max(norm(p), r); }, point("p"), length("r"));

  // At zero, swapping should negate the answer, and the fallback is the same both ways.
  mine.check(
      "fine_fallback",
      [](V a, V b) { return cross(a, b) == 0 ? 1 : cross(a, b) / std::fabs(cross(a, b)); },
      offset("a"), offset("b"));

  const auto sinc = [](float x) { return std::sin(x) / x; };
  mine.check("special_nan_sinc", sinc, number("x", -3, 3));
  mine.check("fine_sinc", sinc, number("x", -3, 3)).without("special_nan");

  // It is negative past a full turn, which ordinary angles never reach.
  mine.check(
      "fine_chord", [](float a) { return a == 0 ? 1 : std::sin(a / 2) / (a / 2); }, angle("a"));
}

}  // namespace

PLUMBLINE_SUBJECT(mine) {
  check_numbers(mine);
  check_decisions(mine);
  check_properties(mine);
  check_borders(mine);
  check_learning(mine);
}
