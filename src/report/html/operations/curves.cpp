// The pictures of two circles, of the roots of a parabola, and of a Bezier curve.

#include <limits>

#include "report/html/operations/shapes.hpp"

namespace plumbline::report::html::curves {
namespace {

using oracle::Exact;

/// The straight pieces of a parabola.
constexpr int curve_pieces = 48;

void compare_lists(Drawing& d, const std::vector<Point>& right, const std::vector<Point>& got) {
  for (const Point& point : right) {
    d.compare(point, {});
  }
  for (const Point& point : got) {
    d.compare({}, point);
  }
  pair_with_nearest(d, right, got);
}

/// The point of the second circle that comes nearest to touching the first.
void add_touching_place(Drawing& d, const Ball& first, const Ball& second) {
  const V3 step = rounded(second.centre - first.centre);
  const Number distance = length_of(step);
  if (distance == 0 || first.radius <= 0) {
    return;
  }

  const Number sense = std::fabs(distance + second.radius - first.radius) <
                               std::fabs(std::fabs(distance - second.radius) - first.radius)
                           ? 1
                           : -1;
  const V3 spoke = step * (sense * second.radius);
  d.scene.sight = Point{0, 0, 1};
  d.scene.gap_candidates.push_back(
      {second.centre + Point{spoke.x / distance, spoke.y / distance, 0},
       "circle 2",
       {first.centre, first.centre, first.colour},
       "circle 1",
       first.radius});
}

void draw_circles(Drawing& d) {
  d.scene.balls = {
      {d.mark("center1", Colour::first), d.in.number("radius1").value(), Colour::first},
      {d.mark("center2", Colour::second), d.in.number("radius2").value(), Colour::second}};
  add_touching_place(d, d.scene.balls[0], d.scene.balls[1]);
  compare_lists(d, d.right.points("points"), d.got.points("points"));
}

/// Where the curve's corners go: evenly about the places that matter, and ever closer to each, so
/// that a zoom still shows where it crosses.
std::vector<Number> sample_xs(const std::vector<Number>& places) {
  const auto [low, high] = std::ranges::minmax(places);
  const Number width = high > low ? high - low : std::max(std::fabs(low), 1.0L);
  std::vector<Number> xs;
  for (int i = 0; i <= curve_pieces; ++i) {
    xs.push_back((low + high) / 2 + width * (1.5L * i / curve_pieces - 0.75L));
  }
  for (const Number place : places) {
    for (int bits = 6; bits < std::numeric_limits<double>::digits; bits += 6) {
      const Number step = std::scalbn(width, -bits);
      xs.insert(xs.end(), {place - step, place + step});
    }
  }
  std::ranges::sort(xs);
  return xs;
}

void draw_parabola(Drawing& d) {
  const Number a = d.in.number("a").value();
  const Number b = d.in.number("b").value();
  const Number c = d.in.number("c").value();
  std::vector<Number> places = d.right.numbers("roots");
  if (places.empty()) {
    places.push_back(a == 0 ? 0 : -b / (2 * a));
  }

  std::vector<Point> curve;
  Number highest = 0;
  for (const Number x : sample_xs(places)) {
    curve.push_back({x, (oracle::Exact(a) * x + b) * x + c, 0});
    highest = std::max(highest, std::fabs(curve.back()[1].approximate()));
  }
  const Number width = (curve.back()[0] - curve.front()[0]).approximate();
  for (Point& point : curve) {
    point[1] = point[1] * (highest == 0 ? 1 : width / (2 * highest));
  }

  const Point left{curve.front()[0], 0, 0};
  d.scene.strokes.push_back({left, {curve.back()[0], 0, 0}, Colour::guide, Extent::line});
  d.scene.marks.push_back({left, "y = 0", Colour::guide, Symbol::none});
  for (std::size_t i = 1; i < curve.size(); ++i) {
    d.scene.strokes.push_back({curve[i - 1], curve[i], Colour::first});
  }
  compare_lists(d, d.right.points("roots"), d.got.points("roots"));
  d.notes.emplace_back("The curve is y = a x\u00b2 + b x + c, with y scaled to fit.");
}

/// From `t + first` to `t + last`. In a section it stops at the ends of the curve.
void add_arc(Drawing& d, const std::array<Point, 4>& controls, Number t, Number first, Number last,
             Shown shown) {
  const auto on_curve = [&](Number offset) {
    const Exact s = Exact(t) + offset;
    const Exact r = 1 - s;
    return controls[0] * (r * r * r) + controls[1] * (r * r * s * 3) +
           controls[2] * (r * s * s * 3) + controls[3] * (s * s * s);
  };
  if (shown == Shown::in_section) {
    first = std::max(first, std::min(-t, 0.0L));
    last = std::min(last, std::max(1 - t, 0.0L));
  }

  const int pieces = shown == Shown::in_section ? 8 : 32;
  const Number step = (last - first) / pieces;
  for (int i = 0; i < pieces; ++i) {
    d.scene.strokes.push_back({on_curve(first + i * step), on_curve(first + (i + 1) * step),
                               Colour::first, Extent::segment, shown});
  }
}

void draw_bezier(Drawing& d) {
  const std::size_t dimensions = d.in.numbers("p0").size();
  const Number t = d.in.number("t").value();
  std::array<Point, 4> controls;
  Number size = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    controls[i] = d.in.point(fmt::format("p{}", i)).value();
    size = std::max(size, norm(controls[i] - controls[0]));
  }

  // One dimension is drawn as a graph over t.
  const Number span = 1.5L * (size > 0 ? size : 1);
  const auto placed = [&](const std::optional<Point>& p, Number at) -> std::optional<Point> {
    return p && dimensions == 1 ? Point{at * span, (*p)[0], 0} : p;
  };
  d.scene.flat = dimensions < 3;
  for (std::size_t i = 0; i < 4; ++i) {
    controls[i] = *placed(controls[i], i / 3.0L);
    d.scene.marks.push_back({controls[i], fmt::format("p{}", i), Colour::first});
    d.scene.strokes.push_back({controls[i == 0 ? 0 : i - 1], controls[i], Colour::guide,
                               Extent::segment, Shown::projected});
  }

  add_arc(d, controls, 0, std::min(t, 0.0L), std::max(t, 1.0L), Shown::projected);

  const std::optional<Point> right = placed(d.right.point("point"), t);
  if (d.wrong_output != "derivative") {
    d.compare(right, placed(d.got.point("point"), t));
    for (const char* name : {"point", "derivative"}) {
      if (right && d.got.is_not_finite(name)) {
        d.mark_not_finite(*right, name);
      }
    }

    // The piece of the curve that crosses a close view.
    const Number speed = norm(placed(d.right.point("derivative"), 1).value_or(Point{}));
    if (!d.scene.pairs.empty() && speed > 0) {
      const Number gap = norm(d.scene.pairs[0].second - d.scene.pairs[0].first);
      add_arc(d, controls, t, -3 * gap / speed, 3 * gap / speed, Shown::in_section);
    }
  } else {
    const auto tip = [&](const CaseValues& values, Colour colour) {
      const Point end = right.value() + placed(values.point("derivative"), 1).value() * 0.25L;
      d.scene.strokes.push_back({*right, end, colour, Extent::arrow});
      return end;
    };
    const Point right_tip = tip(d.right, Colour::right);
    d.compare(right_tip, tip(d.got, Colour::wrong));
    d.notes.emplace_back("The arrows are a quarter of each derivative.");
  }
  d.notes.push_back(
      fmt::format("{} t = {:.9g}.", dimensions == 1 ? "The value over t, at" : "At", t));
}

}  // namespace

PictureTable pictures() {
  return {
      {"circle_circle_2d", "points", draw_circles, 2},
      {"quadratic_roots", "points", draw_parabola, 2},
      {"bezier_cubic", "curve", draw_bezier},
  };
}

}  // namespace plumbline::report::html::curves
