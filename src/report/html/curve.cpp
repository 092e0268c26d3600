// The picture of a curve.

#include "report/html/drawing.hpp"

namespace plumbline::report::html {
namespace {

using oracle::Exact;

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
                               Tone::first, Reach::segment, shown});
  }
}

}  // namespace

void draw_curve(Drawing& d) {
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
    d.scene.marks.push_back({controls[i], fmt::format("p{}", i), Tone::first});
    d.scene.strokes.push_back(
        {controls[i == 0 ? 0 : i - 1], controls[i], Tone::guide, Reach::segment, Shown::projected});
  }

  add_arc(d, controls, 0, std::min(t, 0.0L), std::max(t, 1.0L), Shown::projected);

  const std::optional<Point> right = placed(d.right.point("point"), t);
  if (d.blamed != "derivative") {
    d.compare(right, placed(d.got.point("point"), t));
    for (const char* name : {"point", "derivative"}) {
      if (right && d.got.is_lost(name)) {
        d.mark_lost(*right, name);
      }
    }

    // The piece of the curve that crosses a close view.
    const Number speed = norm(placed(d.right.point("derivative"), 1).value_or(Point{}));
    if (!d.scene.pairs.empty() && speed > 0) {
      const Number gap = norm(d.scene.pairs[0].second - d.scene.pairs[0].first);
      add_arc(d, controls, t, -3 * gap / speed, 3 * gap / speed, Shown::in_section);
    }
  } else {
    const auto tip = [&](const Values& values, Tone tone) {
      const Point end = right.value() + placed(values.point("derivative"), 1).value() * 0.25L;
      d.scene.strokes.push_back({*right, end, tone, Reach::arrow});
      return end;
    };
    const Point right_tip = tip(d.right, Tone::right);
    d.compare(right_tip, tip(d.got, Tone::wrong));
    d.notes.emplace_back("The arrows are a quarter of each derivative.");
  }
  d.notes.push_back(
      fmt::format("{} t = {:.9g}.", dimensions == 1 ? "The value over t, at" : "At", t));
}

}  // namespace plumbline::report::html
